"""The table, the complications and the habits, in scenes with scripted dice."""

import tomllib

import pytest
from attrs import evolve

from skirmish import load_setup
from skirmish.formats.files import bundled
from skirmish.model.decisions import Verb
from skirmish.model.plan import Feature
from skirmish.model.results import Force, Outcome, Status, Wound
from skirmish.modes.coop.drawing import draw
from skirmish.modes.coop.encounters import comb, roll_encounter
from skirmish.modes.coop.objectives import with_its_task
from skirmish.modes.coop.preparing import with_habits
from skirmish.modes.coop.settings import Habit, Objective
from skirmish.modes.coop.state import CoopState, Meeting, MeetingKind, Waiting
from skirmish.rules.combat.activation import roll_activation
from skirmish.rules.combat.crisis import face_crises
from skirmish.rules.combat.fights import fight_for
from skirmish.rules.combat.orders import obey
from skirmish.rules.effects.triggers import happens_to, run_triggers
from skirmish.rules.figures.wounds import set_status, wound
from tests.scenes import figure, scene_from

COOP = load_setup("coop").mode
RULES = tomllib.loads(bundled.locate("scenarios", "coop").read_text("utf-8"))["rules"]
ALONE = """
    ##########
    #........#
    #.A......#
    #........#
    ##########
"""
PAIR = ALONE.replace("A.", "AB")
STATUE, LOCK, KEY = Meeting(MeetingKind.STATUE), Meeting(MeetingKind.LOCK), Meeting(MeetingKind.KEY)


def monsters(name, count=1, kind=MeetingKind.BAND, **rest):
    return Meeting(kind, (figure(3, name=name),) * count, count, **rest)


ORC, RAT, BAT, OGRE = map(monsters, ("Orc", "Rat", "Bat", "Ogre"))


def coop(drawing, *slots, dice=(), answers=(), objective=Objective.STATUES, cast=None, **rest):
    scene = scene_from(drawing, dice, answers, rules=RULES, **cast or {})
    slots = [slot if isinstance(slot, list) else [slot] for slot in slots]
    scene.delve = scene.state.mode = CoopState(1, objective, 0, slots, [OGRE], 0, **rest)
    scene.table.mode = COOP
    scene.table.setup = with_its_task(scene.table.setup, objective, COOP.levels[0].target_cv)
    return scene


def encounter(scene):
    band = roll_encounter(scene.table, scene.delve, 0, Force.RESIDENTS)
    return [each.profile.name for each in band.figures] if band else []


def find(scene, *entries):
    scene.delve.finds += [Waiting(0, entry) for entry in entries]
    COOP.end_turn(scene.table)


def test_an_encounter_is_a_roll_for_each_character_and_one_group_with_one_treasure():
    scene = coop(PAIR, ORC, monsters("Rat", 2), BAT, dice="2, 1")
    assert encounter(scene) == ["Rat", "Rat", "Orc"]
    assert scene.delve.slots == [[BAT]]
    assert scene.band.has_loot


def test_the_die_shrinks_with_the_table_and_a_roll_past_its_end_is_made_again():
    scene = coop(ALONE, *[ORC] * 12, RAT, dice="14, 13, 12")
    assert [draw(scene.table, scene.delve) for _ in range(2)] == [RAT, ORC]
    rolls = [(roll.sides, roll.result) for roll in scene.all("drawn")]
    assert rolls == [(20, None), (20, "Rat"), (12, "Orc")]


def test_only_the_sub_option_that_is_rolled_goes():
    scene = coop(ALONE, [ORC, RAT, BAT], OGRE, dice="1, 2")
    assert draw(scene.table, scene.delve) == RAT
    assert scene.delve.slots == [[ORC, BAT], [OGRE]]


def test_a_spare_sub_option_moves_into_an_empty_slot():
    scene = coop(ALONE, OGRE, [ORC, RAT, BAT], dice="1")
    draw(scene.table, scene.delve)
    assert scene.delve.slots == [[BAT], [ORC, RAT]]


def test_evolution_refills_so_many_slots_and_no_more():
    scene = coop(ALONE, ORC, RAT, dice="1, 2")
    scene.delve.evolutions = 1
    draw(scene.table, scene.delve)
    assert scene.delve.slots == [[OGRE], [RAT]]
    draw(scene.table, scene.delve)
    assert scene.delve.slots == [[OGRE]]


def test_roll_twice():
    scene = coop(ALONE, Meeting(MeetingKind.ROLL_TWICE), ORC, RAT, BAT, dice="1, 1, 1")
    assert encounter(scene) == ["Orc", "Rat"]


def test_combing_an_empty_table_evolves_it():
    scene = coop(ALONE)
    comb(scene.table, scene.delve)
    assert scene.fight and scene["ogre-1"].square


def test_combing_finds_what_the_party_fled_from():
    scene = coop(ALONE, finds=[Waiting(7, STATUE)])
    comb(scene.table, scene.delve)
    COOP.end_turn(scene.table)
    assert scene.delve.statues == 1


def test_combing_is_offered_only_when_every_room_is_open():
    scene = coop(ALONE, STATUE, answers=["search", "stop", "search:table"], dice="6 1")
    scene.delve.rooms = 2
    scene.play_turn()
    assert "search:table" not in scene.offered(0)
    scene.delve.rooms = 1
    scene.play_turn()
    assert scene.delve.slots == []


@pytest.mark.parametrize("harm", Wound)
def test_a_boss_escapes_to_the_table_until_it_has_no_escapes_left(harm):
    chief, guard = figure(5, name="Chief", cv=6), figure(3, name="Orc")
    scene = coop(ALONE, Meeting(MeetingKind.BOSS, (chief, guard), 7, number=1))
    assert encounter(scene) == ["Chief", "Orc"]
    wound(scene.table, "melee", scene["chief-1"], harm, scene["A"])
    assert scene["chief-1"].status is Status.FLED
    assert encounter(scene) == ["Chief"]
    wound(scene.table, "melee", scene["chief-2"], harm, scene["A"])
    assert scene["chief-2"].status in (Status.OUT, Status.DEAD)
    assert scene.delve.slots == []


def test_the_target_counts_the_felled_and_traps_but_not_those_who_flee():
    trap = Meeting(MeetingKind.TRAP, cv=2, number=1)
    scene = coop(ALONE, monsters("Orc", 32), objective=Objective.MONSTERS, dice="1 1 1 1 v 6")
    encounter(scene)
    for n, orc in enumerate(scene.band.figures):
        set_status(scene.table, "melee", orc, Status.FLED if n < 2 else Status.OUT)
    find(scene)
    assert not scene.state.objective_met
    find(scene, trap)
    assert scene.state.objective_met and scene.results("trap") == ["disarmed"]


def test_the_fourth_statue_meets_the_objective():
    scene = coop(ALONE)
    find(scene, STATUE, STATUE, STATUE)
    assert not scene.state.objective_met
    find(scene, STATUE)
    assert scene.one("judged").met and scene.state.objective_met


def with_friends(count):
    scene = coop(ALONE, objective=Objective.FRIENDS)
    find(scene, *(monsters(name, kind=MeetingKind.FRIEND) for name in "WXYZ"[:count]))
    return scene


def test_a_rescue_survives_one_death_but_not_two():
    scene = with_friends(4)
    assert [each.id for each in scene.party.figures] == ["A", "w", "x", "y", "z"]
    set_status(scene.table, "melee", scene["w"], Status.DEAD)
    find(scene)
    assert scene.state.objective_met
    set_status(scene.table, "melee", scene["x"], Status.DEAD)
    find(scene)
    assert (scene.state.objective_met, scene.state.objective_lost) == (False, True)


def test_a_friend_adds_no_roll_and_does_not_go_on_alone():
    scene = with_friends(1)
    scene.delve.slots = [[ORC], [RAT]]
    scene.script("2")
    assert encounter(scene) == ["Rat"]
    assert COOP.outcome(scene.table, None) is None
    set_status(scene.table, "melee", scene["A"], Status.DEAD)
    assert COOP.outcome(scene.table, None) is Outcome.WITHDREW


def test_features_and_a_hoard_can_be_used():
    scene = coop(ALONE, dice="1, 2 3")
    features = (
        Meeting(MeetingKind.FEATURE, feature=each) for each in (Feature.FOUNTAIN, Feature.SHRINE)
    )
    find(scene, *features, Meeting(MeetingKind.HOARD))
    site = scene.state.sites[0]
    assert (site.fountain, site.feature, scene.state.gold) == (True, Feature.SHRINE, 50)


def test_wanderers_come_on_a_1_and_stay_on_their_table():
    scene = coop(ALONE, wandering=[ORC, RAT], dice="2; 1, 2")
    find(scene)
    assert scene.fight is None
    find(scene)
    assert scene.fight and scene["rat-1"].square and not scene.band.has_loot
    assert scene.delve.wandering == [ORC, RAT]


def test_an_upgrade_takes_the_place_of_the_wanderer_that_was_met():
    scene = coop(ALONE, wandering=[ORC, RAT], upgrades=[BAT, OGRE], dice="1, 1, 2")
    find(scene)
    assert scene["orc-1"].square
    assert scene.delve.wandering == [OGRE, RAT]


def test_a_lurker_waits_for_the_fight_to_open_and_strikes_from_close_by():
    scene = coop(PAIR, monsters("Rat", kind=MeetingKind.LURKER), ORC, dice="1")
    assert encounter(scene) == ["Orc"]
    fight_for(scene.table, 0, scene.state.dungeon.links[0], [scene.band])
    find(scene)
    assert "rat-1" not in scene.table.figures
    scene.fight.opened = True
    find(scene)
    assert scene.fight.groups == ["party", "band-1", "band-2"]
    (x, y), (rear_x, rear_y) = scene.spot("rat-1"), scene.spot("B")
    assert max(abs(x - rear_x), abs(y - rear_y)) <= 2


def test_one_twin_brings_the_other():
    twin = monsters("Twin", kind=MeetingKind.TWIN)
    scene = coop(ALONE, twin, [ORC, twin], dice="1")
    assert encounter(scene) == ["Twin", "Twin"]
    assert scene.delve.slots == [[ORC]]


def test_a_multiple_waits_for_something_to_multiply():
    scene = coop(
        ALONE, Meeting(MeetingKind.MULTIPLE, number=3), STATUE, monsters("Rat", 2), dice="1, 1"
    )
    assert encounter(scene) == []
    assert encounter(scene) == ["Rat"] * 6
    assert scene.delve.multiples == []


def test_after_draw_plus_one_every_encounter_is_larger():
    scene = coop(ALONE, Meeting(MeetingKind.HASTE), ORC, RAT, BAT, OGRE, dice="1, 1; 1, 1")
    assert encounter(scene) == ["Orc"]
    assert encounter(scene) == ["Rat", "Bat"]


def test_the_lock_holds_up_the_objective_until_the_key_is_found():
    scene = coop(ALONE, dice="1, 2 3")
    find(scene, LOCK, *[STATUE] * 4)
    assert not scene.state.objective_met
    find(scene, KEY)
    assert scene.state.objective_met and scene.state.gold == 50


FACING = """
    ##########
    #A.......#
    #...B..s.#
    #C.......#
    ##########
"""


def habitual(habit, drawing=FACING, dice=(), answers=(), weapons=("sword",), options=COOP):
    """A leads, B is nearest and C is weakest."""
    traits = [habit.value] if habit else []
    cast = {"A": figure(5), "C": figure(2), "s": figure(3, *traits, weapons=weapons)}
    cast = {letter: profile for letter, profile in cast.items() if letter in drawing}
    scene = coop(drawing, dice=dice, answers=answers, cast=cast)
    scene.table.amend(with_habits(scene.table.setup, options).rules)
    return scene


def attack(scene):
    obey(scene.table, scene.band, [scene["s"]], Verb.ATTACK)


@pytest.mark.parametrize(
    ("habit", "victim"), [(None, "B"), (Habit.BLOODTHIRSTY, "C"), (Habit.HATEFUL, "A")]
)
def test_some_go_past_the_nearest_hero_for_another(habit, victim):
    scene = habitual(habit)
    attack(scene)
    assert scene["s"].square in scene.table.grid.board.steps(scene[victim].square)
    assert scene["s"].foe == (habit and victim)


def test_a_hateful_archer_shoots_at_the_leader():
    scene = habitual(Habit.HATEFUL, dice="6 6 6 v 6 6 6 6 6", weapons=["bow"])
    attack(scene)
    assert scene.one("shot").target == "A"


@pytest.mark.parametrize(("idles_on", "die", "spot"), [(3, 3, 7), (3, 4, 5), (4, 4, 7)])
def test_the_distracted_do_nothing_as_often_as_the_scenario_says(idles_on, die, spot):
    scene = habitual(Habit.DISTRACTED, dice=str(die), options=evolve(COOP, distracted_on=idles_on))
    attack(scene)
    assert scene.spot("s") == (spot, 2)


def test_the_greedy_snatch_gold_and_run():
    scene = habitual(Habit.GREEDY, FACING.replace("B..s", "Bs.."), dice="1 2")
    happens_to(scene.table, "activates", [scene["s"]])
    run_triggers(scene.table)
    assert scene["s"].status is Status.READY, "there is nothing to steal"
    scene.state.gold = 100
    scene.activate(scene.band)
    assert (scene.state.gold, scene["s"].status, scene.fight) == (70, Status.FLED, None)


def test_a_mindless_archer_walks_up_in_place_of_shooting():
    scene = habitual(Habit.MINDLESS, weapons=["bow"])
    attack(scene)
    assert scene["s"].square in scene.table.grid.board.steps(scene["B"].square)


def test_the_mindless_take_no_crisis_test():
    scene = habitual(Habit.MINDLESS, FACING.replace("s.", "st"))
    set_status(scene.table, "melee", scene["t"], Status.OUT)
    assert not face_crises(scene.table, scene.fight, "enemy")
    assert scene.fight.morale["enemy"].halved


@pytest.mark.parametrize(("habit", "first"), [(None, "party"), (Habit.CALCULATING, "band-1")])
def test_the_calculating_act_first(habit, first):
    scene = habitual(habit, dice="4 v 1")
    roll_activation(scene.table)
    assert len(scene.fight.to_act) == 2 and scene.fight.to_act[0] == first


def test_an_entry_is_listed_by_what_is_in_it():
    assert str(evolve(monsters("Orc", 3), habit=Habit.GREEDY)) == "Orc x3 (greedy)"
    assert str(Meeting(MeetingKind.BOSS, ORC.figures + RAT.figures * 2)) == "Orc with 2 more (boss)"
