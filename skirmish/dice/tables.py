"""Tables: rows that a total, a margin or a count of passes picks from."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import pairwise
from typing import Generic, TypeVar

from attrs import astuple, field, frozen

from skirmish.dice.expression import Dice, Span
from skirmish.errors import InputError

T = TypeVar("T")


class Basis(StrEnum):
    """Where a rule comes from."""

    REPORTED = "R"
    INFERRED = "I"
    HOUSE = "H"


@frozen
class Row(Generic[T]):
    roll: Span
    result: T
    basis: Basis = Basis.HOUSE


def _in_order(rows: Iterable[Row[T]]) -> tuple[Row[T], ...]:
    return tuple(sorted(rows, key=lambda row: row.roll))


@frozen
class Chart(Generic[T]):
    """Rows with no gap or overlap. A number past either end reads the row at that end."""

    rows: tuple[Row[T], ...] = field(converter=_in_order)
    _read: dict[int, T] = field(init=False, factory=dict, eq=False, repr=False)
    """The results that have been looked up."""

    def __attrs_post_init__(self) -> None:
        if not self.rows:
            raise InputError("the table has no rows")
        spans = [row.roll for row in self.rows]
        needed = self.must_cover()
        gaps = [Span(needed.low, spans[0].low - 1), Span(spans[-1].high + 1, needed.high)]
        faults = []
        for first, second in pairwise(spans):
            gaps.append(Span(first.high + 1, second.low - 1))
            if second.low <= first.high:
                faults.append(f"the rows for {first} and {second} overlap")
        thrown = [each for each in astuple(self, recurse=False) if isinstance(each, Dice)]
        for gap in gaps:
            if gap.low <= gap.high and not (thrown and all(dice.skips(gap) for dice in thrown)):
                faults.append(f"there is a gap: no row for {gap}")
        if faults:
            raise InputError("; ".join(faults))

    def must_cover(self) -> Span:
        """The numbers that need a row. Most charts are read by a test's passes."""
        return Span(0, 2)

    def __getitem__(self, number: int) -> T:
        try:
            return self._read[number]
        except KeyError:
            for row in self.rows:
                if number <= row.roll.high:
                    break
            return self._read.setdefault(number, row.result)


@frozen
class RollTable(Chart[T]):
    """A chart with the dice to roll on it."""

    dice: Dice

    def must_cover(self) -> Span:
        return Span(self.dice.lowest, self.dice.highest)
