"""The ways that a fight ends."""

from skirmish.model.results import Status
from skirmish.rules.combat.fights import ambush, check_for_the_end, may_withdraw, withdraw
from skirmish.rules.exploring.turn import explore
from skirmish.rules.figures.mustering import enlist, new_band
from skirmish.rules.figures.wounds import set_status
from tests.scenes import at, figure, scene_from

NO_LOOT, NO_TRAP = 1, 1


def fall(scene, figures, status=Status.OUT):
    for who in figures:
        set_status(scene.table, "melee", scene[who], status)


def test_the_winners_tend_their_fallen_loot_the_chamber_and_walk_in():
    scene = scene_from("#AB'.s#", f"recovery 1 1; {NO_LOOT}; {NO_TRAP}")
    scene.band.has_loot = scene["A"].blooded = True
    fall(scene, "Bs")
    check_for_the_end(scene.table, scene.fight, "party")
    assert (scene.results("fight_ended"), scene.party.area) == (["won"], 1)
    assert scene.statuses(scene.party) == ["ready", "ready"]
    assert (scene.table.standing, scene["A"].blooded) == ({}, False)
    assert scene.one("looted").area == 1


def test_putting_the_main_body_to_flight_meets_the_objective():
    scene = scene_from("#A.st#", "crisis 6 6")
    scene.band.main_body = True
    fall(scene, "s")
    check_for_the_end(scene.table, scene.fight, "party")
    assert scene.state.objective_met


def test_when_the_last_hero_falls_the_fallen_die():
    scene = scene_from("#AB.s#")
    fall(scene, "AB")
    check_for_the_end(scene.table, scene.fight, "enemy")
    assert (scene.results("fight_ended"), scene.statuses(scene.party)) == (["lost"], ["dead"] * 2)


def test_heroes_who_flee_survive_and_leave_the_fallen():
    scene = scene_from("#AB.s#", "crisis 6 6")
    fall(scene, "B")
    check_for_the_end(scene.table, scene.fight, "enemy")
    assert scene.results("fight_ended") == ["routed"]
    assert scene.statuses(scene.party) == ["fled", "dead"]


def test_a_hero_who_fled_an_earlier_fight_does_not_make_this_one_a_rout():
    scene = scene_from("#A.s#")
    scene.mark(Status.FLED, enlist(scene.table, scene.party, "Coward", figure()).id)
    fall(scene, "A")
    check_for_the_end(scene.table, scene.fight, "enemy")
    assert scene.results("fight_ended") == ["lost"]


def test_those_in_contact_fight_a_round_that_they_cannot_win():
    scene = scene_from("<.'sA.Bt#", "1 1 1 1 v 6 6 6; 6 6 6 6 v 1 6 6")
    withdraw(scene.table, scene.fight)
    assert [melee.opponents[0].result for melee in scene.all("melee")] == ["even", "loses_pushed"]
    assert (scene.results("fight_ended"), scene.party.area) == (["withdrew"], 2)


def test_each_ready_figure_carries_one_friend_stars_first():
    scene = scene_from("#ABC'.s#", "recovery 1 1", C=figure(star=True))
    fall(scene, "BC")
    withdraw(scene.table, scene.fight)
    assert scene.statuses(scene.party) == ["ready", "dead", "ready"]


def test_the_enemy_keep_their_chamber_and_are_there_when_the_party_returns():
    scene = scene_from("#A'.s#", answers=["way:2"])
    withdraw(scene.table, scene.fight)
    assert (scene.party.area, scene.state.objective_lost) == (0, False)
    explore(scene.table)
    explore(scene.table)
    assert scene.fight.groups == ["party", "band-1"]


def test_withdrawing_from_the_main_body_lets_the_big_bad_escape():
    scene = scene_from("#A'.st#")
    scene.band.main_body = scene["t"].big_bad = True
    withdraw(scene.table, scene.fight)
    assert (scene.state.objective_lost, scene.statuses(scene.band)) == (True, ["ready", "fled"])


def test_there_is_no_withdrawing_into_other_enemies():
    scene = scene_from("<.'A.s#")
    assert may_withdraw(scene.table, scene.fight)
    behind = new_band(scene.table)
    behind.area = 2
    enlist(scene.table, behind, "Rat", figure())
    assert not may_withdraw(scene.table, scene.fight)


def test_loot_passes_to_the_wanderers_who_are_left_holding_the_chamber():
    scene = scene_from("#A'.s#")
    wanderers = new_band(scene.table)
    enlist(scene.table, wanderers, "Rat", figure())
    ambush(scene.table, wanderers, at(3, 0))
    scene.band.has_loot = True
    fall(scene, "s")
    withdraw(scene.table, scene.fight)
    assert wanderers.has_loot
