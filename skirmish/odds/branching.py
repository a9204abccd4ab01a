"""Playing a procedure once for each way that the dice can fall.

Nothing here knows a rule. The real procedure is run until it calls for dice that have not been
decided, and is then run again for each throw that it could tell from the others. Two things keep
the number of runs small, and the tests check both against every face of every die:

- A roll is read only for its score and shield dice, and any other throw only for its total.
- Once an event has told a result, what follows depends on that result and not on its dice.
  A pass test's score is kept too, since a power may word two scores alike and act on each.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple, Protocol

from attrs import fields, has

from skirmish.dice.expression import Dice
from skirmish.dice.source import UNSAID, DiceSource, Why
from skirmish.errors import InputError
from skirmish.model.events import Tested
from skirmish.model.facts import Roll
from skirmish.rules.effects.triggers import run_triggers
from skirmish.rules.table import Table

MOST_PLAYS = 10_000
"""The most runs of a procedure that one answer may take."""

Faces = tuple[int, ...]
Procedure = Callable[[Table], object]


class Fall(NamedTuple):
    """One throw, standing for all those that the rules would read alike."""

    chance: Fraction
    faces: Faces


class ThrowsSoFar(NamedTuple):
    """The throws so far, standing for all those that have led to the same place."""

    chance: Fraction
    throws: tuple[Faces, ...]


FROM_THE_START = (ThrowsSoFar(Fraction(1), ()),)


class Setting(Protocol):
    """Figures that can be set out again and again, just as they were."""

    def lay(self, dice: DiceSource) -> Table: ...

    def set_out(self, table: Table) -> None: ...


class Stage(DiceSource):
    """One table on which a procedure is played again and again. It is that table's dice too."""

    def __init__(self, scene: Setting, procedure: Procedure, most: int = MOST_PLAYS) -> None:
        self.used, self._most = 0, most
        self.table = scene.lay(self)
        self._scene, self._procedure = scene, procedure
        self._throws: tuple[Faces, ...] = ()
        self._made = self._told = self._events = self.plays = 0

    def every_way(self, ways: Iterable[ThrowsSoFar] = FROM_THE_START) -> Iterator[Fraction]:
        """Leave the table in each way that the procedure could, and yield the exact chance."""
        while ways:
            paused: dict[Hashable, tuple[ThrowsSoFar, tuple[Fall, ...]]] = {}
            for chance, throws in ways:
                if not (falls := self.play(throws)):
                    yield chance
                    continue
                place = _without_dice(self.table.events), throws[self._told :]
                if place in paused:
                    chance += paused[place][0].chance
                paused[place] = ThrowsSoFar(chance, throws), falls
            self._allow(sum(len(falls) for _, falls in paused.values()))
            ways = [
                ThrowsSoFar(way.chance * fall.chance, (*way.throws, fall.faces))
                for way, falls in paused.values()
                for fall in falls
            ]

    def play(self, throws: tuple[Faces, ...]) -> tuple[Fall, ...]:
        """Play as far as these throws go, and return how the next could fall, if there is one."""
        self._allow(1)
        self.plays += 1
        table = self.table
        self._scene.set_out(table)
        table.waiting.clear()
        table.effects_done = table.lightened = 0
        self._throws = throws
        self._made = self._told = self._events = 0
        try:
            self._procedure(table)
            run_triggers(table)
        except _UndecidedError as undecided:
            return undecided.falls
        return ()

    def _allow(self, plays: int) -> None:
        if self.plays + plays > self._most:
            raise InputError(
                f"the dice can fall in over {self._most:,} ways, which is the limit for exact odds"
            )

    def throw(self, count: int, sides: int = 6, why: Why = UNSAID) -> Faces:
        table = self.table
        assert table.events is not None
        if len(table.events) > self._events:
            self._events, self._told = len(table.events), self._made
        if self._made == len(self._throws):
            _, _, target, shield = why
            falls = _totals(count, sides) if target is None else _scores(count, target, shield)
            raise _UndecidedError(falls)
        self._made += 1
        return self._throws[self._made - 1]


class _UndecidedError(Exception):
    def __init__(self, falls: tuple[Fall, ...]) -> None:
        self.falls = falls


@lru_cache(maxsize=256)
def _scores(count: int, target: int, shield: bool) -> tuple[Fall, ...]:
    """A throw for each number of passes, and of sixes too if they are shield dice."""
    failing = 6 - target - shield
    falls = []
    for passes in range(count + 1):
        for sixes in range(count - passes + 1 if shield else 1):
            fails = count - passes - sixes
            ways = comb(count, passes) * comb(count - passes, sixes)
            if ways := ways * target**passes * failing**fails:
                faces = (1,) * passes + (target + 1,) * fails + (6,) * sixes
                falls.append(Fall(Fraction(ways, 6**count), faces))
    return tuple(falls)


@lru_cache(maxsize=16)
def _totals(count: int, sides: int) -> tuple[Fall, ...]:
    """A throw for each total."""
    ways = Dice(count, sides).ways().values()

    def faces(pips: int) -> Faces:
        return tuple(1 + max(0, min(sides - 1, pips - n * (sides - 1))) for n in range(count))

    return tuple(Fall(Fraction(n, sides**count), faces(pips)) for pips, n in enumerate(ways))


def _without_dice(told: object) -> Hashable:
    """What events say, less the dice behind it."""
    kind = type(told)
    if kind is Roll:
        return None
    if isinstance(told, Tested):
        return told.rule, told.figure, told.result, told.roll and told.roll.score
    if isinstance(told, list | tuple):
        return tuple(map(_without_dice, told))
    if isinstance(told, dict):
        return _without_dice(list(told.items()))
    if has(kind):
        facts = (getattr(told, f.name) for f in fields(kind) if f.name != "damage_die")
        return kind, *map(_without_dice, facts)
    return told
