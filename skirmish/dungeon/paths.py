"""Walking on the grid."""

from collections.abc import Callable, Container, Iterable, Iterator

from skirmish.dungeon.grid import Grid
from skirmish.model.dungeon import Square

Field = dict[Square, int]
"""How many steps each square is from the nearest of some others."""
Trails = dict[Square, Square | None]
"""For each square reached, nearest first, the one that it was reached from."""


def rings(
    grid: Grid, sources: Iterable[Square], blocked: Container[Square] = (), stairs: bool = False
) -> Iterator[list[Square]]:
    """The sources, then the squares one step from them, then two steps, and so on."""
    steps = grid.steps
    ring = list(sources)
    seen = set(ring)
    while ring:
        yield ring
        inner, ring = ring, []
        for square in inner:
            onward = steps[square]
            if stairs and square in grid.stairs:
                onward += grid.stairs[square]
            for step in onward:
                if step not in seen and step not in blocked:
                    seen.add(step)
                    ring.append(step)


def outward(
    grid: Grid, sources: Iterable[Square], blocked: Container[Square] = ()
) -> Iterator[Square]:
    """Every square that can be walked to from the sources, nearest first."""
    for ring in rings(grid, sources, blocked):
        yield from ring


def field_from(
    grid: Grid, sources: Iterable[Square], to_reach: Iterable[Square], stairs: bool = False
) -> Field:
    """Distances on foot from the sources, out as far as the farthest of `to_reach`."""
    steps_of = grid.steps.__getitem__
    ring, waiting = set(sources), set(to_reach)
    field: Field = dict.fromkeys(ring, 0)
    far = 0
    while ring and (waiting := waiting - ring):
        far += 1
        onward = set().union(*map(steps_of, ring))
        if stairs:
            onward = onward.union(*map(grid.stairs.__getitem__, ring.intersection(grid.stairs)))
        ring = onward.difference(field)
        field.update(dict.fromkeys(ring, far))
    return field


def downhill(grid: Grid, field: Field, square: Square) -> Iterator[Square]:
    """The squares of a shortest walk from `square` to the field's source, stairs included."""
    while far := field.get(square):
        onward = grid.steps[square] + grid.stairs.get(square, ())
        for square in onward:
            if field.get(square) == far - 1:
                break
        yield square


def trails_from(
    grid: Grid,
    start: Square,
    move: int,
    blocked: Container[Square],
    until: Callable[[Square], object] | None = None,
) -> Trails:
    """All the squares within one move; or those up to the first that `until` accepts."""
    if grid.rough:
        return _wading(grid, start, move, lambda square: square not in blocked, until)
    steps = grid.steps
    trails: Trails = {start: None}
    ring = [start]
    for _ in range(move):
        inner, ring = ring, []
        for square in inner:
            for step in steps[square]:
                if step not in trails and step not in blocked:
                    trails[step] = square
                    ring.append(step)
                    if until and until(step):
                        return trails
    return trails


def _wading(
    grid: Grid,
    start: Square,
    move: int,
    open_to: Callable[[Square], bool],
    until: Callable[[Square], object] | None = None,
) -> Trails:
    """A move where some steps cost more than an inch. Any Move is enough for one step."""
    trails: Trails = {}
    reached: list[list[tuple[Square, Square | None]]] = [[] for _ in range(move + 1)]
    reached[0].append((start, None))
    for spent, squares in enumerate(reached):
        for square, before in squares:
            if square in trails:
                continue
            trails[square] = before
            if spent and until and until(square):
                return trails
            for step in grid.steps[square] if spent < move else ():
                cost = spent + grid.rough.get(step, 1)
                if (cost <= move or not spent) and step not in trails and open_to(step):
                    reached[min(cost, move)].append((step, square))
    return trails


def path_to(trails: Trails, square: Square) -> tuple[Square, ...]:
    """The walk that reached `square`, its start first."""
    path = [square]
    while (before := trails[path[-1]]) is not None:
        path.append(before)
    return tuple(path[::-1])


def approach(
    grid: Grid,
    field: Field,
    start: Square,
    move: int,
    taken: Container[Square],
    barred: Container[Square] = (),
    nearest: int = 1,
) -> tuple[Square, ...]:
    """A move to the free square closest to the field's sources, but no closer than `nearest`.

    It may pass through `taken` squares and go sideways, but never away from the sources: that
    keeps the search small, and lets one field serve a whole group.
    """
    steps = grid.steps
    best, best_far = start, field.get(start, 0)
    if grid.rough:
        waded = _wading(
            grid, start, move, lambda s: nearest <= field.get(s, 0) <= best_far and s not in barred
        )
        stops = (square for square in waded if square == start or square not in taken)
        return path_to(waded, min(stops, key=lambda square: field.get(square, 0)))
    goal = best_far - move if best_far - move > nearest else nearest
    if path := _straight_down(grid, field, start, goal, taken, barred):
        return path
    trails: Trails = {start: None}
    ring = [start]
    for left in range(move, 0, -1):
        inner, ring = ring, []
        for square in inner:
            here = field[square]
            # From some squares, even going straight downhill could not better the best so far.
            for step in steps[square] if here - left < best_far else ():
                if step in trails or step not in field:
                    continue
                far = field[step]
                if far > here or far < nearest or step in barred:
                    continue
                trails[step] = square
                ring.append(step)
                if far < best_far and step not in taken:
                    if far == goal:
                        return path_to(trails, step)
                    best, best_far = step, far
    return path_to(trails, best)


def _straight_down(
    grid: Grid,
    field: Field,
    start: Square,
    goal: int,
    taken: Container[Square],
    barred: Container[Square],
) -> tuple[Square, ...]:
    """Most moves need no search: they go downhill to a free square. Empty if this one does not."""
    path, steps = [start], grid.steps
    for far in range(field.get(start, 0) - 1, goal - 1, -1):
        for step in steps[path[-1]]:
            if field.get(step) == far and step not in barred and (far > goal or step not in taken):
                path.append(step)
                break
        else:
            return ()
    return tuple(path)
