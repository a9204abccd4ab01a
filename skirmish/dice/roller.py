"""Rolling on tables and picking at random, in play and before it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from skirmish.dice.expression import IN_PROSE, Dice
from skirmish.dice.source import DiceSource
from skirmish.dice.tables import Chart, RollTable

T = TypeVar("T")

# Apart from each other and from a game's own, so that no stocking ever shifts a map.
PLAN_CHANNEL, STOCKING_CHANNEL, RESTOCKING_CHANNEL = 10, 11, 12


class Rolled(NamedTuple):
    rule: str
    faces: tuple[int, ...]
    sides: int
    result: object
    total: int | None = None
    """None for a pick."""
    plus: int = 0


class Roller:
    """Rolls from one source of dice, and tells any `listener` what came up, and for which rule."""

    def __init__(
        self, source: DiceSource, listener: Callable[[Rolled], None] | None = None
    ) -> None:
        self.source, self.listener = source, listener

    def throw(self, rule: str, by: object, count: int, sides: int = 6) -> tuple[int, ...]:
        """Dice that are thrown `by` a figure, a side or the lair itself."""
        return self.source.throw(count, sides, (rule, by, None, False))

    def d6(self, rule: str, by: object) -> int:
        return self.source.d6(1, rule, by)[0]

    def die(self, sides: int = 6, rule: str = "") -> int:
        return self.source.throw(1, sides, (rule, None, None, False))[0] if sides > 1 else 1

    def read(self, dice: Dice, chart: Chart[T], rule: str = "", modifier: int = 0) -> T:
        faces = self.faces(dice, rule)
        total = dice.total(faces) + modifier
        result = chart[total]
        if self.listener:
            plus = dice.plus + modifier
            self.listener(Rolled(rule, tuple(faces), dice.sides, result, total, plus))
        return result

    def roll_on(self, table: RollTable[T], rule: str = "", modifier: int = 0) -> T:
        return self.read(table.dice, table, rule, modifier)

    def total(self, dice: Dice, rule: str = "") -> int:
        faces = tuple(self.faces(dice, rule))
        total = dice.total(faces)
        if self.listener:
            self.listener(Rolled(rule, faces, dice.sides, total, total // dice.times, dice.plus))
        return total

    def roll_in_prose(self, words: str, rule: str) -> str:
        """The words, with a total in place of any dice that they name."""
        return IN_PROSE.sub(lambda dice: str(self.total(Dice.parse(dice[0]), rule)), words)

    def faces(self, dice: Dice, rule: str) -> Sequence[int]:
        if dice.digits:
            # One at a time, since the dice of a single throw have no order.
            return [self.d6(rule, None) for _ in range(dice.count)]
        if dice.sides == 6:
            return self.source.d6(dice.count, rule, None)
        return self.throw(rule, None, dice.count, dice.sides)

    def pick(self, among: Sequence[T], rule: str = "") -> T:
        die = self.die(len(among), rule)
        if self.listener and len(among) > 1:
            self.listener(Rolled(rule, (die,), len(among), among[die - 1]))
        return among[die - 1]

    def between(self, low: int, high: int, rule: str = "") -> int:
        return self.pick(range(low, max(low, high) + 1), rule)

    def several(self, among: Iterable[T], count: int, rule: str = "") -> list[T]:
        """All different: a repeat is rolled again."""
        pile = list(dict.fromkeys(among))
        picked: dict[T, None] = {}
        while len(picked) < min(count, len(pile)):
            picked[self.pick(pile, rule)] = None
        return list(picked)

    def chance(self, percent: int) -> bool:
        return self.die(100) <= percent

    def shuffled(self, things: Iterable[T]) -> list[T]:
        pile = list(things)
        places = self.source.throw(len(pile), 1 << 30)
        return [pile[n] for n in sorted(range(len(pile)), key=places.__getitem__)]
