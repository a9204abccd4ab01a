"""What `simulate` sets side by side, and how its findings are put to the reader."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import Any, NamedTuple

from attrs import evolve, frozen

from skirmish.analysis.findings import study_of
from skirmish.analysis.one_fight import Opposition
from skirmish.analysis.runs import Batch, Contender, Results
from skirmish.bots import bot
from skirmish.cli.chosen_game import ChosenGame
from skirmish.cli.console import warn
from skirmish.cli.options import command_line
from skirmish.errors import InputError
from skirmish.formats.rules.rulebook import STANDARD
from skirmish.model.limits import MAX_PARTY
from skirmish.model.profile import Profile
from skirmish.model.setup import Setup
from skirmish.odds.procedures.figures import Nameable
from skirmish.odds.scene import StagedFigure
from skirmish.render.findings import Finding, Study, example_words
from skirmish.text.safety import one_line

MOST_VARIANTS = 8


class ChosenFight(NamedTuple):
    """A single fight, as it was asked for."""

    enemies: list[str]
    cv: int | None


@frozen
class Compared:
    label: str
    choice: ChosenGame
    contender: Contender
    fight: ChosenFight | None

    def replay(self, seed: int) -> str:
        """The command that shows one of its games."""
        tactics = self.contender.tactics
        flags = self.choice.flags() | {"tactics": None if tactics == "careful" else tactics}
        if self.fight:
            flags |= {"enemy": self.fight.enemies, "cv": self.fight.cv, "replay": seed}
            return command_line("simulate", self.choice.scenario, "--fight", **flags)
        # Replaying a warband's crawl must no more change the band than simulating it did.
        dry_run = None if self.choice.warband is None else "--dry-run"
        return command_line("crawl", self.choice.scenario, dry_run, **flags, seed=seed)


def variants_of(
    choice: ChosenGame, flags: dict[str, list[str] | None], fight: ChosenFight | None
) -> list[Compared]:
    """One for each combination of the values given for `tactics` and for `Choice`'s fields."""
    given = {flag: values for flag, values in flags.items() if values}
    if (count := prod(map(len, given.values()))) > MOST_VARIANTS:
        raise InputError(f"that makes {count} things to compare, and the most is {MOST_VARIANTS}")
    if given.get("party") == ["-"] and count > len(given.get("tactics", [None])):
        raise InputError("standard input can be read only once: put the party in a file")
    variants: list[Compared] = []
    for values in product(*given.values()):
        picked: dict[str, Any] = dict(zip(given, values, strict=True))
        label = ", ".join(_label(v, given[f]) for f, v in picked.items() if len(given[f]) > 1)
        tactics = picked.pop("tactics", "careful")
        bot(tactics, 0)
        if picked.get("rules") == STANDARD:
            del picked["rules"]
        chosen = evolve(choice, **picked)
        loaded = (each.contender.setup for each in variants if each.choice == chosen)
        setup = next(loaded, None) or chosen.setup()
        enemy = None
        if fight:
            enemy = Opposition(_enemies(fight.enemies, setup, chosen.army is None), fight.cv)
        contender = Contender(setup, tactics, enemy)
        variants.append(Compared(label or setup.party.name, chosen, contender, fight))
    return variants


def _label(value: str, among: list[str]) -> str:
    """A file goes by its name, unless another has the same."""
    name = Path(value).name
    namesakes = {other for other in among if Path(other).name == name}
    return one_line(name if len(namesakes) == 1 else value)


def _enemies(named: Sequence[str], setup: Setup, any_army: bool) -> tuple[Profile, ...]:
    figures: list[Profile] = []
    for words in named:
        several = re.fullmatch(r"([0-9]{1,6}) ?[x×]? +(.+)", words.strip())
        count, name = (int(several[1]), several[2]) if several else (1, words)
        if not count or len(figures) + count > MAX_PARTY:
            raise InputError(f"--enemy takes from 1 to {MAX_PARTY} figures")
        piece = Nameable(setup, any_army, warn).piece(name, enemy=True)
        if piece != StagedFigure(piece.profile):
            raise InputError(f'--enemy "{words}": a figure starts a fight fresh and unhurt')
        figures += [piece.profile] * count
    return tuple(figures)


def study_with_replays(variants: Sequence[Compared], batch: Batch, results: Results) -> Study:
    study = study_of([variant.label for variant in variants], batch, results)
    return evolve(study, replays=tuple(_replays(variants, study.findings)))


def _replays(
    variants: Sequence[Compared], findings: Sequence[Finding]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    first = variants[0]
    if len(variants) == 1:
        for example in findings[0].examples:
            yield example_words(example), (first.replay(example.seed),)
    for rival, finding in zip(variants, findings, strict=True):
        if finding.difference and (seed := finding.difference.seed) is not None:
            why = f'A seed on which "{first.label}" and "{rival.label}" end differently'
            yield why, (first.replay(seed), rival.replay(seed))
