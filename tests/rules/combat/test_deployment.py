import pytest

from skirmish import load_setup, play_crawl
from skirmish.model.dungeon import distance
from skirmish.model.results import Status
from skirmish.rules.combat.fights import ambush, check_for_the_end, fight_for
from skirmish.rules.combat.movement import place
from skirmish.rules.figures.mustering import enlist
from skirmish.rules.figures.wounds import set_status
from tests.scenes import at, figure, scene_from, spot

CHAMBER = """
    #####....#
    #ABC'...s#
    #DE.#....#
"""


def fight_against(enemies, answers=()):
    scene = scene_from(CHAMBER, answers=answers, fighting=False)
    for n in range(2, enemies + 1):
        enlist(scene.table, scene.band, f"s{n}", figure(3, "undead"))
    scene.band.figures[-1].big_bad = True
    fight_for(scene.table, scene.band.area, scene.state.dungeon.links[2], [scene.band])
    return scene


def on_map(scene):
    return [enemy for enemy in scene.band.figures if enemy.square and enemy.status == "ready"]


def test_the_party_stands_outside_in_marching_order_two_abreast():
    scene = scene_from("#ABCDE'...\n#.....#..s\n#######...", fighting=False)
    fight_for(scene.table, 1, scene.state.dungeon.links[2], [scene.band])
    assert [scene.spot(hero) for hero in "ABCDE"] == [(6, 0), (5, 0), (5, 1), (4, 0), (4, 1)]


def test_those_with_no_room_outside_go_in():
    scene = scene_from("####...\n#AB'..s\n####...", fighting=False)
    for name in "CD":
        enlist(scene.table, scene.party, name, figure())
    fight_for(scene.table, 1, scene.state.dungeon.links[2], [scene.band])
    assert [spot(hero.square)[0] for hero in scene.party.figures] == [4, 3, 2, 1]


def test_enemies_fill_the_far_half_the_big_bad_first():
    scene = fight_against(9)
    assert sorted(spot(enemy.square)[0] for enemy in on_map(scene)) == [7, 7, 7, 8, 8, 8]
    assert scene.spot("s9") == (8, 1)


def test_reserves_fill_the_free_places_after_their_group_acts():
    scene = fight_against(9, answers=["stand"])
    set_status(scene.table, "melee", scene["s2"], Status.OUT)
    check_for_the_end(scene.table, scene.fight, "party")
    assert len(on_map(scene)) == 5
    scene.activate(scene.band)
    assert len(on_map(scene)) == 6


def test_reserves_wait_while_the_chamber_is_half_full():
    scene = fight_against(9, answers=["stand"])
    place(scene.table, "placing", scene["s9"], at(5, 0))
    scene.activate(scene.band)
    assert len(on_map(scene)) == 6


def test_reserves_come_at_once_if_none_of_the_group_is_on_the_map():
    scene = fight_against(9)
    for enemy in on_map(scene):
        set_status(scene.table, "melee", enemy, Status.DEAD)
    check_for_the_end(scene.table, scene.fight, "party")
    assert len(on_map(scene)) == 3


def party_of(count, drawing):
    scene = scene_from(drawing, fighting=False)
    for n in range(1, count):
        enlist(scene.table, scene.party, f"hero {n}", figure())
    return scene


@pytest.mark.parametrize("count", range(3, 13))
def test_a_party_with_no_room_outside_forms_ranks_inside(count):
    wall = "###" + "." * 12
    scene = party_of(count + 1, f"{wall}\n{wall}\n#A'{'.' * 11}s\n{wall}\n{wall}")
    fight_for(scene.table, scene.band.area, scene.state.dungeon.links[2], [scene.band])
    across = [spot(hero.square)[0] for hero in scene.party.figures]
    assert across == sorted(across, reverse=True)
    assert across.count(across[0]) <= 2


@pytest.mark.parametrize("seed", [314, *range(6)])
def test_at_the_entrance_the_first_two_stand_in_front_of_all_the_rest(seed):
    rules = {"entrance": {"rows": [{"roll": "1-6", "result": "chamber"}]}}
    rules["alertness"] = {"rows": [{"roll": "0+", "result": "sentries"}]}
    events = play_crawl(load_setup("classic", army="orcs", rules=rules), seed).events
    assert next(event.area for event in events if event.event == "fight_started") == 0
    order = [hero.id for hero in events[0].figures]
    placed = [event for event in events if event.event == "placed"][: len(order)]
    rows = [spot(event.square)[1] for event in placed]
    assert [event.figure for event in placed] == order
    assert rows == sorted(rows)
    assert rows[0] == rows[1] < rows[2] == rows[3] < rows[4]


@pytest.mark.parametrize("count", range(2, 14))
def test_an_ambushed_party_with_its_back_to_a_wall_keeps_its_order(count):
    scene = party_of(count, "###.....####\n#.'..A..'..s\n###.....####")
    ambush(scene.table, scene.band, at(11, 1))
    across = [spot(hero.square)[0] for hero in scene.party.figures]
    assert across == sorted(across, reverse=True)


@pytest.mark.parametrize("count", range(2, 13))
def test_a_party_that_fills_the_room_outside_stands_nearest_the_door_in_its_order(count):
    scene = party_of(count, "...####\n...####\nA..'..s\n...####\n...####")
    fight_for(scene.table, scene.band.area, scene.state.dungeon.links[2], [scene.band])
    _, before_the_door, *rest = (hero.square for hero in scene.party.figures)
    inches = [distance(square, before_the_door) for square in rest]
    assert inches == sorted(inches)
