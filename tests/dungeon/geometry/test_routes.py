from skirmish.dungeon.geometry.grid import Floor
from skirmish.dungeon.geometry.routes import crossing_into, middle_of, routes_from
from skirmish.model.dungeon import DoorState, Heading
from tests.scenes import at, dungeon_from, spot

RING = """
    ..'..
    '###'
    ..'..
"""
"""Areas 0 to 3 at the corners and doorways 4 to 7, each in reading order."""


def test_a_route_is_a_turn_for_each_area():
    routes = routes_from(Floor(dungeon_from(RING)), 0)
    assert [routes.turns[area] for area in range(4)] == [0, 2, 2, 4]


def test_a_route_goes_round_enemies_if_it_can():
    ring = Floor(dungeon_from(RING))
    round_about = routes_from(ring, 0, held={4})
    assert (round_about.turns[1], round_about.contested, round_about.first[1].b) == (6, {4}, 5)
    assert 1 in routes_from(ring, 0, held={4, 5}).contested


def test_no_route_goes_through_a_shut_door():
    dungeon = dungeon_from("..'..")
    dungeon.links[2].door = DoorState.LOCKED
    assert routes_from(Floor(dungeon), 0).turns.keys() == {0, 2}


def test_a_link_is_crossed_either_way():
    door = dungeon_from("..'..").links[1]
    assert crossing_into(door, 2) == (Heading.EAST, (at(1, 0),), (at(2, 0),))
    assert crossing_into(door, 0) == (Heading.WEST, (at(2, 0),), (at(1, 0),))


def test_the_middle_of_an_area_is_on_its_floor():
    assert spot(middle_of(dungeon_from("...\n...\n...").areas[0])) == (1, 1)
    hollow = dungeon_from("...\n.#.\n...").areas[0]
    assert middle_of(hollow) in hollow.squares
