"""A whole dungeon laid out beforehand: its floor, its terrain and its key."""

from collections.abc import Iterable
from enum import StrEnum, auto
from typing import Annotated, Any

from attrs import Factory, astuple, evolve, field, frozen

from skirmish.model.dungeon import Area, Dungeon, Link, Square, Terrain
from skirmish.model.limits import MAX_MUSTER_CV, Between
from skirmish.model.profile import Profile


class Contents(StrEnum):
    EMPTY = auto()
    MONSTER = auto()
    TRAP = auto()
    SPECIAL = auto()


class Feature(StrEnum):
    """The special thing in a room."""

    FOUNTAIN = auto()
    SHRINE = auto()
    ORACLE = auto()
    PRISONER = auto()


class Role(StrEnum):
    """What the generator meant a room for."""

    NORMAL = auto()
    HAZARD = auto()
    LAIR = auto()
    """Always has monsters, and more of them than usual."""
    QUEST = auto()
    """Holds the main body and its hoard."""


@frozen(kw_only=True)
class KeyEntry:
    """What the key says of one area."""

    title: str = ""
    """A name of its own, such as "Hall of pillars"."""
    role: Role = Role.NORMAL
    contents: Contents | None = None
    """None until it is stocked. Passages and stairs seldom are."""
    treasure: bool = False
    gold: int = 0
    budget: int = 0
    """The CV that the monsters were mustered to."""
    monsters: tuple[Profile, ...] = ()
    sentry: bool = False
    """One of the monsters here runs for help."""
    trap_level: int = 0
    feature: Feature | None = None
    cache: int = 0
    """Gold that only a search turns up."""
    wandering: bool = False
    """A wandering-monster mark: coming here may draw them."""
    dressing: str = ""
    notes: str = ""
    """The words of an imported map's maker, of a card or of whoever stocked it by hand."""
    by_hand: bool = False
    """Stocking leaves it alone."""
    cleared: bool = False
    """A party has dealt with all that was here, so restocking rolls it again."""


@frozen(kw_only=True)
class HandStocked:
    """A room stocked by hand, or by a card. With nothing but its number, it is kept empty."""

    room: Annotated[int, Between(1, 100_000)]
    """The chamber's number in the key."""
    title: str = ""
    monsters: tuple[str, ...] = ()
    """Figures by name, as in "3 Skeletons" or "d3 Zombies"; or the villain."""
    cv: Annotated[int, Between(0, MAX_MUSTER_CV)] = 0
    """A budget of further monsters, to be mustered."""
    threat: Annotated[int, Between(0, 1000)] = 0
    """The same, as a percentage of the party's CV."""
    quest: bool = False
    gold: Annotated[int, Between(0, 1_000_000)] = 0
    trap_level: Annotated[int, Between(0, 20)] = 0
    feature: Feature | None = None
    notes: str = ""


@frozen(kw_only=True)
class Origin:
    """Where a plan came from. An imported map's `generator` names the tool that drew it."""

    generator: str = ""
    seed: int | None = None
    stocking: str = ""
    army: str = ""
    party_cv: int = 0


@frozen(kw_only=True)
class Traits:
    """How a dungeon is played, where that differs from the lair."""

    walls_searched_once: bool = False
    """A search is of one wall, and no wall may be searched twice."""
    shape_known: bool = False
    """The party sees the outline of every area from the start, though not doors or contents."""


def _by_value(parts: Iterable[Any]) -> tuple[tuple[Any, ...], ...]:
    return tuple(astuple(part, recurse=False) for part in parts)


@frozen(kw_only=True)
class Plan:
    """Area 0 and link 0 are the entrance's. Play on `dungeon()`, never on these links.

    Every link has its `b`, but for an entrance, a false door and a cave-in that leads nowhere.
    A link whose edges change level is a grate, or opens on to stairs.
    """

    title: str = ""
    origin: Origin = Origin()
    areas: tuple[Area, ...] = field(eq=_by_value)
    links: tuple[Link, ...] = field(eq=_by_value)
    terrain: dict[Square, Terrain] = field(factory=dict, hash=False)
    key: tuple[KeyEntry, ...] = Factory(
        lambda plan: (KeyEntry(),) * len(plan.areas), takes_self=True
    )
    """An entry for each area, by its id."""
    dealt: tuple[HandStocked, ...] = ()
    """Encounter and treasure cards, which stocking puts into the key."""
    traits: Traits = Traits()
    notes: str = ""
    """About the dungeon as a whole."""
    villain: str = ""
    """What the key says of it."""

    @property
    def levels(self) -> list[int]:
        return sorted({area.level for area in self.areas})

    @property
    def stocked(self) -> bool:
        return any(entry.contents for entry in self.key)

    def dungeon(self) -> Dungeon:
        """A copy whose doors can be opened."""
        return Dungeon(list(self.areas), [evolve(link) for link in self.links])
