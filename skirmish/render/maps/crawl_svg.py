"""The map in pen on graph paper, true to scale: a square is an inch of table and 5 mm of page."""

from collections.abc import Iterable, Iterator
from html import escape
from textwrap import wrap

from skirmish.model.dungeon import AreaKind, Terrain
from skirmish.model.results import FightResult
from skirmish.render.maps import pen, symbols
from skirmish.render.maps.lattice import Gap, Lattice, plan_of
from skirmish.render.maps.level_svg import HALF, ground, ink, ruling
from skirmish.render.maps.pen import BLUE, PAPER, RED, SQUARE, Spot
from skirmish.render.maps.terrain import terrain_of
from skirmish.render.rebuilt_state import RebuiltFight, RebuiltState
from skirmish.text.english import capital, crowd, listed
from skirmish.text.safety import harmless

_FONTS = "'Libertinus Serif', 'Iowan Old Style', 'Palatino Linotype', Palatino, Georgia, serif"
MILLIMETRES = 5
_LETTERS = 3
"""To the square, in the widest of those fonts."""
# In squares.
_BORDER = 3
_PANEL = 13
_NARROWEST = 24
_WIDEST = 44

_RESULTS = {
    None: "Still fighting",
    FightResult.WON: "Won",
    FightResult.WITHDREW: "Withdrew",
    FightResult.ROUTED: "Routed",
    FightResult.LOST: "Lost",
}


def svg_map(rebuilt: RebuiltState, title: str = "", subtitle: str = "") -> str:
    """Every level on one sheet, with a key and a note of each fight."""
    plans = [plan_of(rebuilt, level) for level in rebuilt.levels]
    corners, across, down = arranged(plans)
    panel = list(_panel(rebuilt, plans, title, subtitle))
    across = max(across, _NARROWEST)
    letters = (across - _BORDER - 1) * _LETTERS
    notes = [row for f in rebuilt.fights for row in _written(_note(rebuilt, f), RED, letters)]
    width = (across + _PANEL) * SQUARE
    height = max(down + len(notes) + 2, len(panel) + 3) * SQUARE

    under, over = [], []
    for plan, (x, y) in zip(plans, corners, strict=True):
        origin = (x * SQUARE - plan.box.left * HALF, y * SQUARE - plan.box.top * HALF)
        under.append(pen.at(origin, ground(plan)))
        over.append(pen.at(origin, ink(rebuilt, plan)))
        heading = (x * SQUARE, (y - 2.1) * SQUARE)
        caption = "The field" if rebuilt.open_ground else f"Level {plan.level}"
        over.append(pen.words(heading, caption, 16, anchor="start", bold=True))
    over += [pen.at((across * SQUARE, (n + 2.5) * SQUARE), row) for n, row in enumerate(panel)]
    over += [pen.at((_BORDER * SQUARE, (down + n + 0.5) * SQUARE), r) for n, r in enumerate(notes)]
    name = f"Map of {title}" if title else "Map"
    return sheet((width, height), name, [*under, ruling(width, height), *over])


def sheet(size: Spot, title: str, drawing: Iterable[str], paper: str = PAPER) -> str:
    """A whole SVG document, at 5 mm to the square."""
    width, height = size
    mm = MILLIMETRES / SQUARE
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}"'
            f' width="{width * mm:g}mm" height="{height * mm:g}mm" role="img"'
            f' font-family="{_FONTS}" font-style="italic"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{escape(harmless(title))}</title>",
            f'<defs><g id="hatch">{symbols.hatch(paper)}</g></defs>',
            f'<rect width="{width:g}" height="{height:g}" fill="{paper}"/>',
            *drawing,
            "</svg>\n",
        )
    )


def arranged(plans: list[Lattice]) -> tuple[list[tuple[int, int]], int, int]:
    """Each level's top left square, side by side while they fit, and the size of the whole."""
    corners = []
    x, y, across, down = _BORDER, _BORDER + 1, _BORDER, _BORDER + 1
    for plan in plans:
        left, top, right, bottom = plan.box
        wide, tall = (right - left) // 2, (bottom - top) // 2
        if x > _BORDER and x + wide > _WIDEST:
            x, y = _BORDER, down + 2
        corners.append((x, y))
        x += max(wide, 3) + _BORDER + 2
        across, down = max(across, x - 2), max(down, y + tall + _BORDER)
    return corners, across, down


def _panel(rebuilt: RebuiltState, plans: list[Lattice], title: str, subtitle: str) -> Iterator[str]:
    """The writing beside the map, a line to each row of squares."""
    for line in wrap(capital(title), 20, max_lines=3, placeholder="..."):
        yield pen.words((0, -3), line, 22, anchor="start", bold=True)
    yield from _written(subtitle, BLUE, (_PANEL - 1) * _LETTERS)
    yield ""
    for party, step in rebuilt.last_steps.items() if rebuilt.rivals else ():
        place = "outside" if step.area is None else f"on level {rebuilt.areas[step.area].level}"
        yield from _written(f"{rebuilt.rivals[party].name}, {place}", BLUE, (_PANEL - 1) * _LETTERS)
    yield from [""] * bool(rebuilt.rivals)
    for sign, meaning in _key(rebuilt, plans):
        yield pen.at((HALF, 0), sign) + pen.words((1.5 * SQUARE, 0), meaning, 12, anchor="start")
    yield ""
    yield symbols.SCALE_BAR


def _written(text: str, colour: str, letters: int) -> Iterator[str]:
    for line in wrap(text, letters, max_lines=5, placeholder="..."):
        yield pen.words((0, 0), line, 12, colour, anchor="start")


def _note(rebuilt: RebuiltState, fight: RebuiltFight) -> str:
    area = rebuilt.areas[fight.area]
    place = rebuilt.place(fight.area) if area.kind is AreaKind.CHAMBER else "ambush"
    enemies = crowd((enemy.profile.name for enemy in fight.enemies), most=3)
    if rebuilt.rivals:
        heroes = [hero.name for hero in fight.heroes]
        enemies = f"{listed(heroes)} against {enemies}" if enemies else " against ".join(heroes)
    return f"Turn {fight.turn}, {place}: {enemies}. {_RESULTS[fight.result]}."


def _key(rebuilt: RebuiltState, plans: list[Lattice]) -> list[tuple[str, str]]:
    """Only the signs that are on this map."""
    ways = {gate.way for plan in plans for gate in plan.gates}
    kinds = {area.kind for area in rebuilt.areas.values()}
    terrain = set(rebuilt.terrain.values())
    stood = [piece for fight in rebuilt.fights for piece in fight.stood.values()]
    turn = pen.circle(6.5, BLUE, 0.9, pen.FLOOR) + pen.words((0, 0), "1", 10, BLUE, bold=True)
    entries = (
        (symbols.TRAIL, "where heroes walked" if rebuilt.rivals else "the party's trail", ways),
        (turn, f"the turn {'one' if rebuilt.rivals else 'it'} first got there", ways),
        (symbols.ENEMY, "where an enemy stood", stood),
        (symbols.BIG_BAD, f"the {rebuilt.chief}", any(piece.big_bad for piece in stood)),
        (symbols.PEF, "a possible enemy force", rebuilt.pefs),
        (symbols.TRAP, "a trap", rebuilt.traps),
        (symbols.GRAVE, "a hero died here", rebuilt.graves),
        (symbols.DOORS[Gap.OPEN_DOOR], "a door, opened", Gap.OPEN_DOOR in ways),
        (symbols.DOORS[Gap.SHUT_DOOR], "a door, still shut", Gap.SHUT_DOOR in ways),
        (symbols.DOORS[Gap.BROKEN_DOOR], "a door, broken down", Gap.BROKEN_DOOR in ways),
        (symbols.DOORS[Gap.FALSE_DOOR], "a false door", Gap.FALSE_DOOR in ways),
        (symbols.SECRET_DOOR, "a secret door", Gap.SECRET_DOOR in ways),
        (symbols.STAIRS, "stairs, narrowing as they go down", AreaKind.STAIRS in kinds),
        (symbols.RUBBLE, "a cave-in", Gap.CAVE_IN in ways),
        (symbols.FOUNTAIN, "a healing fountain", rebuilt.fountains),
        (symbols.SPECIAL, listed(sorted(set(rebuilt.features.values()))), rebuilt.features),
        (symbols.GRATE, "a grate", Gap.GRATE in ways),
        (pen.path("M-8 0H8", symbols.PENCIL, 1.2), "known only in outline", rebuilt.outlines),
        *((terrain_of({0: kind}, 0), str(kind), kind in terrain) for kind in Terrain),
    )
    return [(sign, meaning) for sign, meaning, present in entries if present]
