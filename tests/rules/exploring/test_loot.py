import pytest
from attrs import evolve

from skirmish.rules.exploring.loot import loot
from tests.scenes import scene_from


@pytest.mark.parametrize(
    ("dice", "gold", "curio"),
    [
        ("2", 0, None),
        ("3; 1 2", 30, None),
        ("5; 6 6", 120, None),
        ("6; 1 2; 2; 3", 90, "a set of ivory dice"),
    ],
)
def test_a_chamber_on_the_first_level(dice, gold, curio):
    scene = scene_from("#A#", dice)
    loot(scene.table, 0, main_body=False)
    assert (scene.state.gold, scene.one("looted").curio) == (gold, curio)


def test_the_main_body_on_the_second_level_can_have_magic_that_works_at_once():
    scene = scene_from("#AB#", "6; 1 1; armour 3", ["give:B"])
    areas = scene.state.dungeon.areas
    areas[0] = evolve(areas[0], level=2)
    loot(scene.table, 0, main_body=True)
    assert scene.all("table_rolled")[0].total == 8
    assert [hero.ac for hero in scene.party.figures] == [2, 4]
