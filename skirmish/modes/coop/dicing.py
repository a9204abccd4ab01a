"""The dice of the set-up, which are rolled before there is a log, and kept for it."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from attrs import frozen

from skirmish.dice.expression import Dice
from skirmish.dice.roller import Cup
from skirmish.dice.stream import Stream
from skirmish.dice.tables import RollTable
from skirmish.model.profile import Profile

T = TypeVar("T")


@frozen
class SetUpRoll:
    what: str
    dice: tuple[int, ...]
    sides: int
    result: str


class Dicer:
    def __init__(self, seed: int, channel: int) -> None:
        self._cup = Cup(Stream(seed, channel))
        self.rolls: list[SetUpRoll] = []

    def total(self, what: str, dice: Dice) -> int:
        faces = self._cup.throw(dice.count, dice.sides)
        return self._noted(what, faces, dice.sides, dice.total(faces))

    def roll_on(self, what: str, table: RollTable[T]) -> T:
        dice = table.dice
        faces = self._cup.throw(dice.count, dice.sides)
        return self._noted(what, faces, dice.sides, table[dice.total(faces)])

    def between(self, what: str, low: int, high: int) -> int:
        return self.pick(what, range(low, high + 1))

    def pick(self, what: str, among: Sequence[T]) -> T:
        die = self._cup.die(len(among))
        return self._noted(what, (die,) * (len(among) > 1), len(among), among[die - 1])

    def several(self, what: str, among: Iterable[T], count: int) -> list[T]:
        """All different: a repeat is rolled again."""
        pile = list(dict.fromkeys(among))
        picked: dict[T, None] = {}
        while len(picked) < min(count, len(pile)):
            picked[self.pick(what, pile)] = None
        return list(picked)

    def _noted(self, what: str, faces: tuple[int, ...], sides: int, result: T) -> T:
        if faces:
            words = result.name if isinstance(result, Profile) else str(result)
            self.rolls.append(SetUpRoll(what, faces, sides, words))
        return result
