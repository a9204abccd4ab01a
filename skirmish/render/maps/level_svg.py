"""One level of the drawn map: the rock and walls in black, then what happened in blue and red."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from skirmish.model.dungeon import AreaKind, Square, level_of
from skirmish.model.events import AreaFound
from skirmish.render.maps import pen, symbols
from skirmish.render.maps.lattice import (
    GAPS,
    STEPS,
    Gap,
    Gate,
    Lattice,
    Point,
    box_of,
    ends,
    point,
    stretch,
)
from skirmish.render.maps.pen import BLACK, BLUE, FLOOR, RULING, SQUARE, Spot
from skirmish.render.maps.terrain import terrain_of
from skirmish.render.rebuilt_state import RebuiltState

HALF = SQUARE // 2
"""Units to a step of the plan's lattice."""
_AROUND = ((0, -2), (2, 0), (0, 2), (-2, 0), (2, -2), (2, 2), (-2, 2), (-2, -2))


def spot(at: Point, step: Point = (0, 0), far: float = 1) -> Spot:
    """A point of the lattice, or so many steps from one."""
    return (at[0] + step[0] * far) * HALF, (at[1] + step[1] * far) * HALF


def ground(plan: Lattice) -> str:
    """What goes under the paper's ruling: hatched rock, and the floor that is cut out of it."""
    patches = {
        (u + du, v + dv)
        for wall in plan.walls
        for u, v in (wall, *ends(wall))
        for du, dv in product((-1, 0, 1), repeat=2)
    }
    floor = {point(square) for area in plan.areas for square in area.squares}
    clear = floor | {
        (u + gate.outward[0], v + gate.outward[1])
        for gate in plan.gates
        if gate.way in GAPS
        for u, v in stretch(gate.link)
    }
    hatching = []
    for u, v in sorted(patches, key=lambda patch: (pen.noise(patch), patch)):
        if not clear.isdisjoint(product((u - 1 | 1, u | 1), (v - 1 | 1, v | 1))):
            continue
        # Drawn in a little towards the wall, to leave no bald strip beside it.
        near = [(du, dv) for du, dv in STEPS.values() if (u + 2 * du, v + 2 * dv) in floor]
        where = pen.xy(pen.shaken(spot((u, v), near[0] if near else (0, 0), 0.3), 2))
        turn = f"rotate({90 * pen.noise(u, v):.0f})"
        hatching.append(f'<use href="#hatch" transform="translate({where}) {turn}"/>')
    squares = "".join(
        f"M{pen.xy(spot((u - 1, v - 1)))}h{SQUARE}v{SQUARE}h-{SQUARE}z" for u, v in sorted(floor)
    )
    return "".join(hatching) + pen.path(squares, FLOOR, 0.5, FLOOR)


def ruling(width: int, height: int) -> str:
    """Graph paper, with a corner at (0, 0)."""
    lines = "".join(f"M{x} 0V{height}" for x in range(0, width + 1, SQUARE))
    lines += "".join(f"M0 {y}H{width}" for y in range(0, height + 1, SQUARE))
    return f'<g opacity="0.7">{pen.path(lines, RULING, 0.6)}</g>'


def masonry(plan: Lattice) -> str:
    """Stairs and walls."""
    stairs = (_steps(area, plan) for area in plan.areas if area.kind is AreaKind.STAIRS)
    walls = "".join(pen.stroke(spot(a), spot(b)) for a, b in map(ends, sorted(plan.walls)))
    return "".join(stairs) + pen.path(walls, width=2.4)


def ink(rebuilt: RebuiltState, plan: Lattice) -> str:
    """What goes over the ruling."""
    stops = {area.area: _stop(area, plan) for area in plan.areas}
    return "".join(
        (
            *(pen.at(spot(point(at)), terrain_of(rebuilt.terrain, at)) for at, _ in plan.terrain),
            _hearsay(plan),
            masonry(plan),
            *_trail(rebuilt, plan, stops),
            *(_gate(rebuilt, gate) for gate in plan.gates),
            *(mark for area in plan.areas for mark in _contents(rebuilt, plan, area, stops)),
            *_turn_numbers(rebuilt, {} if rebuilt.open_ground else stops),
            *(pen.at(spot(point(s)), symbols.PEF) for s in rebuilt.pefs.values() if _on(plan, s)),
        )
    )


def bare_ink(rebuilt: RebuiltState, plan: Lattice) -> str:
    """The place alone, without what happened in it."""
    terrain = (pen.at(spot(point(at)), terrain_of(rebuilt.terrain, at)) for at, _ in plan.terrain)
    return "".join((*terrain, masonry(plan), *(_gate(rebuilt, gate) for gate in plan.gates)))


def _hearsay(plan: Lattice) -> str:
    """In pencil, as it were."""
    walls = "".join(pen.stroke(spot(a), spot(b)) for a, b in map(ends, sorted(plan.hearsay)))
    return walls and pen.path(walls, symbols.PENCIL, 1.2)


def _on(plan: Lattice, square: Square) -> bool:
    return level_of(square) == plan.level


def _gates_of(area: AreaFound, plan: Lattice) -> list[tuple[Gate, Point]]:
    """Each of an area's gates, with the step that leads in from it. The way in comes first."""
    gates = []
    for gate in plan.gates:
        if area.area in (gate.link.a, gate.link.b):
            heading = gate.link.heading
            gates.append((gate, STEPS[heading.back if gate.link.a == area.area else heading]))
    return sorted(gates, key=lambda pair: pair[0].link.link)


def _lengthwise(area: AreaFound, plan: Lattice) -> int:
    """The axis that a passage runs along: 0 for x, 1 for y."""
    box = box_of(area.squares)
    if box.right - box.left == box.bottom - box.top:
        return next((abs(inward[1]) for _, inward in _gates_of(area, plan)), 0)
    return int(box.right - box.left == 2 * area.width)


def _steps(area: AreaFound, plan: Lattice) -> str:
    """Treads that narrow as they go down."""
    box, axis = box_of(area.squares), _lengthwise(area, plan)
    start, end = box[axis] * HALF, box[axis + 2] * HALF
    middle, half_width = box.middle[1 - axis] * HALF, area.width * HALF
    gates = _gates_of(area, plan)
    if gates and (gates[0][0].at[axis] > box.middle[axis]) != (gates[0][0].way is Gap.DOWN):
        start, end = end, start
    count = abs(end - start) // 7
    treads = []
    for n in range(1, count):
        along, reach = start + (end - start) * n / count, half_width * (0.92 - 0.55 * n / count)
        a, b = ((along, middle + side) for side in (-reach, reach))
        treads.append(pen.stroke(*((a[::-1], b[::-1]) if axis else (a, b)), 0.4))
    return pen.path("".join(treads), width=0.8)


def _gate(rebuilt: RebuiltState, gate: Gate) -> str:
    link, way, at, outward = gate
    facing = math.degrees(math.atan2(outward[0], -outward[1]))
    if way is Gap.CAVE_IN:
        return "".join(pen.at(spot(wall), symbols.RUBBLE, facing) for wall in stretch(link))
    if way is Gap.SECRET_DOOR:
        return pen.at(spot(at), symbols.SECRET_DOOR)
    if way is Gap.GRATE:
        return pen.at(spot(at), symbols.GRATE)
    if way is Gap.UNEXPLORED:
        return pen.words(spot(at, outward), "?", 14, bold=True, halo=True)
    if way is Gap.ENTRANCE:
        return pen.words(spot(at, outward, 3), "way in", 13, BLUE)
    door = pen.at(spot(at), symbols.DOORS[way], facing) if way in symbols.DOORS else ""
    if way in (Gap.SHUT_DOOR, Gap.OPEN_DOOR) and len(link.edges) > 1:
        fill = BLACK if way is Gap.SHUT_DOOR else FLOOR
        door = pen.at(spot(at), symbols.leaf(len(link.edges), fill), facing)
    if way in (Gap.UP, Gap.DOWN) and link.b is not None:
        levels = (link.level, rebuilt.areas[link.b].level)
        other = max(levels) if way is Gap.DOWN else min(levels)
        door += pen.words(
            spot(at, outward, 3 if outward[0] else 1.6), f"to L{other}", 11, halo=True
        )
    return door


def _awkward_floor(area: AreaFound, plan: Lattice) -> set[Point]:
    """Its clear squares, if a straight line across the area might leave them. Else none."""
    blocked = {square for square, kind in plan.terrain if kind.blocks_steps}
    floor = {point(square) for square in area.squares if square not in blocked}
    left, top, right, bottom = box_of(area.squares)
    return floor if 4 * len(floor) < (right - left) * (bottom - top) else set()


def _winding(floor: set[Point], start: Spot, end: Spot) -> list[Spot]:
    """A shortest walk between the squares nearest two spots, with only its turns."""
    first, last = (min(sorted(floor), key=lambda at: math.dist(spot(at), s)) for s in (start, end))
    onward, queue = {last: last}, [last]
    for u, v in queue:
        for du, dv in _AROUND:
            if (at := (u + du, v + dv)) not in onward and {at, (u + du, v), (u, v + dv)} <= floor:
                onward[at] = (u, v)
                queue.append(at)
    walk = [first]
    while (at := onward.get(walk[-1], last)) != walk[-1]:
        walk.append(at)
    turns = (
        b
        for a, b, c in zip(walk, walk[1:], walk[2:], strict=False)
        if (a[0] + c[0], a[1] + c[1]) != (2 * b[0], 2 * b[1])
    )
    return [spot(at) for at in (first, *turns, last)]


def _stop(area: AreaFound, plan: Lattice) -> Spot:
    """Where the party's trail rests in an area: in a chamber, short of the middle."""
    middle = spot(box_of(area.squares).middle)
    gates = _gates_of(area, plan)
    if floor := _awkward_floor(area, plan):
        # Among the squares with the most floor around them, so that it is clear of the walls.
        def snug(at: Point) -> int:
            return sum((at[0] + du, at[1] + dv) not in floor for du, dv in _AROUND)

        return spot(min(sorted(floor), key=lambda at: (snug(at), math.dist(spot(at), middle))))
    if area.kind is not AreaKind.CHAMBER or not gates:
        return middle
    gate, inward = gates[0]
    return pen.between(middle, spot(gate.at, inward, 2), 0.55)


def _way_to(area: AreaFound, plan: Lattice, gate: Gate, inward: Point, stop: Spot) -> list[Spot]:
    """From an area's stop to one of its gates; in a passage, down the middle of it."""
    inside = spot(gate.at, inward, 0 if gate.way is Gap.GRATE else 1.3)
    if floor := _awkward_floor(area, plan):
        return [*_winding(floor, stop, inside), spot(gate.at)]
    if area.kind is AreaKind.CHAMBER:
        return [stop, inside, spot(gate.at)]
    axis = _lengthwise(area, plan)
    turning = (stop[0], inside[1]) if axis else (inside[0], stop[1])
    if inward[axis]:
        # A door in the end wall may be off centre, and the trail sidles over to it.
        return [stop, pen.between(stop, turning, 0.6), inside, spot(gate.at)]
    return [stop, turning, spot(gate.at)]


def _trail(rebuilt: RebuiltState, plan: Lattice, stops: dict[int, Spot]) -> Iterator[str]:
    """Each link that was walked is drawn once, with an arrow if no door is in the way."""
    walked = {step.link for step in rebuilt.trail if step.walked}
    visited = {step.area for step in rebuilt.trail}
    lost = {f.area for f in rebuilt.fights} - visited
    legs: defaultdict[int, list[list[Spot]]] = defaultdict(list)
    for area in plan.areas:
        for gate, inward in _gates_of(area, plan):
            link = gate.link
            if area.area in visited and (link.link in walked or link.b in lost):
                legs[link.link].append(_way_to(area, plan, gate, inward, stops[area.area]))
    # The first step out of an area may be against the way that its link was drawn.
    first_into = {step.link: step.area for step in reversed(rebuilt.trail) if step.walked}
    for gate in plan.gates:
        if halves := legs.get(gate.link.link):
            spots = [*halves[0], *(halves[1][::-1] if len(halves) > 1 else ())]
            if gate.way is Gap.ENTRANCE:
                spots.append(spot(gate.at, gate.outward, 2))
            yield pen.path(pen.rounded([pen.shaken(s, 1.2) for s in spots], 14), BLUE, 1.6)
            inwards = first_into.get(gate.link.link) == gate.link.a or not gate.link.link
            du, dv = STEPS[gate.link.heading.back if inwards else gate.link.heading]
            if gate.way in GAPS:
                yield pen.at(spot(gate.at), symbols.ARROW, math.degrees(math.atan2(dv, du)))


def _turn_numbers(rebuilt: RebuiltState, stops: dict[int, Spot]) -> Iterator[str]:
    """The turn in which a party first came to each area."""
    first = {step.area: step.turn for step in reversed(rebuilt.trail)}
    for area, stop in stops.items():
        if area in first:
            radius = 4.5 + 1.8 * len(str(first[area]))
            width = 2.2 if area == rebuilt.here and not rebuilt.rivals else 0.9
            badge = pen.circle(radius, BLUE, width, FLOOR)
            yield pen.at(stop, badge + pen.words((0, 0), str(first[area]), 10, BLUE, bold=True))


def _contents(
    rebuilt: RebuiltState, plan: Lattice, area: AreaFound, stops: dict[int, Spot]
) -> Iterator[str]:
    """The enemy where they stood; then each sign, on the square furthest from all else."""
    stop = stops[area.area]
    taken = [stop]
    for gate, inward in _gates_of(area, plan):
        way = _way_to(area, plan, gate, inward, stop)
        taken += [*way, pen.between(way[0], way[1])]
    stood = {at: piece for fight in rebuilt.fights for at, piece in fight.stood.items()}
    enemies = {spot(point(at)): stood[at] for at in area.squares if at in stood}
    signs = [symbols.GRAVE] * min(3, len(rebuilt.graves.get(area.area, ())))
    signs += [symbols.TRAP] * (area.area in rebuilt.traps) + [symbols.FOUNTAIN] * area.fountain
    signs += [symbols.SPECIAL] * (area.area in rebuilt.features)
    if area.kind is AreaKind.CHAMBER and not rebuilt.open_ground:
        signs.insert(0, pen.words((0, 0), str(area.number), 20, bold=True, halo=True))
    bare = [square for square in area.squares if square not in rebuilt.terrain]
    squares = [spot(point(square)) for square in bare or area.squares]
    for sign in signs:
        best = max(squares, key=lambda at: _elbow_room(at, taken, list(enemies), stop))
        taken.append(best)
        enemies.pop(best, None)
        yield pen.at(best, sign)
    for where, enemy in enemies.items():
        sign = symbols.BIG_BAD if enemy.big_bad else symbols.ENEMY
        yield pen.at(pen.shaken(where, 1), sign, 12 * pen.noise(where))


def _elbow_room(at: Spot, taken: list[Spot], enemies: list[Spot], stop: Spot) -> tuple[float, ...]:
    """Enough room is enough: after that, nearer the party's stop is better."""
    room = min(math.dist(at, other) for other in taken)
    return at not in enemies and room > 0, min(room, 1.2 * SQUARE), -math.dist(at, stop)
