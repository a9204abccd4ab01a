"""Walking on the grid."""

from collections.abc import Iterable, Iterator

from skirmish.dungeon.geometry.bit_layout import Patch
from skirmish.dungeon.geometry.grid import Grid
from skirmish.model.dungeon import CROW_FLIES, Square

Field = list[Patch]
"""Some squares; those and all within an inch's walk of them; all within two, and so on."""


def field_from(
    grid: Grid, sources: Patch, to_reach: Patch = -1, most: int = -1, stairs: bool = False
) -> Field:
    """Steps from the sources, until `to_reach` is covered or the `most` have been taken."""
    board, field, within = grid.board, [sources], sources
    landings = board.patch(grid.stairs) if stairs else 0
    while most and within & to_reach != to_reach:
        wider = board.spread(within)
        if landings and (taken := within & landings):
            landings ^= taken
            for landing in board.squares(taken):
                wider |= board.patch(grid.stairs[landing])
        if wider == within:
            break
        field.append(within := wider)
        most -= 1
    return field


def depth(field: Field, patch: Patch) -> int:
    """How far into the field the nearest of a patch is. 0 if it is all out of reach."""
    for inches, within in enumerate(field):
        if within & patch:
            return inches
    return 0


def first_met(field: Iterable[Patch], patch: Patch) -> Patch:
    """Those of a patch that are least far into the field."""
    for within in field:
        if met := within & patch:
            return met
    return 0


def straightest(grid: Grid, start: Square, patch: Patch) -> Square:
    """Of squares that are the same walk away, the one that looks nearest."""
    best, least = start, -1
    for square in grid.board.squares(patch):
        if (far := CROW_FLIES[square - start]) < least or least < 0:
            best, least = square, far
    return best


def outward(
    grid: Grid, sources: Iterable[Square], blocked: Patch = 0, passing: Patch = 0
) -> Iterator[Square]:
    """The sources, then all that can be walked to, nearest first. It leaves out the `passing`."""
    board, first = grid.board, list(dict.fromkeys(sources))
    yield from (square for square in first if not board.bits[square] & passing)
    within = board.patch(first)
    while ring := board.spread(within) & ~(within | blocked):
        squares = board.squares(ring & ~passing)
        yield from sorted(squares, key=lambda square: CROW_FLIES[square - first[0]])
        within |= ring


def downhill(grid: Grid, field: Field, square: Square) -> Iterator[Square]:
    """The squares of a shortest walk from `square` to the field's source, stairs included."""
    board = grid.board
    for within in reversed(field[: depth(field, board.bits[square])]):
        if ways := board.ways(square, within):
            square += ways[0]
        else:
            square = next(step for step in grid.stairs[square] if board.bits[step] & within)
        yield square


def reach_from(grid: Grid, start: Patch, move: int, ground: Patch, goal: Patch = 0) -> Field:
    """A move over `ground`, an inch at a time, until it has got to some of the `goal`."""
    board, reach, within = grid.board, [start], start
    ground |= start
    if board.rough and board.rough & ground:
        return _wading(grid, start, move, ground, goal)
    while move and (wider := board.spread(within) & ground) != within:
        reach.append(within := wider)
        if within & goal:
            break
        move -= 1
    return reach


def _wading(grid: Grid, start: Patch, move: int, ground: Patch, goal: Patch) -> Field:
    """A move where some steps cost more than an inch. Any Move is enough for one step."""
    spread, cost, firm = grid.board.spread, grid.hindering_inches, ground & ~grid.board.rough
    reach = [start]
    for spent in range(1, move + 1):
        waded = spread(reach[max(0, spent - cost)]) if spent >= min(cost, move) else 0
        reach.append(reach[-1] | spread(reach[-1]) & firm | waded & ground)
        if reach[-1] & goal:
            break
    return reach


def path_to(grid: Grid, start: Square, end: Square, ground: Patch) -> tuple[Square, ...]:
    """The quickest walk over `ground`, its start first. A single step is always the quickest."""
    board, path = grid.board, [end]
    if end - start in board.ways(start):
        return start, end
    longest = ground.bit_count() * grid.hindering_inches
    reach = reach_from(grid, board.bits[start], longest, ground, board.bits[end])
    while spent := depth(reach, bit := board.bits[path[-1]]):
        before = reach[max(0, spent - (grid.hindering_inches if bit & board.rough else 1))]
        path.append(path[-1] + board.ways(path[-1], before)[0])
    return tuple(reversed(path))


def closest_stop(
    grid: Grid, field: Field, start: Square, move: int, taken: Patch, ground: Patch, far: int = 0
) -> Square:
    """Where a move over `ground` ends: on the free square closest to the field's sources.

    It may pass through `taken` squares, but never goes farther from the sources than it began:
    that keeps the search small, and lets one field serve a whole group. Give that distance as
    `far`, if it is known.
    """
    board = grid.board
    far = far or depth(field, board.bits[start])
    free = ground ^ ground & taken
    inches = far - move if far > move else 0
    while inches < far and not (best := field[inches] & free):
        inches += 1
    if inches == far:
        return start
    # Most moves cross open floor, each step of them downhill, and need no search. Only with
    # diagonal steps is all that is `within` so many inches that many steps away.
    room = board.open_floors.get(grid.area_at[start].id, 0) if board.diagonals else 0
    if (spots := best & room) and (spots := _just_so_far(grid, start, far - inches, spots)):
        on_the_way = room & (field[far - 1] ^ field[inches])
        if on_the_way & ground == on_the_way:
            return straightest(grid, start, spots)
    reach = reach_from(grid, board.bits[start], move, ground & field[far], best)
    if spots := best & reach[-1]:
        return straightest(grid, start, spots)
    best = first_met(field[inches + 1 : far], free & reach[-1])
    return straightest(grid, start, first_met(reach, best)) if best else start


def _just_so_far(grid: Grid, start: Square, inches: int, spots: Patch) -> Patch:
    """Of spots that are no nearer. One straight ahead looks nearest, and spares a long front."""
    board = grid.board
    return spots & board.straight_out(start, inches) or spots & board.within(start, inches)
