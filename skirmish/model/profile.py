"""Figures as a roster or an army list describes them, before play marks them."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

from attrs import evolve, frozen

from skirmish.dice.expression import Dice
from skirmish.dice.tables import RollTable
from skirmish.model.limits import MAX_MUSTER_CV, Between

MAX_REP = 7
MAX_HARDINESS = 6
MAX_AC = 8
_TRIES = 20
ALONE = Dice(0, plus=1)


class FigureClass(StrEnum):
    MELEE = "Melee"
    MISSILE = "Missile"
    MTD_MELEE = "Mtd Melee"
    MTD_MISSILE = "Mtd Missile"

    @property
    def mounted(self) -> bool:
        return self in (FigureClass.MTD_MELEE, FigureClass.MTD_MISSILE)


@frozen(cache_hash=True)
class Profile:
    """A figure's stat line. Weapons and traits are the rulebook's names, in lower case."""

    name: str
    rep: Annotated[int, Between(1, MAX_REP)]
    figure_class: FigureClass = FigureClass.MELEE
    """Written `class` in files."""
    hardiness: Annotated[int, Between(0, MAX_HARDINESS)] = 0
    weapons: tuple[str, ...] = ()
    ac: Annotated[int, Between(0, MAX_AC)] = 2
    move: Annotated[int, Between(1, 48)] = 8
    traits: tuple[str, ...] = ()
    star: bool = False
    ss: Annotated[int, Between(0, 99)] = 0
    alignment: str = ""
    cv: Annotated[int, Between(1, MAX_MUSTER_CV)] = 1
    notes: str = ""
    """The player's own words, which no rule reads."""
    columns: tuple[tuple[str, str], ...] = ()
    """Headings and values that came with the roster and mean nothing to the rules."""
    xp: Annotated[int, Between(0, 1000)] = 0
    """What killing it is worth, if its list says."""
    appearing: Dice = ALONE
    """How many its row of an army list brings. Written `count` in files."""

    spent: tuple[str, ...] = ()
    """An item's name for each of its charges that has been used."""
    friends: tuple[str, ...] = ()
    """Their names."""

    def without(self, trait: str) -> "Profile":
        """Less one of that trait. Any second has all its charges."""
        traits = list(self.traits)
        if trait in traits:
            traits.remove(trait)
        spent = tuple(item for item in self.spent if item != trait)
        return evolve(self, traits=tuple(traits), spent=spent)

    @property
    def experience(self) -> int:
        return self.xp or self.rep + self.ac

    def alone(self) -> "Profile":
        """One figure from a row of an army list."""
        return self if self.appearing is ALONE else evolve(self, appearing=ALONE)


@frozen
class Roster:
    name: str
    figures: tuple[Profile, ...]
    marching_order: tuple[str, ...] = ()
    """Figures' names, front first. Whoever is not named falls in behind, fighters first."""
    description: str = ""

    @property
    def cv(self) -> int:
        return sum(figure.cv for figure in self.figures)


@frozen
class ArmyList:
    name: str
    table: RollTable[Profile]
    description: str = ""


def appear(row: Profile, total: Callable[[Dice], int]) -> list[Profile]:
    """The figures that a row of an army list brings. `total` rolls for their number."""
    number = row.appearing
    if not number.count and number.plus == 1:
        return [row]
    return [row.alone()] * (total(number) if number.count else number.plus)


def to_a_budget(
    budget: int, roll: Callable[[], Profile], total: Callable[[Dice], int], affordable: bool = False
) -> list[Profile]:
    """Roll on an army list, a row at a time, until the budget is met or passed.

    If they must be `affordable`, a row that is dearer than the whole budget is rolled again.
    """
    most = budget
    profiles: list[Profile] = []
    while budget > 0:
        rows = [roll()]
        while affordable and rows[-1].cv > most and len(rows) < _TRIES:
            rows.append(roll())
        profiles += (figures := appear(min(rows, key=lambda row: row.cv), total))
        budget -= figures[0].cv * len(figures)
    return profiles
