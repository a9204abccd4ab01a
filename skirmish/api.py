"""The public API. Whatever a program passes in is checked here, so that all below can trust it."""

import os
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

from skirmish import starting
from skirmish.engine.game import Auto, Game
from skirmish.errors import InputError, SkirmishError, unknown
from skirmish.formats import scenarios
from skirmish.formats.files.faults import Warn, ignore
from skirmish.formats.packs import opening
from skirmish.formats.rules.rulebook import Changes
from skirmish.model.chapters import OwnDice
from skirmish.model.decisions import Answer, Decision, Option
from skirmish.model.events import Event
from skirmish.model.facts import Summary
from skirmish.model.plan import Plan
from skirmish.model.profile import Roster
from skirmish.model.results import Outcome, Status
from skirmish.model.setup import Setup
from skirmish.starting import Crawl

__all__ = [
    "Answer",
    "Auto",
    "Crawl",
    "Decision",
    "Event",
    "Game",
    "InputError",
    "Option",
    "Outcome",
    "OwnDice",
    "Setup",
    "SkirmishError",
    "Status",
    "Summary",
    "load_setup",
    "new_game",
    "play_crawl",
]

T = TypeVar("T")

_DEEPEST = 20
_IN_NO_PATH = re.compile("[\0\ud800-\udc7f\udd00-\udfff]")
"""Surrogates too, but for those that stand for a file name's undecodable bytes."""


def load_setup(
    scenario: str | Path = "lair",
    *,
    party: str | Path | Roster | None = None,
    army: str | Path | None = None,
    rules: str | Path | Changes | None = None,
    generator: str | Path | None = None,
    map: str | Path | Plan | None = None,
    stocking: str | Path | None = None,
    settings: Iterable[str] = (),
    packs: Iterable[str | Path] = (),
    warn: Warn = ignore,
) -> Setup:
    """All that a game starts from, by names or paths. `settings` are each `KEY=VALUE`.

    `packs` are folders, zips or the names of added packs, to be laid down for this game.
    """
    one = [packs] if isinstance(packs, str | os.PathLike) else packs or ()
    wanted = _checked("packs", one, Iterable, 'a list such as ["my-pack"]')
    with opening.using(_source("one of packs", pack) for pack in wanted):
        return scenarios.load_setup(
            _source("scenario", scenario),
            party=_source("party", party, Roster | None),
            army=_source("army", army, None),
            rules=_source("rules", _keyed_by_words(rules), Mapping | None),
            generator=_source("generator", generator, None),
            map=_source("map", map, Plan | None),
            stocking=_source("stocking", stocking, None),
            settings=_words("settings", settings, 'a list such as ["lair.w=3"]'),
            warn=_checked("warn", warn, Callable, "a function that takes each warning"),
        )


def play_crawl(setup: Setup, seed: int | None = None, tactics: str = "careful") -> Crawl:
    """Let bots play a whole crawl, and keep its events."""
    _check_start(setup, seed, tactics)
    return starting.play_crawl(setup, seed, tactics)


def new_game(
    setup: Setup,
    seed: int | None = None,
    tactics: str = "careful",
    own_dice: OwnDice | str | bool = OwnDice.NONE,
    humans: Iterable[str] = (),
) -> Game:
    """A game to play by hand. `tactics` is the bot that `auto` hands over to.

    With `own_dice=True` the player rolls the party's dice. `humans` are the sides played by hand.
    """
    _check_start(setup, seed, tactics)
    sides = _words("humans", humans, 'a list of sides, such as ["party"]')
    return starting.new_game(setup, seed, tactics, _own_dice(own_dice), sides)


def _checked(name: str, value: T, kind: Any, wanted: str) -> T:
    if not isinstance(value, kind):
        raise InputError(f"{name} is {reprlib.repr(value)}: it must be {wanted}")
    return value


def _check_start(setup: Setup, seed: int | None, tactics: str) -> None:
    _checked("setup", setup, Setup, "what load_setup returns")
    _checked("the seed", seed, Real | None, "a whole number")
    _checked("tactics", tactics, str, 'the name of a bot, such as "careful"')


def _source(name: str, value: Any, also: Any = str) -> Any:
    if isinstance(value, os.PathLike):
        value = Path(os.fsdecode(value))
    if isinstance(value, str | Path) and _IN_NO_PATH.search(str(value)):
        raise InputError(f"{name} is {reprlib.repr(str(value))}, which no file can be called")
    return _checked(name, value, str | Path | also, "a bundled name or a path")


def _keyed_by_words(rules: T, depth: int = 0) -> T:
    """House rules as a mapping must be shaped as a file's would be."""
    if depth > _DEEPEST:
        raise InputError("rules are nested deeper than any rule is")
    if isinstance(rules, Mapping):
        for key, value in rules.items():
            _checked("a key of rules", key, str, "text")
            _keyed_by_words(value, depth + 1)
    elif isinstance(rules, list | tuple):
        for value in rules:
            _keyed_by_words(value, depth + 1)
    return rules


def _words(name: str, value: Iterable[str] | None, wanted: str) -> list[str]:
    """One word stands for a list of one, and not for its letters."""
    if isinstance(value, Mapping):
        raise InputError(f"{name} is a mapping: it must be {wanted}")
    _checked(name, value, Iterable | None, wanted)
    words = [value] if isinstance(value, str) else () if value is None else value
    return [_checked(f"one of {name}", word, str, "text") for word in words]


def _own_dice(value: object) -> OwnDice:
    if value is None or isinstance(value, bool):
        return OwnDice.PARTY if value else OwnDice.NONE
    word = str(_checked("own_dice", value, str, "True, False or an OwnDice")).strip().casefold()
    if word not in list(OwnDice):
        raise InputError(unknown("own_dice", word, OwnDice))
    return OwnDice(word)
