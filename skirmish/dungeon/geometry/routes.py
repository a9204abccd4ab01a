"""Walking from area to area."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from attrs import define

from skirmish.dungeon.geometry.grid import Floor
from skirmish.model.dungeon import ROW, Area, Heading, Link, LinkKind, Square, distance, offsets

T = TypeVar("T")


@define
class Routes:
    """The ways from one area to others, by their ids."""

    turns: dict[int, int]
    """For every area that can be reached."""
    first: dict[int, Link | None]
    """The link to take now. None for the area that the walk starts in."""
    contested: set[int]
    """The way to these passes through an area that enemies hold."""


class Crossing(NamedTuple):
    """A link as seen by someone walking through it."""

    heading: Heading
    outside: tuple[Square, ...]
    inside: tuple[Square, ...]


def routes_from(floor: Floor, start: int, held: Container[int] = ()) -> Routes:
    """The way to every area that open links lead to, avoiding `held` areas where it can."""
    routes = Routes({start: 0}, {start: None}, set())
    turns, first, contested = routes.turns, routes.first, routes.contested
    clear = [start]
    blocked: list[int] = []
    # Each list grows as it is walked, and nothing beyond a held area is clear.
    for queue in (clear, blocked):
        for area in queue:
            for link, beyond in floor.exits[area]:
                if beyond not in turns:
                    turns[beyond] = turns[area] + 1
                    first[beyond] = first[area] or floor.dungeon.links[link]
                    if queue is blocked or beyond in held:
                        contested.add(beyond)
                        blocked.append(beyond)
                    else:
                        clear.append(beyond)
    return routes


def areas_from(start: int, links: Iterable[Link]) -> list[int]:
    """All that these links lead to, open or not, nearest first."""
    beside = defaultdict(list)
    for link in links:
        if link.b is not None and link.kind is not LinkKind.CAVE_IN:
            beside[link.a].append(link.b)
            beside[link.b].append(link.a)
    return next(connected([start, *beside], beside.__getitem__))


def connected(things: Iterable[T], joined: Callable[[T], Iterable[T]]) -> Iterator[list[T]]:
    """The parts that hang together, each in the order of a walk outward from its first."""
    starts = list(things)
    left = set(starts)
    for start in filter(left.__contains__, starts):
        left.remove(start)
        part = [start]
        for thing in part:
            for other in filter(left.__contains__, joined(thing)):
                left.remove(other)
                part.append(other)
        yield part


def far_side(link: Link, area: int | None) -> int | None:
    """Where a link leads from `area`. None is outside the lair."""
    return link.b if area == link.a else link.a


def crossing_into(link: Link, area: int) -> Crossing:
    near, far = zip(*link.edges, strict=True)
    if area == link.a:
        return Crossing(link.heading.back, far, near)
    return Crossing(link.heading, near, far)


def footing(area: Area) -> Sequence[Square]:
    """The squares that a figure can stand on; and clear of harm, if any are."""
    if not area.terrain:
        return area.squares
    terrain = dict(area.terrain)
    floor = [s for s in area.squares if s not in terrain or not terrain[s].blocks_steps]
    return [s for s in floor if s not in terrain or not terrain[s].harms] or floor


@lru_cache(maxsize=64)
def middle_of(area: Area) -> Square:
    """The floor square nearest the area's centre."""
    first, floor = min(area.squares), footing(area)
    east, south = offsets(max(area.squares) - first)
    centre = first + south // 2 * ROW + east // 2
    return centre if centre in floor else min(floor, key=partial(distance, centre))
