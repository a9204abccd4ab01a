"""What the race remembers: what each hero carries, and the treasure that lies waiting."""

from attrs import Factory, define

from skirmish.model.dungeon import Area
from skirmish.model.mode_settings import ModeState
from skirmish.model.state import ENEMY, Figure, Group, State


@define(eq=False)
class Purse:
    goal: int
    treasures: list[int] = Factory(list)
    """Each one's worth in gold."""
    kills: list[int] = Factory(list)
    """The XP of each that has not been spent."""
    watched: bool = False
    """The monsters know where this archer stands, until it moves."""
    dropped: bool = False
    """It has gone down a chute in this turn."""

    @property
    def gold(self) -> int:
        return sum(self.treasures)

    @property
    def enough(self) -> bool:
        return self.gold >= self.goal


@define(eq=False)
class RaceState(ModeState):
    tag = "race"
    purses: dict[str, Purse]
    """By side, in the order of taking turns."""
    corridors: list[int] = Factory(list)
    """Each level's area, from the top. Only the race's own board has them."""
    zones: dict[int, int] = Factory(dict)
    """In any other dungeon, which level of the race each known area counts as."""
    hoards: dict[int, list[int]] = Factory(dict)
    """The treasures in each chamber whose door has been opened."""
    round: int = 1
    squared_up: int = 0
    """The last fight in which the hero has had the chance to steal, shoot first or call allies."""

    @property
    def tier(self) -> str:
        """What the race's levels are called, where the dungeon has levels of its own."""
        return "level" if self.corridors else "zone"

    def level_of(self, area: Area) -> int:
        return self.zones.get(area.id, area.level)


def standings(state: ModeState | None) -> RaceState:
    assert isinstance(state, RaceState), "the race has not begun"
    return state


def level_at(state: State, area: int | None) -> int:
    """The race's level there, and the first outside."""
    return 1 if area is None else standings(state.mode).level_of(state.dungeon.areas[area])


def hero_of(party: Group) -> Figure:
    return party.figures[0]


def parties_among(groups: list[Group]) -> list[Group]:
    return [group for group in groups if group.side != ENEMY]
