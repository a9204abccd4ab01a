import pytest

from skirmish.dice.roller import Roller
from skirmish.dice.stream import Stream
from skirmish.dungeon.generators.lair import Lair
from skirmish.dungeon.geometry.grid import Grid
from skirmish.dungeon.geometry.paths import field_from
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.dungeon import DoorState, Dungeon, level_of, xy
from tests.scenes import STANDARD_RULES, at, scene_from, spot

NO_DOORS, ONE_DOOR = 1, 3


def size(area):
    """Squares across the page, and down it."""
    return tuple(len(set(axis)) for axis in zip(*map(xy, area.squares), strict=True))


def lair_of(scene):
    return Lair(scene.table.grid, scene.table.rules, scene.table.layout)


def entrance(dice):
    grid = Grid(Dungeon())
    area = Lair(grid, STANDARD_RULES, scene_from("#A#", dice).table.layout).entrance()
    return area, [(link.kind, str(link.heading)) for link in grid.dungeon.links[1:]]


def beyond(dice, drawing="#A+", **page):
    scene = scene_from(drawing, dice, rules={"lair": page})
    door = scene.state.dungeon.links[1]
    return lair_of(scene).explore(door), door


@pytest.mark.parametrize(
    ("dice", "kind", "level", "squares"),
    [
        (f"2; 3 4; 4; {ONE_DOOR}", "passage", 1, (2, 7)),
        (f"3; 6 6; 5; {ONE_DOOR}", "passage", 1, (4, 12)),
        (f"4; 2; {NO_DOORS}", "chamber", 1, (4, 6)),
        (f"5; 3; {NO_DOORS}", "chamber", 1, (4, 8)),
        (f"5; 5; {NO_DOORS}", "chamber", 1, (6, 8)),
        (f"6; 1 2; 1; {ONE_DOOR}", "stairs", 2, (2, 3)),
    ],
)
def test_the_entrance(dice, kind, level, squares):
    area, _ = entrance(dice)
    assert (area.kind, area.level, size(area)) == (kind, level, squares)


@pytest.mark.parametrize(
    ("dice", "ways"),
    [
        ("1, 1", [("opening", "west")]),
        ("1, 2", [("opening", "east")]),
        ("2", [("opening", "west"), ("opening", "east")]),
        ("4", [("door", "north")]),
        ("5", [("door", "west"), ("door", "north"), ("door", "east")]),
        ("6", [("opening", "north")]),
    ],
)
def test_what_a_passage_ends_in(dice, ways):
    assert entrance(f"1; 3 3; 1; {dice}")[1] == ways


def test_a_chambers_doors_are_in_different_walls():
    _, ways = entrance("4; 1; three doors 6; 1 1, 1 1, 1")
    assert ways == [("door", "west"), ("door", "north"), ("door", "east")]


@pytest.mark.parametrize("special", [1, 2, 3])
def test_stairs_from_the_top_level_go_down_to_the_same_place(special):
    found, door = beyond(f"1; {special}; 2 2; 1; {ONE_DOOR}")
    assert (found.area.kind, found.area.level) == ("stairs", 2)
    assert door.edges == ((at(1, 0), at(2, 0, level=2)),)


def test_stairs_up_from_a_lower_level_go_up():
    grid = Grid(Dungeon())
    dice = f"6; 2 2; 1; {ONE_DOOR}; special 1, 3; 2 2; 1; {ONE_DOOR}"
    lair = Lair(grid, STANDARD_RULES, scene_from("#A#", dice).table.layout)
    assert (lair.entrance().level, lair.explore(grid.dungeon.links[1]).area.level) == (2, 1)


def test_a_fountain_stands_in_a_chamber():
    found, _ = beyond(f"1; 6; 1; {NO_DOORS}")
    assert (found.area.kind, found.fountain) == ("chamber", True)


def test_a_passage_that_would_leave_the_page_turns():
    found, _ = beyond(f"2; 4 4; 1; {ONE_DOOR}", page_width=18)
    assert size(found.area) == (2, 8)


def test_a_passage_that_cannot_turn_is_cut_short():
    found, _ = beyond(f"2; 6 6; 1; {ONE_DOOR}", "##....\n#A+###\n######\n##....", page_width=20)
    assert size(found.area) == (6, 2)


def test_where_nothing_fits_there_is_a_cave_in():
    found, door = beyond("chamber 4; 1", "##A+", page_width=16)
    assert (found.area, door.kind, door.unexplored) == (None, "cave_in", False)


def test_a_secret_door_needs_room_unless_it_is_the_only_way_on():
    scene = scene_from(".....\n.###.\n.#A#.\n.###.\n.....", "each wall in turn 1 1 1; " * 2)
    cell = scene.state.dungeon.areas[1]
    assert lair_of(scene).secret_door(cell, must=False) is None
    door = lair_of(scene).secret_door(cell, must=True)
    assert (door.leads_to, spot(door.edges[0][0])) == ("stairs", (2, 2))


def test_an_area_with_no_wall_left_has_the_only_way_on_found_in_another():
    scene = scene_from("#+###\n<A'..\n#+###", "each wall in turn 1 1 1")
    door = lair_of(scene).secret_door(scene.state.dungeon.areas[0], must=True)
    assert (door.a, door.unexplored) == (2, True)


def grown(rules, seed, areas):
    grid = Grid(Dungeon())
    dice, dungeon = Roller(Stream(seed)), grid.dungeon
    Lair(grid, rules, dice).entrance()
    while len(dungeon.areas) < areas:
        way = next((link for link in dungeon.links if link.unexplored), None)
        way = way or Lair(grid, rules, dice).secret_door(dungeon.areas[-1], must=True)
        way.door = DoorState.OPEN
        Lair(grid, rules, dice).explore(way)
    return grid


@pytest.mark.parametrize("w", [1, 2, 3, 4])
@pytest.mark.parametrize("page", [(16, 16), (38, 51), (17, 500), (500, 16)])
def test_a_lair_stays_on_its_page_never_overlaps_and_is_all_joined_up(w, page):
    rules = rules_from({"lair": {"w": w, "page_width": page[0], "page_height": page[1]}})
    for seed in range(3):
        grid = grown(rules, seed, areas=25)
        squares = [square for area in grid.dungeon.areas for square in area.squares]
        assert len(squares) == len(set(squares))
        assert all(x < page[0] and y < page[1] for x, y in map(xy, squares))
        assert min(map(level_of, squares)) >= 1
        walked = field_from(grid, grid.board.bits[squares[0]], stairs=True)[-1]
        assert set(grid.board.squares(walked)) == set(squares)
        for link in grid.dungeon.links:
            for near, far in link.edges:
                assert grid.area_at[near].id == link.a
                assert link.b is None or grid.area_at[far].id == link.b
                assert len(link.edges) == 1 or "door" not in link.kind
