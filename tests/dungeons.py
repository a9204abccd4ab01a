"""Scenes in a dungeon that is laid out beforehand.

    plan = plan_from('''
        000111
        000111
    ''', door(0, 1), key={1: Entry(gold=50)})

A digit is a square of that chamber, and the entrance is in the west wall of chamber 0. A link is
in the first square of wall that its two areas share.
"""

from skirmish.engine.turns import play_step
from skirmish.formats.rules.rulebook import amend
from skirmish.model.dungeon import Area, AreaKind, DoorState, Heading, Link, LinkKind
from skirmish.model.plan import Contents, KeyEntry, Plan
from skirmish.model.profile import Roster
from skirmish.model.setup import Scenario, Setup
from skirmish.model.state import State
from tests.scenes import STANDARD_RULES, Scene, army_of, at, figure, marks_of, staged

GOBLIN = figure(3, name="Goblin", cv=1)
EMPTY = KeyEntry(contents=Contents.EMPTY)


def door(a, b, state=DoorState.UNLOCKED, kind=LinkKind.DOOR, **rest):
    """`b` is an area; or a heading, for a link that leads nowhere."""
    return a, b, {"kind": kind, "door": state, **rest}


def opening(a, b):
    return door(a, b, DoorState.OPEN, LinkKind.OPENING)


def secret(a, b, **rest):
    return door(a, b, kind=LinkKind.SECRET_DOOR, **rest)


def held_by(*monsters, **rest):
    return KeyEntry(contents=Contents.MONSTER, monsters=monsters, **rest)


def plan_from(drawing, *ways, key=None, terrain=None, **rest):
    """With a `key`, even of nothing, it is stocked. `terrain` is by column and row."""
    area_at = {square: int(mark) for square, mark in marks_of(drawing).items() if mark.isdigit()}
    floors = [tuple(s for s in area_at if area_at[s] == n) for n in sorted({*area_at.values()})]
    areas = tuple(Area(n, AreaKind.CHAMBER, n + 1, 1, floor, 3) for n, floor in enumerate(floors))
    links = []
    for a, b, facts in (door(0, Heading.WEST, DoorState.OPEN, LinkKind.ENTRANCE), *ways):
        beyond, headings = (None, [b]) if isinstance(b, Heading) else (b, Heading)
        near, way = next(
            (s, h) for s in floors[a] for h in headings if area_at.get(s + h) == beyond
        )
        edges = ((near, near + way),)
        links.append(Link(id=len(links), a=a, heading=way, edges=edges, b=beyond, **facts))
    if key is not None:
        rest["key"] = tuple(key.get(area.id, EMPTY) for area in areas)
    terrain = {at(*place): kind for place, kind in (terrain or {}).items()}
    return Plan(areas=areas, links=tuple(links), terrain=terrain, **rest)


def setup_in(plan, heroes=None, rules=None):
    party = Roster("Test party", heroes or (figure(4, name="A", cv=4),))
    rulebook = amend(STANDARD_RULES, rules) if rules else STANDARD_RULES
    return Setup(Scenario("test", "a test"), rulebook, party, (army_of(GOBLIN),), plan=plan)


def scene_in(plan, dice=(), heroes=None, rules=None):
    """The party has walked in, with these dice."""
    scene = Scene(setup_in(plan, heroes, rules), State(0), dice, ())
    staged.append(scene)
    play_step(scene.table)
    scene.play_turn()
    return scene


def take_turn(scene, *answers, dice=()):
    scene.script(dice, answers)
    scene.play_turn()


def walk(scene, way, dice=()):
    """Open a door, and then go through it."""
    take_turn(scene, f"way:{way}")
    take_turn(scene, dice=dice)
