"""Reading an army list: figures, each with the rolls that muster it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from skirmish.dice.expression import OPEN_END, Dice, Span
from skirmish.dice.tables import Basis, RollTable, Row
from skirmish.errors import InputError
from skirmish.formats.files.bundled import locate, names
from skirmish.formats.files.faults import Faults, Warn, ignore, in_file
from skirmish.formats.files.reading import label_of
from skirmish.formats.files.strict import record
from skirmish.formats.rosters.figures import read_figure
from skirmish.formats.rosters.listing import Listing
from skirmish.formats.rosters.vocabulary import Vocabulary, vocabulary_for
from skirmish.formats.rules.checks import within
from skirmish.formats.rules.rulebook import bundled_rules
from skirmish.formats.tables.recognise import read_listing
from skirmish.model.limits import MAX_MUSTER_CV, MAX_PARTY
from skirmish.model.profile import ALONE, ArmyList, Profile
from skirmish.model.rulebook import Rulebook
from skirmish.text.safety import one_line

_USUAL_DICE = [
    *(Dice(1, sides) for sides in (2, 3, 4, 6, 8, 10, 12, 20, 100)),
    *(Dice(2, sides) for sides in (4, 6, 8, 10)),
    *(Dice(count) for count in (3, 4)),
    *(Dice(count, digits=True) for count in (2, 3)),
]


@frozen
class _Heading:
    name: str
    description: str = ""
    dice: Dice = _USUAL_DICE[0]
    """Read only if the file gives it."""


@frozen
class _Slot:
    roll: Span
    basis: Basis = Basis.HOUSE
    count: Dice = ALONE


def load_army(name_or_path: str | Path, rules: Rulebook, warn: Warn = ignore) -> ArmyList:
    """Read a bundled army list, a file in any format, or standard input (`-`)."""
    path = locate("armylists", name_or_path, warn=warn)
    words = vocabulary_for(path, rules)
    with in_file(label_of(path)):
        listing = read_listing(path, words, army=True)
        army = army_of(listing, words)
    listing.tell(label_of(path), warn)
    return army


def bundled_army_called(title: str) -> str | None:
    """A saved dungeon names its list by title, which is never taken for a path."""
    lists = names("armylists") if title else ()
    return next((name for name in lists if load_army(name, bundled_rules()).name == title), None)


def army_of(listing: Listing, words: Vocabulary) -> ArmyList:
    if not listing.entries:
        raise InputError("there are no figures")
    slots: list[_Slot] = []
    figures: list[Profile] = []
    heading = None
    with Faults() as faults:
        with faults.at():
            heading = record(listing.heading, _Heading, also=["figures"])
        for entry in listing.entries:
            with faults.at(entry.place):
                slots.append(record(entry.values, _Slot, also=entry.values))
            with faults.at(entry.place):
                figures.append(read_figure(entry.values, words, also=["roll", "basis", "count"]))
        if heading and len(slots) == len(listing.entries):
            with faults.at():
                stated = heading.dice if "dice" in listing.heading else None
                dice = checked_dice([slot.roll for slot in slots], stated)
        if len(slots) == len(figures) == len(listing.entries):
            for entry, slot, figure in zip(listing.entries, slots, figures, strict=True):
                most = min(MAX_PARTY, MAX_MUSTER_CV // figure.cv)
                for fault in within(slot.count, 1, most):
                    faults.add(fault.cause, entry.place, "count")
    assert heading
    rows: list[Any] = [
        Row(slot.roll, evolve(figure, appearing=slot.count), slot.basis)
        for slot, figure in zip(slots, figures, strict=True)
    ]
    return ArmyList(one_line(heading.name), RollTable(rows, dice), one_line(heading.description))


def _dice_for(rolls: Sequence[Span]) -> Dice:
    """The usual dice that fit the rows best. A forgotten row then shows up as a gap."""
    ends = [end for roll in rolls for end in (roll.low, roll.high)]
    low = min(end for end in ends if end != -OPEN_END)
    high = max(end for end in ends if end != OPEN_END)
    open_ended = OPEN_END in map(abs, ends)
    if low == high and not open_ended:
        return Dice(0, plus=low)
    fits = [dice for dice in _USUAL_DICE if dice.lowest <= low and high <= dice.highest]
    fits = [dice for dice in fits if not dice.digits or low == dice.lowest]
    if not fits:
        raise InputError(f'no usual dice roll {low} to {high}: name them, as in dice = "2d6"')
    return min(fits, key=lambda dice: (open_ended and dice.sides != 6, dice.highest - dice.lowest))


def checked_dice(rolls: Sequence[Span], stated: Dice | None) -> Dice:
    """The dice of a table, each of whose totals must have one row."""
    dice = stated or _dice_for(rolls)
    with Faults() as faults:
        with faults.at(f"rolling {dice}"):
            blanks: list[Any] = [Row(roll, None) for roll in rolls]
            RollTable(blanks, dice)
        for roll in rolls:
            if roll.low > dice.highest or roll.high < dice.lowest or dice.skips(roll):
                faults.add(f"{roll} cannot be rolled on {dice}")
    return dice
