"""Exploring a plan: doors, loops, searches, and never being locked out."""

from attrs import evolve

from skirmish.model.dungeon import LEVEL, DoorState, Heading, Link, LinkKind
from skirmish.model.plan import KeyEntry, Role, Traits
from skirmish.model.results import Force, Outcome
from skirmish.starting import resolve
from tests.dungeons import (
    EMPTY,
    GOBLIN,
    door,
    held_by,
    opening,
    plan_from,
    scene_in,
    secret,
    setup_in,
    take_turn,
    walk,
)
from tests.scenes import at, figure

ROW_OF_THREE = "000111222\n" * 3
RING = "000111\n" * 3 + "222222\n" * 3
FAR_FOE = {2: held_by(GOBLIN)}


def ways(scene):
    return [(link.kind, link.a, link.b) for link in scene.state.dungeon.links[1:]]


def test_the_map_has_only_what_has_been_seen():
    false = door(0, Heading.NORTH, kind=LinkKind.FALSE_DOOR, trap_level=2)
    plan = plan_from(RING, door(0, 1, DoorState.LOCKED), secret(0, 2), false, key=FAR_FOE)
    scene = scene_in(plan)
    assert len(scene.state.dungeon.areas) == len(scene.state.groups) == 1
    looks = [(w.kind, w.door, w.b, w.trap_level) for w in scene.state.dungeon.links[1:]]
    assert looks == [(LinkKind.DOOR, DoorState.UNTRIED, None, 0)] * 2


def test_a_door_is_locked_if_the_plan_says_so_and_rolled_for_if_it_does_not_say():
    plan = plan_from(RING, door(0, 1, DoorState.LOCKED), door(0, 2, DoorState.UNTRIED), key=FAR_FOE)
    scene = scene_in(plan)
    take_turn(scene, "way:1", "stop")
    take_turn(scene, "way:2", "stop", dice="6")
    assert [link.door for link in scene.state.dungeon.links[1:]] == [DoorState.LOCKED] * 2


def test_a_false_door_springs_its_own_trap():
    false = door(0, Heading.NORTH, kind=LinkKind.FALSE_DOOR, trap_level=2)
    scene = scene_in(plan_from(RING, false, door(0, 1), door(1, 2), key=FAR_FOE))
    take_turn(scene, "way:1", dice="1 1 1 1 v 6 6")
    assert scene.state.dungeon.links[1].kind is LinkKind.FALSE_DOOR
    assert scene.one("trap").level == 2


def test_an_opening_that_closes_a_loop_can_be_walked_at_once():
    drawing = "000111333\n" * 3 + "222222333\n" * 3
    ring = (opening(0, 1), opening(0, 2), opening(1, 2), door(2, 3))
    scene = scene_in(plan_from(drawing, *ring, key={3: held_by(GOBLIN)}))
    take_turn(scene, "way:1")
    take_turn(scene, "way:3")
    assert [(a, b) for _, a, b in ways(scene)] == [(0, 1), (0, 2), (1, 2), (2, None)]
    assert at(0, 2) in scene.table.grid.board.steps(at(0, 3))


def test_a_shut_door_between_known_areas_is_a_short_cut_with_its_own_lock():
    drawing = "000111333\n" * 3 + "222222333\n" * 3
    ring = (opening(0, 1), door(0, 2, DoorState.LOCKED), opening(1, 2), door(2, 3))
    scene = scene_in(plan_from(drawing, *ring, key={3: held_by(GOBLIN)}))
    take_turn(scene, "way:1")
    take_turn(scene, "way:3")
    assert at(0, 2) not in scene.table.grid.board.steps(at(0, 3))
    take_turn(scene, "open:2", "pick", dice="1 1")
    assert "way:2" not in scene.offered(-2)
    assert at(0, 2) in scene.table.grid.board.steps(at(0, 3))
    take_turn(scene, "leave")
    assert scene.party.area == 0


def test_a_one_sided_secret_door_is_plain_only_from_behind():
    plan = plan_from(ROW_OF_THREE, secret(0, 1, seen_from=1), secret(1, 2), key=FAR_FOE)
    assert ways(scene_in(plan)) == []
    plan = plan_from(ROW_OF_THREE, secret(1, 0, seen_from=0), secret(1, 2), key=FAR_FOE)
    assert ways(scene_in(plan)) == [(LinkKind.SECRET_DOOR, 0, None)]


def test_a_search_finds_only_the_doors_that_are_there():
    scene = scene_in(plan_from(ROW_OF_THREE, opening(0, 1), secret(1, 2), key=FAR_FOE))
    take_turn(scene, "search", dice="1 1")
    take_turn(scene, "way:1")
    take_turn(scene, "search", dice="1 1")
    assert [search.link for search in scene.all("searched")] == [None, 2]


def test_each_wall_is_searched_once():
    traits = Traits(walls_searched_once=True)
    scene = scene_in(plan_from(RING, secret(0, 1), door(0, 2), key=FAR_FOE, traits=traits))
    take_turn(scene, "search:north", dice="1 1")
    take_turn(scene, "search:east", dice="1 1")
    assert [o for o in scene.offered() if "search" in o] == [
        f"search:{wall}" for wall in ("east", "south", "west")
    ]
    assert [search.link for search in scene.all("searched")] == [None, 2]


def test_with_no_way_on_a_second_search_shows_the_nearest_secret_door_wherever_it_is():
    scene = scene_in(plan_from(RING, opening(0, 1), secret(0, 2), key=FAR_FOE))
    take_turn(scene, "way:1")
    take_turn(scene, "search", dice="1 1")
    take_turn(scene, "search")
    assert ways(scene)[-1] == (LinkKind.SECRET_DOOR, 0, None)


def test_a_grate_is_lifted_and_leads_a_level_down():
    plan = plan_from(ROW_OF_THREE, door(0, 1), door(1, 2), key=FAR_FOE)
    floor = tuple(square + LEVEL for square in plan.areas[0].squares)
    cellar = evolve(plan.areas[0], id=3, number=4, level=2, squares=floor)
    edges = ((at(1, 1), at(1, 1, level=2)),)
    grate = Link(3, LinkKind.GRATE, 0, Heading.SOUTH, edges, 3, DoorState.UNLOCKED)
    parts = {"areas": (*plan.areas, cellar), "links": (*plan.links, grate)}
    scene = scene_in(evolve(plan, **parts, key=(*plan.key, EMPTY)))
    walk(scene, 2)
    assert scene.party.square == at(1, 1, level=2)


def test_the_party_leaves_by_the_nearest_entrance():
    back_door = door(1, Heading.NORTH, DoorState.OPEN, LinkKind.ENTRANCE)
    scene = scene_in(plan_from(ROW_OF_THREE, opening(0, 1), back_door, door(1, 2), key=FAR_FOE))
    take_turn(scene, "way:1")
    take_turn(scene, "leave")
    assert scene.state.outcome is Outcome.WITHDREW


def test_where_the_shape_is_known_it_is_shown_at_the_start_and_no_more():
    plan = plan_from(RING, door(0, 1), door(1, 2), key=FAR_FOE, traits=Traits(shape_known=True))
    scene = scene_in(plan)
    assert scene.one("outlined").squares == tuple(area.squares for area in plan.areas)
    assert len(scene.state.dungeon.areas) == 1


NOBODY_HOME = "6 6, 6 6 6"
"""No sentries, and no PEF."""
MAIN_BODY = "1, 1 1 1 1, 1"
"""How many, four goblins, and no advantage."""


def test_unstocked_the_main_body_is_in_the_last_chamber_however_few_there_are():
    scene = scene_in(plan_from("000\n" * 3), f"{NOBODY_HOME} {MAIN_BODY}")
    assert scene.one("mustered").force is Force.MAIN_BODY


def test_unstocked_the_main_body_is_in_the_quest_room():
    plan = plan_from(ROW_OF_THREE, opening(0, 1), opening(1, 2))
    plan = evolve(plan, key=(KeyEntry(), KeyEntry(role=Role.QUEST), KeyEntry()))
    scene = scene_in(plan, f"{NOBODY_HOME}, no trap 1")
    take_turn(scene, "way:1", dice=f"{NOBODY_HOME} {MAIN_BODY}")
    assert scene.one("mustered").force is Force.MAIN_BODY


def test_secret_doors_alone_never_lock_the_party_out():
    giants = tuple(figure(7, name=f"Giant {n}", ac=8, hardiness=6, cv=1) for n in range(3))
    for key in (None, {}, FAR_FOE):
        for traits in (Traits(), Traits(walls_searched_once=True)):
            plan = plan_from(RING, secret(0, 1), secret(0, 2), key=key, traits=traits)
            outcomes = {resolve(setup_in(plan, giants), seed).outcome for seed in range(4)}
            assert outcomes == {Outcome.SUCCESS}
