"""Dice for work done before play, which no log records."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from skirmish.dice.expression import Dice
from skirmish.dice.source import DiceSource
from skirmish.dice.tables import RollTable

T = TypeVar("T")

# Apart from each other and from a game's own, so that no stocking ever shifts a map.
PLAN_CHANNEL, STOCKING_CHANNEL, RESTOCKING_CHANNEL = 10, 11, 12


class Cup:
    def __init__(self, source: DiceSource) -> None:
        self.throw = source.throw

    def die(self, sides: int = 6) -> int:
        return self.throw(1, sides)[0] if sides > 1 else 1

    def total(self, dice: Dice) -> int:
        return dice.total(self.throw(dice.count, dice.sides))

    def roll_on(self, table: RollTable[T]) -> T:
        return table[self.total(table.dice)]

    def chance(self, percent: int) -> bool:
        return self.die(100) <= percent

    def between(self, low: int, high: int) -> int:
        return low + self.die(high - low + 1) - 1

    def pick(self, among: Sequence[T]) -> T:
        return among[self.die(len(among)) - 1]

    def shuffled(self, things: Iterable[T]) -> list[T]:
        pile = list(things)
        places = self.throw(len(pile), 1 << 30)
        return [pile[n] for n in sorted(range(len(pile)), key=places.__getitem__)]
