"""The Brass Dragons report, die for die, in the order that it was played."""

import pytest
from attrs import evolve

from skirmish.bots.enemy import Denizens
from skirmish.engine.view import View
from skirmish.formats.scenarios import load_setup
from skirmish.model.dungeon import DoorState
from skirmish.model.facts import Roll
from skirmish.model.results import Force, Wound
from skirmish.rules.combat.activation import roll_activation
from skirmish.rules.combat.melee import blow, fight_melee, fight_round
from skirmish.rules.combat.opening import open_fight
from skirmish.rules.combat.shooting import shoot
from skirmish.rules.exploring.challenges import search
from skirmish.rules.exploring.locks import try_door
from skirmish.rules.exploring.pefs import chamber_number, pefs_here, sentries
from skirmish.rules.exploring.traps import contest_trap, get_past_trap
from skirmish.rules.exploring.wandering import wander
from skirmish.rules.figures.mustering import how_many
from skirmish.rules.figures.wounds import wound
from tests.scenes import STANDARD_RULES, scene_from

_SETUP = load_setup("classic")
_DRAGONS = {profile.name: profile for profile in _SETUP.party.figures}

# As they were during the report; the roster has them as it left them.
ISPITAN = _DRAGONS["Ispitan"]
JOHANN = evolve(_DRAGONS["Johann"], hardiness=3)
GOTTFRIED = evolve(_DRAGONS["Gottfried"], rep=5)
SIR_CHARLES = evolve(_DRAGONS["Sir Charles Atain"], weapons=("sword",))
GERVAISE = evolve(_DRAGONS["Gervaise"], rep=4)
JEAN_PAUL = _DRAGONS["Jean-Paul"]
SKELETON = _SETUP.armies[0].table[7]

AT_A_DOOR = "#.JG+"
THREE_CHAMBERS = """
    #############
    #...#...#...#
    #JG.'...'...+
    #...#...#...#
    #############
"""
THREE_ON_ONE = """
    #.....#
    #..s..#
    #.Hs..#
    #..s..#
    #.....#
"""


def at_a_door(dice, answers=()):
    return scene_from(AT_A_DOOR, dice, answers, J=JOHANN, G=GOTTFRIED)


def in_chamber(number, dice):
    scene = scene_from("\n".join(["#..." * number, "#.G." + "#..." * (number - 1)] * 2), dice)
    scene.state.pefs = ["A", "B", "C"]
    return scene


def dazzled(scene):
    for skeleton in scene.band.figures:
        scene.give("dazzled", skeleton.id)
    return scene


def three_dazzled_against(hero, dice):
    scene = dazzled(scene_from(THREE_ON_ONE, dice, H=hero, s=SKELETON))
    fight_melee(scene.table, scene["H"], scene.band.figures)
    return scene, [opponent.result for opponent in scene.one("melee").opponents]


def scores(event, other):
    return event.roll.score, getattr(event, other).score


def test_turn_2_gottfried_picks_a_lock():
    scene = at_a_door("5; 1 3", ["pick"])
    door = scene.state.dungeon.links[1]
    try_door(scene.table, scene.party, door)
    assert scene.results("table_rolled") == ["locked"]
    assert (scene.one("tested").figure, scene.one("tested").roll) == ("G", Roll((1, 3), 5, 2))
    assert door.door is DoorState.OPEN


def test_turn_3_a_trap_stays_live():
    scene = at_a_door("1 2 3 5 against 1 2 2 5")
    assert contest_trap(scene.table, scene["J"], 4) == "unharmed"
    assert scores(scene.one("trap"), "trap_roll") == (3, 3)
    assert not scene.party.shaken


def test_turn_3_the_live_trap_springs_and_is_disarmed():
    scene = scene_from("#.G.#", "6; 1 2 2 4 5 against 2 2 4 5", G=GOTTFRIED)
    scene.state.sites[0].live_trap = 4
    get_past_trap(scene.table, 0, 4)
    assert scene.results("table_rolled") == ["random_explorer"]
    assert scores(scene.one("trap"), "trap_roll") == (5, 3)
    assert scene.results("trap") == ["disarmed"]
    assert scene.state.sites[0].live_trap is None


def test_turn_4_a_trap_strikes_and_its_shot_misses():
    scene = at_a_door("1 3 5 6 against 2 2 3 3 4; 3 4 4 6 6 against 1 2 3 6")
    assert contest_trap(scene.table, scene["J"], 5) == "struck"
    assert scores(scene.one("trap"), "trap_roll") == (2, 5)
    assert scores(scene.one("shot"), "target_roll") == (3, 3)
    assert scene.results("shot") == ["miss"]
    assert scene.state.sites[0].live_trap is None


def test_turn_5_no_sentries_in_the_first_chamber():
    scene = in_chamber(1, "3 6")
    assert sentries(scene.table) == 0
    assert scene.one("tested").roll == Roll((3, 6), 2, 0)


@pytest.mark.parametrize(("chamber", "dice"), [(1, "4 5 6"), (2, "3 3 6")])
def test_turns_5_and_6_no_pefs(chamber, dice):
    scene = in_chamber(chamber, dice)
    assert pefs_here(scene.table) == []
    assert [sought.number for sought in scene.all("pef_sought")] == [chamber] * 3
    assert scene.state.pefs == ["A", "B", "C"]


def test_turns_7_to_14_a_broken_door_makes_chamber_3_number_5():
    scene = scene_from(THREE_CHAMBERS, "4 5", J=JOHANN, G=GOTTFRIED)
    door = scene.state.dungeon.links[-1]
    door.door = DoorState.JAMMED
    try_door(scene.table, scene.party, door)
    assert door.door is DoorState.BROKEN
    assert (scene.state.chambers, chamber_number(scene.table)) == (3, 5)


def test_turn_15_a_search_springs_a_trap_that_is_disarmed():
    trap_level = 1
    scene = at_a_door(f"3 6; 1 4; {trap_level}; 1 2 3 3 4 against 4 5 5 6", ["retry"])
    search(scene.table, scene.party, 0)
    assert [test.roll for test in scene.all("tested")] == [Roll((3, 6), 3, 1), Roll((1, 4), 3, 1)]
    assert scene.results("tested") == ["undecided", "failure"]
    trap = scene.one("trap")
    assert (trap.level, scores(trap, "trap_roll"), trap.result) == (4, (5, 1), "disarmed")


def test_turn_16_a_thiefs_shield_die_saves_him_and_costs_a_turn():
    scene = at_a_door("1 2 3 4 6 against 1 2 3 4 5")
    assert contest_trap(scene.table, scene["G"], 5) == "unharmed"
    assert scores(scene.one("trap"), "trap_roll") == (4, 5)
    assert scene.party.shaken


def test_turn_18_the_main_body_is_54_cv():
    scene = at_a_door("6")
    scene.state.party_cv = _SETUP.party.cv
    assert how_many(scene.table, Force.MAIN_BODY) == 54
    assert scene.one("table_rolled").total == 12


def test_turn_19_the_undead_win_the_test_of_wills_and_charge():
    # The charge test is not in the table of examples: the skeleton passes 2, and Ispitan as many.
    answers = ["charge", "pass:2", "fire", "wait"]
    scene = scene_from("#I........s#", "1 1 6 6; 1 1", answers, I=ISPITAN, s=SKELETON)
    open_fight(scene.table, scene.fight)
    wills = scene.one("wills")
    assert {side: roll.score for side, roll in wills.rolls.items()} == {"party": 2, "enemy": 3}
    assert wills.winner == "enemy"
    assert Denizens().decide(View(scene.table, "enemy"), scene.decisions[0]).verb == "charge"


def test_turn_19_ispitan_dazzles_them():
    scene = scene_from("#I....sss#", "2 2 5 5 5 against 2 4 5", I=ISPITAN, s=SKELETON)
    scene.use("I", "dazzle", "band-1")
    assert scores(scene.one("cast"), "target_roll") == (2, 1)
    assert [("dazzled" in skeleton.abilities.held) for skeleton in scene.band.figures] == [True] * 3


def test_turn_19_the_crossbows_put_two_out():
    dice = "1 2 2 4 against 1, damage 2; 1 2 3 4 against 6, damage 4"
    scene = dazzled(scene_from("#GJ..ss#", dice, G=GERVAISE, J=JEAN_PAUL, s=SKELETON))
    shoot(scene.table, scene["G"], scene["s1"])
    shoot(scene.table, scene["J"], scene["s2"])
    assert [shot.impact for shot in scene.all("shot")] == [7, 7]
    assert scene.statuses(scene.band) == ["out", "out"]


def test_turn_19_sir_charles_holds_three():
    scene, results = three_dazzled_against(SIR_CHARLES, "1 4 6 6 against 1, 1, 3")
    assert results == ["even", "even", "even"]
    assert scene.one("melee").roll.shields == 2


def test_turn_19_johann_is_pushed():
    scene, results = three_dazzled_against(JOHANN, "4 4 4 6 against 1, 5, 5")
    assert results == ["loses_pushed", "even", "even"]
    assert scene["H"].rep == 3


def test_turn_19_gottfried_pushes_all_three():
    scene = dazzled(scene_from(THREE_ON_ONE, "3 4 4 6 against 5, 6, 5", H=GOTTFRIED, s=SKELETON))
    fight_round(scene.table, scene.party)
    assert [opponent.result for opponent in scene.one("melee").opponents] == ["wins_pushed"] * 3
    assert [skeleton.rep for skeleton in scene.band.figures] == [2, 2, 2]


def test_turn_19_beatrice_puts_two_out():
    """These rules give her three dice where the report rolls four, so only the comparison runs."""
    scene = scene_from(THREE_ON_ONE, "2 3 5 5 against 4, 3, 4")
    hers, *theirs = (scene.table.roll("melee", None, count, 3) for count in (4, 1, 1, 1))
    sword = STANDARD_RULES.weapons["sword"].impact
    blows = [blow(STANDARD_RULES.melee, hers, sword, roll, SKELETON.ac) for roll in theirs]
    assert blows == ["out", "pushed", "out"]


def test_turn_20_only_the_undead_act():
    scene = scene_from("#I..s#", "6, 3", I=ISPITAN, s=SKELETON)
    assert not roll_activation(scene.table)
    assert scene.fight.to_act == ["band-1"]


def test_turn_20_johann_is_merely_startled():
    scene = scene_from("#Js#", "2 3 5", J=JOHANN, s=SKELETON)
    wound(scene.table, "melee", scene["J"], Wound.OUT, scene["s"])
    assert (scene.one("hardiness").roll.score, scene.one("hardiness").result) == (2, "startled")
    assert (scene["J"].status, scene["J"].rep) == ("ready", 4)


def test_turn_21_doubles_bring_a_new_pef():
    inches_away = "2 2"
    scene = scene_from("#Is.#\n###.#\n###.#", f"5, 5; {inches_away}", I=ISPITAN, s=SKELETON)
    wander(scene.table, doubles=roll_activation(scene.table))
    assert scene.fight.to_act == []
    assert len(scene.state.wanderers) == 1
