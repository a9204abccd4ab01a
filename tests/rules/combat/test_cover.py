"""Cover against shots, and shooters who know it."""

import pytest
from attrs import evolve

from skirmish.model.decisions import Verb
from skirmish.model.dungeon import Terrain
from skirmish.rules.combat.orders import obey
from skirmish.rules.combat.shooting import resistance
from skirmish.rules.table import grid_for
from tests.scenes import at, figure, scene_from

HALL = """
    ############
    #..........#
    #.A.....s..#
    #........t.#
    ############
"""
ARCHER = figure(3, weapons=["bow"])


def furnished(terrain, x, y, dice=(), cover=2, **cast):
    scene = scene_from(HALL, dice, rules={"shooting": {"cover_dice": cover}}, **cast)
    areas = scene.state.dungeon.areas
    areas[0] = evolve(areas[0], terrain=((at(x, y), terrain),))
    scene.table.grid = grid_for(scene.state, scene.table.rules)
    return scene


@pytest.mark.parametrize(
    ("terrain", "x", "y", "means", "cover", "dice"),
    [
        (Terrain.FURNITURE, 8, 2, "shot", 2, 5),
        (Terrain.PILLAR, 7, 1, "shot", 2, 5),
        (Terrain.PILLAR, 9, 2, "shot", 2, 3),
        (Terrain.PILLAR, 6, 1, "shot", 2, 3),
        (Terrain.WATER, 7, 2, "shot", 2, 3),
        (Terrain.RUBBLE, 7, 2, "spell", 2, 3),
        (Terrain.RUBBLE, 7, 2, "shot", 0, 3),
    ],
)
def test_only_what_is_close_and_toward_the_shooter_is_cover(terrain, x, y, means, cover, dice):
    scene = furnished(terrain, x, y, "6 " * dice, cover)
    roll = resistance(scene.table, "shooting", scene["s"], scene["A"], means, shield=False)
    assert len(roll.dice) == dice


def test_a_shooter_passes_over_the_nearest_enemy_for_one_in_the_open():
    scene = furnished(Terrain.FURNITURE, 7, 1, "6 6 6 v 6 6 6", A=ARCHER)
    obey(scene.table, scene.party, [scene["A"]], Verb.ATTACK)
    assert scene.one("shot").target == "t"


@pytest.mark.parametrize(("enemy", "spot"), [(ARCHER, (3, 2)), (figure(3), (2, 2))])
def test_a_shooter_steps_into_cover_only_if_the_enemy_can_shoot(enemy, spot):
    scene = furnished(Terrain.PILLAR, 4, 1, "6 6 6 v 6 6 6", A=ARCHER, s=enemy)
    obey(scene.table, scene.party, [scene["A"]], Verb.ATTACK)
    assert scene.spot("A") == spot
