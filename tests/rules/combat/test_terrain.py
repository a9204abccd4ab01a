import pytest

from skirmish.dungeon.geometry.paths import closest_stop, depth, field_from, path_to, reach_from
from skirmish.model.dungeon import Terrain
from skirmish.render.maps.crawl_svg import svg_map
from skirmish.render.maps.fight_text import fight_map
from skirmish.render.rebuilt_state import rebuild
from skirmish.rules.combat.movement import place
from tests.dungeons import GOBLIN, held_by, opening, plan_from, scene_in, take_turn
from tests.scenes import at, spot

HALL = "0000000111\n" * 3


def scene_with(terrain, foes=1, **rest):
    key = {1: held_by(*[GOBLIN] * foes)}
    return scene_in(plan_from(HALL, opening(0, 1), key=key, terrain=terrain), **rest)


@pytest.mark.parametrize("kind", Terrain)
def test_what_blocks_steps_and_sight(kind):
    grid = scene_with({(1, 1): kind}).table.grid
    assert (at(1, 1) not in grid.board.steps(at(0, 1))) == (
        kind in ("pillar", "statue", "chasm", "tree")
    )
    assert (not grid.board.sees(at(0, 1), at(2, 1))) == (kind in ("pillar", "statue", "tree"))
    assert grid.board.sees(at(0, 0), at(2, 0))


def test_a_step_cannot_cut_a_pillars_corner():
    assert at(1, 0) not in scene_with({(1, 1): Terrain.PILLAR}).table.grid.board.steps(at(0, 1))


@pytest.mark.parametrize("kind", [Terrain.WATER, Terrain.RUBBLE, Terrain.FURNITURE])
@pytest.mark.parametrize(("move", "reach"), [(1, 1), (3, 1), (4, 2), (6, 4)])
def test_a_step_into_rough_ground_costs_two_inches_but_one_step_is_always_allowed(
    kind, move, reach
):
    grid = scene_with({(x, y): kind for x in (1, 2) for y in range(3)}).table.grid
    board, start = grid.board, grid.board.bits[at(0, 1)]
    within = reach_from(grid, start, move, board.floor)[-1]
    assert max(spot(square)[0] for square in board.squares(within)) == reach
    field = field_from(grid, board.bits[at(6, 1)], start)
    assert spot(closest_stop(grid, field, at(0, 1), move, 0, board.floor))[0] == reach


def test_a_figure_goes_round_a_pool_if_that_is_quicker():
    grid = scene_with({(x, 1): Terrain.WATER for x in range(1, 5)}).table.grid
    path = path_to(grid, at(0, 1), at(5, 1), grid.board.floor)
    assert [(x, y == 1) for x, y in map(spot, path)] == [(x, x in (0, 5)) for x in range(6)]


def test_the_cost_of_rough_ground_is_a_house_rule():
    rules = {"terrain": {"hindering_inches": 3}}
    grid = scene_with({(1, 1): Terrain.WATER}, rules=rules).table.grid
    reach = reach_from(grid, grid.board.bits[at(0, 1)], 6, grid.board.floor)
    assert depth(reach, grid.board.bits[at(1, 1)]) == 3


def test_nobody_is_placed_on_a_pillar_a_chasm_or_mould():
    terrain = {(9, 0): Terrain.PILLAR, (9, 1): Terrain.MOULD, (9, 2): Terrain.CHASM}
    scene = scene_with(terrain | {(3, 1): Terrain.STATUE}, foes=3)
    assert spot(scene.party.square) != (3, 1)
    take_turn(scene, "way:1")
    assert sorted(spot(f.square) for f in scene.band.figures) == [(8, 0), (8, 1), (8, 2)]


@pytest.mark.parametrize(("dice", "rep"), [("1 6", 4), ("6 6", 3)])
def test_mould_harms_whoever_ends_an_activation_in_it(dice, rep):
    scene = scene_with({(2, 2): Terrain.MOULD})
    take_turn(scene, "way:1")
    place(scene.table, "placing", scene["a"], at(2, 2))
    scene.script(dice, ["stand"])
    scene.activate(scene.party)
    assert scene["a"].rep == rep


def test_terrain_is_on_the_maps_and_in_their_keys():
    scene = scene_with({(8, 1): Terrain.PILLAR, (8, 2): Terrain.WATER})
    take_turn(scene, "way:1")
    rebuilt = rebuild(scene.events)
    *picture, key = fight_map(rebuilt).plain.splitlines()
    assert key == "O pillar  ~ water"
    assert "O" in "".join(picture) and "~~" in "".join(picture)
    assert ">pillar<" in svg_map(rebuilt) and ">mould<" not in svg_map(rebuilt)
