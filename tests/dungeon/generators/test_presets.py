"""What makes each preset its own."""

from collections import Counter

import pytest

from skirmish.dice.roller import Roller
from skirmish.dice.source import Script
from skirmish.dice.stream import Stream
from skirmish.dungeon.generators.draft import Draft, bounds, rectangle
from skirmish.dungeon.generators.flaws import flaws
from skirmish.dungeon.generators.measuring import Measures, mean_survey, survey
from skirmish.dungeon.generators.room_graph import End, RoomExit, lay_sketch, sketch
from skirmish.dungeon.generators.tiles import roll_tiles
from skirmish.formats.dungeons.presets import PRESETS, load_preset
from skirmish.model.dungeon import LEVEL, ROW, AreaKind, Heading, LinkKind, Terrain, xy
from skirmish.model.plan import Role
from skirmish.model.presets import Tile
from tests.plans import chambers, plan_of, plans_of

JOINS, CAVES_IN = 1, 100
WORKED_EXAMPLE = [
    *(3, 4),  # Seven rooms.
    2,  # Room 1.
    6,  # Room 2.
    1,  # Room 3.
    *(6, JOINS, CAVES_IN),  # Room 6.
    *(1, CAVES_IN) * 3,  # Rooms 7, 4 and 5, with none left to place.
]


def links(name, kind):
    return [(plan, link) for plan in plans_of(name) for link in plan.links if link.kind is kind]


def sizes(name):
    areas = (area for plan in plans_of(name) for area in chambers(plan))
    return {tuple(sorted(bounds(area.squares)[1:])) for area in areas}


def test_the_quick_generators_worked_example():
    script = Script(WORKED_EXAMPLE)
    ways = sketch(Roller(script), load_preset("quick"))
    assert script.used == len(WORKED_EXAMPLE)
    assert list(ways) == [1, 2, 3, 6, 7, 4, 5]
    assert ways[1] == [RoomExit(End.NEW_ROOM, 2)]
    assert ways[2] == [
        RoomExit(End.NEW_ROOM, 3),
        RoomExit(End.NEW_ROOM, 4),
        RoomExit(End.NEW_ROOM, 5),
    ]
    assert ways[3] == [RoomExit(End.NEW_ROOM, 6, secret=True)]
    assert ways[6] == [RoomExit(End.NEW_ROOM, 7), RoomExit(End.DRAWN_ROOM), RoomExit(End.CAVE_IN)]


@pytest.mark.parametrize("seed", range(10))
def test_the_worked_example_is_laid_on_the_grid_as_rolled(seed):
    draft = Draft(Roller(Stream(seed)), 2)
    lay_sketch(draft, sketch(Roller(Script(WORKED_EXAMPLE)), load_preset("quick")))
    plan = draft.finish()
    kinds = Counter(link.kind for link in plan.links)
    assert list(flaws(plan)) == []
    assert (survey(plan).rooms, survey(plan).loops, kinds[LinkKind.SECRET_DOOR]) == (7, 1, 1)
    assert survey(plan).dead_ends == 4


def test_a_half_is_always_concealed_while_rooms_remain():
    script = Script([3, 1, 1, CAVES_IN, 1, JOINS])
    ways = sketch(Roller(script), load_preset("quick", ["rooms=4"]))
    assert ways == {
        1: [RoomExit(End.NEW_ROOM, 2), RoomExit(End.NEW_ROOM, 3, secret=True)],
        2: [RoomExit(End.NEW_ROOM, 4, secret=True)],
        4: [RoomExit(End.CAVE_IN)],
        3: [RoomExit(End.DRAWN_ROOM, secret=True)],
    }


def test_the_lair_grows_to_a_set_number_of_chambers():
    assert {len(chambers(plan)) for plan in plans_of("lair")} == {6}
    assert len(chambers(plan_of("lair", "chambers=30"))) == 30
    squares = [s for plan in plans_of("lair") for area in plan.areas for s in area.squares]
    assert all(x < 38 and y < 51 for x, y in map(xy, squares))


def test_halls_have_rooms_of_two_sizes_and_four_kinds():
    entries = [entry for plan in plans_of("halls") for entry in plan.key]
    assert sizes("halls") == {(6, 6), (6, 10)}
    assert {entry.role for entry in entries} == set(Role)
    assert all(Role.QUEST in [entry.role for entry in plan.key] for plan in plans_of("halls"))
    assert {entry.role for entry in entries if entry.sentry} == {Role.LAIR, Role.QUEST}
    assert any(entry.cache for entry in entries)
    assert any(entry.wandering for entry in entries)
    assert plan_of("halls").traits.walls_searched_once


def test_a_hazard_room_has_mould_a_chasm_or_a_grate():
    hazards = Counter()
    for plan in plans_of("halls"):
        grates = {link.a for link in plan.links if link.kind is LinkKind.GRATE}
        for area in chambers(plan):
            found = {plan.terrain.get(s) for s in area.squares} - {None, Terrain.RUBBLE}
            found |= {"grate"} if area.id in grates else set()
            assert len(found) == (plan.key[area.id].role is Role.HAZARD)
            hazards.update(found)
    assert set(hazards) == {Terrain.MOULD, Terrain.CHASM, "grate"}
    for plan, grate in links("halls", LinkKind.GRATE):
        assert plan.areas[grate.b].squares == tuple(s + LEVEL for s in plan.areas[grate.a].squares)


def test_the_halls_secret_doors_are_seen_from_one_side():
    doors = links("halls", LinkKind.SECRET_DOOR)
    assert doors
    assert all(door.seen_from in (door.a, door.b) for _, door in doors)


def test_bash_has_rubble_before_each_cave_in():
    falls = links("bash", LinkKind.CAVE_IN)
    assert falls
    assert all(plan.terrain[s] is Terrain.RUBBLE for plan, fall in falls for s, _ in fall.edges)


def test_arenas_are_huge_and_full_of_terrain_and_their_false_doors_are_trapped():
    assert min(sizes("arenas")) >= (12, 12)
    for plan in plans_of("arenas"):
        assert all(plan.terrain.keys() & set(area.squares) for area in chambers(plan))
    assert {door.trap_level for _, door in links("arenas", LinkKind.FALSE_DOOR)} == {4, 5}


def test_tiles_are_rolled_on_a_d6_and_rooms_merge_on_half():
    preset = load_preset("tiles", ["rows=2"])
    tiles, rooms = roll_tiles(Roller(Script([1, 2, 3, 4, 5, 6, 50, 51])), preset)
    assert list(tiles.values()) == [Tile.STRAIGHT, Tile.TURN, Tile.T_JUNCTION, *[Tile.ROOM] * 3]
    assert rooms == [[ROW, ROW + 1], [ROW + 2]]


def test_tiles_have_a_door_wherever_a_room_is_entered():
    for plan in plans_of("tiles"):
        assert max(bounds([s for area in plan.areas for s in area.squares])[1:]) <= 24
        for link in plan.links:
            if link.b is not None and link.kind is not LinkKind.SECRET_DOOR:
                ends = {plan.areas[link.a].kind, plan.areas[link.b].kind}
                assert (link.kind is LinkKind.DOOR) == (AreaKind.CHAMBER in ends)


def test_small_tiles_that_never_merge():
    plan = plan_of("tiles", "columns=2", "tile_size=6", "merge=0")
    assert {len(area.squares) for area in chambers(plan)} == {36}


def test_the_deck_has_four_great_cards_and_thirty_two_small():
    sides = Counter()
    for card in load_preset("deck").cards.values():
        sides[len(card.picture.split())] += card.count
    assert sides == {16: 4, 4: 32}
    for plan in plans_of("deck"):
        titles = {entry.title for entry in plan.key}
        assert titles >= {"Sunken temple", "The rift", "Barracks", "Hall of tombs"}
    widths = {a.width for a in plan_of("deck").areas if a.kind is AreaKind.PASSAGE}
    assert widths == {1, 2}


def test_a_deal_begins_with_a_room_so_that_corridors_cannot_end_it():
    plans = plans_of("deck", "cards.corner.count=200", "width=16", "height=16")
    assert all(chambers(plan) for plan in plans)


def test_two_boards_make_at_least_three_rooms():
    assert min(len(plan.areas) for plan in plans_of("boards", "boards=2")) == 3


def test_boards_are_all_room_and_begin_with_the_entrance_hall():
    counts = set()
    for plan in plans_of("boards"):
        assert chambers(plan) == list(plan.areas)
        assert plan.key[0].title == "Entrance hall"
        assert plan.traits.shape_known
        counts.add(-(-sum(len(area.squares) for area in plan.areas) // 81))
    assert counts == {2, 3, 4, 5, 6}
    assert len(plan_of("boards", "boards=6").areas) == 1 + 1 + 1 + 2 + 3 + 4


def test_a_mazes_dead_ends_can_be_left_or_removed():
    none, half, every = (survey(plan_of("maze", f"dead_ends_removed={n}")) for n in (0, 50, 100))
    assert none.dead_ends > half.dead_ends > every.dead_ends == 0


def test_a_twisty_maze_has_more_corners():
    def corners(plan):
        floor = {square for area in plan.areas for square in area.squares}
        return sum(s + h not in floor and s + h.right not in floor for s in floor for h in Heading)

    straight, twisty = (plan_of("maze", f"twistiness={n}", "room_share=0") for n in (0, 100))
    assert corners(twisty) > 2 * corners(straight)


def test_caves_are_ragged_and_have_no_doors():
    for plan in plans_of("caves"):
        assert {link.kind for link in plan.links} == {LinkKind.ENTRANCE, LinkKind.OPENING}
        assert all(len(link.edges) >= 2 for link in plan.links)
        for area in chambers(plan):
            assert len(area.squares) < len(rectangle(*bounds(area.squares)))


@pytest.mark.parametrize("name", ["halls", "bash", "arenas", "tiles", "quick", "maze"])
def test_a_party_can_walk_every_passage_two_abreast(name):
    for area in (area for plan in plans_of(name) for area in plan.areas):
        floor = set(area.squares)
        blocks = (rectangle(square, 2, 2) for square in floor)
        assert {s for block in blocks if floor.issuperset(block) for s in block} == floor


def test_the_presets_lead_where_they_should():
    means = {name: mean_survey(plans_of(name)) for name in PRESETS}

    def ranked(figure):
        return sorted(means, key=lambda name: -getattr(means[name], figure))

    assert ranked("room_size")[0] == "arenas"
    assert set(ranked("corridor_share")[:2]) == {"maze", "halls"}
    assert set(ranked("rooms")[:2]) == {"bash", "deck"}
    assert ranked("corridor_share")[-1] == "boards"


def test_a_survey_of_a_plan_that_is_known():
    tiles = 'tile={dice="1", rows=[{roll="1", result="room"}]}'
    plan = plan_of("tiles", "columns=2", "rows=2", "merge=0", tiles)
    assert survey(plan) == Measures(4, 64, corridor_share=0, loops=1, dead_ends=0, levels=1)
