"""Tiles: a few boards of rooms, laid edge to edge."""

from math import isqrt

from skirmish.dungeon.generators.draft import HEADINGS, ORIGIN, Draft, Wall, check_page
from skirmish.dungeon.generators.pictures import rim, stamp, ways_up
from skirmish.model.dungeon import ROW, Heading, LinkKind, xy
from skirmish.model.presets import Boards


def lay_boards(draft: Draft, preset: Boards) -> None:
    cup = draft.cup
    hall, *others = preset.pictures
    count = cup.total(preset.boards)
    names = [hall]
    while len(names) < count:
        names += cup.shuffled(others or [hall])
    if count == 2:
        # Two bare halls are no dungeon.
        names[1:] = sorted(names[1:], key=lambda n: len(ways_up(preset.pictures[n])[0].areas()) < 2)
    first = ways_up(preset.pictures[hall])[3]
    places = _arrange(draft, count)
    left, top = (min(xy(place)[axis] for place in places) for axis in (0, 1))
    check_page(*((max(xy(p)[axis] for p in places) + 1) * first.across for axis in (0, 1)))
    corners = [ORIGIN + (place - left - top * ROW) * first.across for place in places]
    for n, (name, corner) in enumerate(zip(names, corners, strict=False)):
        picture = cup.pick(ways_up(preset.pictures[name])) if n else first
        # A board of several rooms is named for its layout, which is no name for any of them.
        stamp(draft, picture, corner, name if len(picture.areas()) == 1 else "")
    foot = rim(first, Heading.SOUTH)
    draft.link(LinkKind.ENTRANCE, Wall([corners[0] + foot[len(foot) // 2]], Heading.SOUTH))
    draft.add_doors(preset.loops, preset.secret)


def _arrange(draft: Draft, count: int) -> list[int]:
    """A place for each board, as if each were one square. The first is on the near edge."""
    side = isqrt(count) + 2
    free = {y * ROW + x for y in range(side) for x in range(side)}
    places: list[int] = []
    beside = [(side - 1) * ROW + side // 2]
    while len(places) < count:
        place = beside.pop(draft.cup.die(len(beside)) - 1)
        if place in free:
            free.remove(place)
            places.append(place)
            beside += [place + heading for heading in HEADINGS if place + heading in free]
    return places
