from skirmish.model.dungeon import Area, AreaKind, Heading, Link, LinkKind
from skirmish.model.state import Site, Wanderer
from skirmish.rules.combat.activation import roll_activation
from skirmish.rules.exploring.marching import walk_into
from skirmish.rules.exploring.wandering import wander
from tests.scenes import at, scene_from, spot

ROUND_A_CORNER = """
    #A..###########
    ###.###########
    ###...........#
"""
ONE_GOBLIN = "3 3; how many 1; 1"


def lurking(scene, x, y):
    scene.state.wanderers.append(Wanderer("D", at(x, y)))
    return scene


def spots(scene):
    return [spot(wanderer.square) for wanderer in scene.state.wanderers]


def test_activation_is_rolled_in_exploration_only_after_the_first_fight():
    scene = scene_from("#A'..'..#", "6 1", ["go 1"])
    scene.play_turn()
    assert scene.all("activation") == []
    scene.state.fights = 1
    scene.play_turn()
    assert scene.one("activation").groups == ()
    assert scene.party.area == 1, "a die over the leader's Rep does not halt exploring"


def test_doubles_put_a_pef_2d6_inches_away_on_foot():
    scene = scene_from(ROUND_A_CORNER, "3 4")
    wander(scene.table, doubles=True)
    assert spots(scene) == [(6, 2)]


def test_a_pef_appears_no_farther_than_the_map_goes_and_is_resolved_if_seen():
    scene = scene_from("#A..#", "6 6; pass 3 4")
    wander(scene.table, doubles=True)
    assert spot(scene.one("pef_moved").square) == (3, 0)
    assert (scene.results("pef_resolved"), spots(scene)) == (["false_alarm"], [])


def test_a_pef_moves_8_inches_a_turn_and_stops_when_it_is_seen():
    scene = lurking(scene_from(ROUND_A_CORNER), 13, 2)
    wander(scene.table, doubles=False)
    assert spots(scene) == [(5, 2)]
    scene.script(ONE_GOBLIN)
    wander(scene.table, doubles=False)
    assert scene.spot("goblin-1") == (3, 0)
    assert (scene.fight.opened, scene.band.has_loot, scene.state.wandering_bands) == (False, 0, 1)


def test_after_two_bands_doubles_bring_no_more():
    scene = scene_from(ROUND_A_CORNER)
    scene.state.wandering_bands = 2
    wander(scene.table, doubles=True)
    assert scene.events == []


def test_a_band_that_joins_a_fight_is_its_own_group_on_its_sides_die():
    scene = lurking(scene_from("#s.A...#", f"{ONE_GOBLIN}; activation 6 2"), 6, 0)
    wander(scene.table, doubles=False)
    roll_activation(scene.table)
    assert (scene.fight.to_act, scene.fight.opened) == (["band-1", "band-2"], True)
    assert scene.state.fights == 1


def test_a_pef_waits_while_the_party_is_on_a_landing_with_no_room_to_fight():
    scene = lurking(scene_from("#A..#"), 2, 0)
    head, foot = at(3, 0), at(4, 0, level=2)
    stairs = Link(1, LinkKind.DOOR, 0, Heading.EAST, ((head, foot),), b=1)
    scene.table.grid.add(Area(1, AreaKind.STAIRS, 1, 2, (foot,), 1))
    scene.table.grid.open(stairs)
    scene.state.dungeon.links.append(stairs)
    scene.state.sites.append(Site(visited=True))
    walk_into(scene.table, 1, stairs)
    wander(scene.table, doubles=False)
    assert scene.fight is None
    scene.script(ONE_GOBLIN)
    scene.state.wanderers[0].square = at(3, 0)
    walk_into(scene.table, 0, stairs)
    wander(scene.table, doubles=False)
    assert scene.fight.area == 0


def test_the_party_may_wait_only_while_something_may_come():
    def may_wait(fights, bands):
        scene = scene_from("#A'..#", "6 1" if fights else "", ["go 1"])
        scene.state.fights, scene.state.wandering_bands = fights, bands
        scene.play_turn()
        return "wait" in scene.offered()

    assert [may_wait(0, 0), may_wait(1, 0), may_wait(1, 2)] == [False, True, False]


def test_a_wait_lasts_until_a_band_comes():
    scene = scene_from("#A....#", f"6 1; 6 1; 2 2; 1 1; {ONE_GOBLIN}", ["wait"])
    scene.state.fights = 1
    while not scene.fight:
        scene.play_turn()
    assert [event.rule for event in scene.all("paused")] == ["wandering"] * 2
    assert scene.party.errand is None


def test_a_wait_in_which_nothing_comes_ends_after_twelve_turns():
    scene = scene_from("#A....#", "6 1; " * 12, ["wait"])
    scene.state.fights = 1
    for _ in range(12):
        assert (scene.party.errand is None) == (not scene.decisions)
        scene.play_turn()
    assert (scene.party.errand, scene.party.rested) == (None, 0)
