"""What there is to choose from, for the lists that players are shown."""

from collections.abc import Callable
from typing import TypeVar

from attrs import frozen

from skirmish.errors import InputError
from skirmish.formats.files import shelf
from skirmish.formats.files.bundled import every_name
from skirmish.formats.files.faults import Warn
from skirmish.formats.files.shelf import BUNDLED, Kind, Pack
from skirmish.formats.packs.laying import rules_for
from skirmish.formats.rosters.armies import load_army
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.scenarios import load_setup
from skirmish.model.profile import ArmyList, Roster
from skirmish.model.setup import Setup
from skirmish.text.safety import one_line

T = TypeVar("T")


@frozen
class Outline:
    name: str
    text: str
    needs: tuple[str, ...]
    scenarios: tuple[str, ...]
    rosters: tuple[str, ...]
    armies: tuple[str, ...]
    has_rules: bool
    """Which its name stands for, as house rules."""


def outline(pack: Pack) -> Outline:
    def own(kind: Kind) -> tuple[str, ...]:
        return tuple(name for name, owner in every_name(kind).items() if owner.name == pack.name)

    try:
        text, needs = pack.manifest.text, pack.manifest.needs
    except InputError as error:
        text, needs = str(error), ()
    has_rules = pack is not BUNDLED and bool(pack.files("rules"))
    names = own("scenarios"), own("rosters"), own("armylists")
    return Outline(pack.name, one_line(text), needs, *names, has_rules)


def outlines() -> list[Outline]:
    return [outline(pack) for pack in (BUNDLED, *shelf.available())]


def every_scenario(warn: Warn) -> dict[str, Setup]:
    return _every("scenarios", load_setup, warn)


def every_roster(warn: Warn) -> dict[str, Roster]:
    return _every("rosters", lambda name: load_roster(name, rules_for(roster=name)), warn)


def every_army(warn: Warn) -> dict[str, ArmyList]:
    return _every("armylists", lambda name: load_army(name, rules_for(army=name)), warn)


def _every(kind: Kind, load: Callable[[str], T], warn: Warn) -> dict[str, T]:
    """A pack that was spoilt after it was added must not hide the rest."""
    found = {}
    for name in every_name(kind):
        try:
            found[name] = load(name)
        except InputError as error:
            warn(f'"{name}" is left out: {error}')
    return found
