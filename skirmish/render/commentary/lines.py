"""A line of commentary, and the words for names and dice that every line is made of."""

from collections.abc import Iterable
from enum import IntEnum
from functools import singledispatch
from typing import TypeAlias

from attrs import evolve, field, frozen

from skirmish.model import events as ev
from skirmish.model.facts import Entrant, Roll
from skirmish.model.mode_settings import ModeEvent
from skirmish.model.results import Force
from skirmish.model.state import PARTY
from skirmish.modes.variant import BIG_BAD
from skirmish.text.english import capital, listed, plural, spaced
from skirmish.text.safety import harmless


class Weight(IntEnum):
    """How much a line matters, so that a small screen can leave some out."""

    ROUTINE = 0
    ORDINARY = 1
    NOTABLE = 2


@frozen
class Faces:
    """Dice as they fell, at their place in a line."""

    dice: tuple[int, ...]
    sides: int = 6
    target: int | None = None
    """In a roll, each die counts at or under this."""

    def __str__(self) -> str:
        return faces(self.dice)


Phrase: TypeAlias = "str | Faces | Iterable[Phrase]"


@frozen
class Line:
    turn: int
    rule: str
    parts: tuple[str | Faces, ...]
    weight: Weight
    rolls: tuple[Roll, ...] = ()
    dice: tuple[int, ...] = ()
    """Those that are in no roll: tables, activation and damage."""
    detail: str = field(default="", converter=harmless)
    """The working, with each modifier. Empty when the text says it all."""

    @property
    def text(self) -> str:
        return "".join(map(str, self.parts))


def line(
    event: ev.Event,
    phrase: Phrase,
    weight: Weight = Weight.ORDINARY,
    rolls: Iterable[tuple[str, Roll]] = (),
    unshown: Iterable[int] = (),
    note: str = "",
) -> Line:
    """`rolls` has each roll with the name of whoever made it; `note` ends the detail."""
    made = list(rolls)
    detail = " ".join([*(working(name, roll) for name, roll in made), note]).strip()
    parts: list[str | Faces] = [""]
    _gather((phrase,), parts)
    parts[0] = capital(str(parts[0]))
    loose = [die for p in parts if isinstance(p, Faces) and p.target is None for die in p.dice]
    only_rolls = tuple(roll for _, roll in made)
    return Line(
        event.turn, event.rule, tuple(parts), weight, only_rolls, (*loose, *unshown), detail
    )


def _gather(phrases: Iterable[Phrase], parts: list[str | Faces]) -> None:
    """Words run on until dice come between them."""
    for phrase in phrases:
        if isinstance(phrase, str):
            parts[-1] = f"{parts[-1]}{harmless(phrase)}"
        elif isinstance(phrase, Faces):
            parts += phrase, ""
        else:
            _gather(phrase, parts)


def joined(between: str, phrases: Iterable[Phrase]) -> Phrase:
    return [part for phrase in phrases for part in (between, phrase)][1:]


class Names:
    """What figures, groups and areas are called. It skips most events, and so is quick."""

    def __init__(self, events: Iterable[ev.Event]) -> None:
        self.chief = BIG_BAD
        self.figures: dict[str, Entrant] = {}
        self.heroes: set[str] = set()
        self.parties: dict[str, str] = {}
        """Where there are several, each goes by its first hero."""
        self.wanderers: dict[str, str] = {}
        self.areas: dict[int, ev.AreaFound] = {}
        self.open_ground = False
        naming = {ev.AreaFound, ev.CrawlStarted, ev.PartyFormed, ev.Joined, ev.Mustered, ev.Edited}
        naming |= set(ModeEvent.__subclasses__())
        for event in [event for event in events if type(event) in naming]:
            if isinstance(event, ModeEvent):
                self.chief = event.chief or self.chief
            elif isinstance(event, ev.AreaFound):
                self.areas[event.area] = event
            elif isinstance(event, ev.CrawlStarted | ev.Joined):
                self.figures |= {figure.id: figure for figure in event.figures}
                self.heroes |= {figure.id for figure in event.figures}
            elif isinstance(event, ev.PartyFormed):
                self.parties[event.side] = event.figures[0]
            elif isinstance(event, ev.Edited):
                self._rename(event)
            elif isinstance(event, ev.Mustered):
                self.figures |= {figure.id: figure for figure in event.figures}
                self.open_ground |= event.force is Force.IN_THE_OPEN
                if event.force is Force.WANDERERS:
                    self.wanderers[event.group] = f"wandering band {len(self.wanderers) + 1}"

    def _rename(self, edit: ev.Edited) -> None:
        figure = self.figures[edit.figure]
        if edit.profile.name != figure.profile.name:
            self.figures[figure.id] = evolve(figure, name=edit.profile.name, profile=edit.profile)

    def __getitem__(self, figure: str | None) -> str:
        return self.figures[figure].name if figure in self.figures and figure else "the lair"

    def several(self, figures: Iterable[str], most: int = 6) -> str:
        return listed([self[figure] for figure in figures], most)

    def area(self, area: int) -> str:
        if self.open_ground:
            return "the field"
        return f"{self.areas[area].kind} {self.areas[area].number}"

    def group(self, group: str) -> str:
        """A side, or one of its groups."""
        if group in self.parties:
            return self[self.parties[group]]
        return "the party" if group == PARTY else self.wanderers.get(group, "the enemy")

    def matters(self, figure: str) -> bool:
        return figure in self.heroes or self.figures[figure].big_bad


@singledispatch
def remark(event: ev.Event, names: Names) -> Line:
    """One event's line. A kind of event that has registered no words is at least named."""
    return line(event, f"{spaced(event.event)}.")


def faces(dice: Iterable[int]) -> str:
    return ", ".join(map(str, dice))


def tally(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else plural(noun)}"


def passes(name: str, roll: Roll, against: str = "") -> Phrase:
    """A pass test: "Gottfried rolls 1, 3 vs Rep 5: passes 2"."""
    if not roll.dice:
        return f"{name} chooses to pass {roll.score}"
    target = f"{against} {roll.target}".strip()
    return _rolls(name, roll), f" vs {target}: passes {roll.score}{_shields(roll)}"


def successes(name: str, roll: Roll) -> Phrase:
    """A success pool: "Johann rolls 1, 2, 5, 6: 2 successes"."""
    score = tally(roll.score, "success")
    if not roll.dice:
        return f"{name} counts {score} without rolling"
    return _rolls(name, roll), f": {score}{_shields(roll)}"


def _rolls(name: str, roll: Roll) -> Phrase:
    return f"{name} rolls ", Faces(roll.dice, target=roll.target)


def _shields(roll: Roll) -> str:
    return f" and {tally(roll.shields, 'shield die')}" if roll.shields else ""


def working(name: str, roll: Roll) -> str:
    """A roll in full: why so many dice, and what counted."""
    if not roll.dice:
        return f"{capital(name)}: a score of {roll.score}, with no dice."
    reasons = ", ".join(f"{dice:+} {spaced(reason)}" for reason, dice in roll.modifiers)
    counting = sum(die <= roll.target for die in roll.dice)
    text = f"{capital(name)}: {tally(len(roll.dice), 'die')}"
    text += f" (Rep, {reasons})" if reasons else ""
    text += f" showing {faces(roll.dice)}, with {counting} at or under {roll.target}"
    text += f", raised to the minimum of {roll.minimum}" if roll.score > counting else ""
    if roll.shields:
        text += f"; shield dice (each 6) take {roll.shields} off a losing margin"
    return text + "."
