"""Each effect, selector and modifier, on a table with scripted dice."""

from pathlib import Path
from typing import get_args

import pytest
from attrs import evolve

from skirmish.errors import InputError
from skirmish.model.occasion import Occasion
from skirmish.model.powers import Effect, Selector
from skirmish.model.results import Status
from skirmish.model.setup import Villain
from skirmish.render.power_words import effects_words
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.effects.conditions import end_with, wear_off
from skirmish.rules.effects.modifiers import move_of
from skirmish.rules.effects.selectors import SELECTORS
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import happens_to, perform
from tests.scenes import figure, scene_from

ROOM = """
    ##########
    #.CB.....#
    #..As..t.#
    #........#
    ##########
"""
EVEN = "6 6 6 6 v 6 6 6"
MARKED = {"kind": "condition", "mark": "m"}


def doing(*effects, dice=(), answers=(), drawing=ROOM, at="s", traits=None, **cast):
    """A takes an action with these effects."""
    target = {"side": "enemy" if at else "self"}
    rules = {
        "actions": {"deed": {"target": target, "do": list(effects)}},
        "traits": {"doer": {"grants": ["deed"]}, "marked": MARKED} | (traits or {}),
    }
    scene = scene_from(drawing, dice, answers, rules=rules, A=figure(4, "doer"), **cast)
    scene.use("A", "deed", at)
    return scene


def test_rep_is_lost_and_only_what_was_lost_is_regained():
    assert doing({"rep": -2})["s"].rep == 1
    assert doing({"rep": -1}, {"rep": 5})["s"].rep == 3


@pytest.mark.parametrize(("die", "status"), [(1, "dead"), (5, "out")])
def test_a_hit_rolls_damage(die, status):
    assert doing({"hit": 7}, dice=die)["s"].status == status


@pytest.mark.parametrize("status", ["out", "dead", "fled"])
def test_status(status):
    assert doing({"status": status})["s"].status == status


def test_the_fallen_are_made_ready():
    assert doing({"status": "out"}, {"status": "ready"})["s"].status == "ready"


def test_a_condition_for_two_turns_counts_this_one():
    scene, held = doing({"gain": "marked", "for": 2}), []
    for _ in range(2):
        scene.state.turn += 1
        wear_off(scene.table)
        held.append(scene.holders("marked"))
    assert held == [["s"], []]
    assert [each.gained for each in scene.all("condition_changed")] == [True, False]


@pytest.mark.parametrize(
    ("lasting", "after"), [("fight", [0, 0]), ("rest", [1, 0]), ("crawl", [1, 1]), ("ever", [1, 1])]
)
def test_how_long_a_condition_lasts(lasting, after):
    scene, held = doing({"gain": "marked", "for": lasting}), []
    for moment in ("fight_ends", "rests"):
        end_with(scene.table, scene.band.figures, moment)
        held.append(len(scene.holders("marked")))
    assert held == after
    assert ("marked" in scene["s"].profile.traits) is (lasting == "ever")


def test_the_immune_never_gain_it():
    scene = doing(
        {"gain": "marked"}, traits={"proof": {"immune": ["marked"]}}, s=figure(3, "proof")
    )
    assert not scene.holders("marked")


def test_lose():
    assert not doing({"gain": "marked"}, {"lose": "marked"}).holders("marked")


@pytest.mark.parametrize(("dice", "rep"), [("1 3", 3), ("3 4", 2), ("4 4", 1)])
def test_a_test_is_taken_by_the_target_who_then_suffers_it(dice, rep):
    scene = doing({"test": "rep", "pass1": [{"rep": -1}], "pass0": [{"rep": -2}]}, dice=dice)
    assert scene["s"].rep == rep


@pytest.mark.parametrize(("die", "gold"), [(2, 5), (3, 50)])
def test_a_table(die, gold):
    rows = [{"roll": "1-2", "do": [{"gold": 5}]}, {"roll": "3-6", "do": [{"gold": 50}]}]
    assert doing({"roll": "d6", "rows": rows}, dice=die).state.gold == gold


def test_a_choice_is_the_players():
    choices = [{"label": "Spare {target}"}, {"label": "Rob", "do": [{"gold": "2d6"}]}]
    scene = doing({"choose": choices}, dice="3 4", answers=["choose:2"])
    assert [option.label for option in scene.decisions[0].options] == ["Spare s", "Rob"]
    assert (scene.state.gold, scene.one("found").choice) == (7, "Rob")


def test_the_summoned_join_the_summoners_group_and_stand_by_it():
    scene = doing({"summon": "2 Goblins"}, at="")
    assert [each.profile.name for each in scene.party.on_map[3:]] == ["Goblin"] * 2
    assert scene.state.roster == ["A", "B", "C"]


def test_a_muster_is_rolled_on_the_army_list():
    assert len(doing({"muster": 2}, dice="1 1", at="").party.figures) == 5


def test_a_push_costs_no_rep():
    scene = doing({"push": 2})
    assert (scene.spot("s"), scene["s"].rep) == ((6, 2), 3)


def test_a_trap():
    assert doing({"trap": 1}, dice="1 1 1 6").one("trap").figure == "s"


def test_give():
    assert "potion" in doing({"give": "potion"}, at="")["A"].profile.traits


def test_counters_begin_at_0():
    assert doing({"count": "x", "add": 2}, {"count": "x"}).state.counters == {"x": 3}


def test_an_effect_says_to_whom_whether_and_in_what_words():
    scene = doing(
        {"rep": -1, "to": "followers", "if": {"fighting": True}, "say": "Ouch."},
        {"rep": -1, "if": {"fighting": False}, "say": "Never."},
    )
    assert [scene[each].rep for each in "ABCs"] == [4, 3, 3, 3]
    assert scene.one("said").say == "Ouch."


@pytest.mark.parametrize(("dice", "result", "gold"), [("1 4", "safe", 5), ("4 4", "sunk", 0)])
def test_a_test_has_its_own_bar_and_its_own_names_for_results(dice, result, gold):
    names = {"results": ["sunk", "damp"], "read_as": {"damp": "safe"}}
    scene = doing({"test": 3, "needs": 1, "then": {"safe": [{"gold": 5}]}} | names, dice=dice)
    assert (scene.one("tested").result, scene.state.gold) == (result, gold)


def test_one_who_fits_has_a_die_more_and_passes_are_tallied():
    test = {"test": 3, "to": "group", "extra_die": {"thief": True}, "tally": "n"}
    scene = doing(
        test | {"pass2": [{"count": "both"}]}, dice="1 6, 6 1 1, 6 6", B=figure(4, "thief")
    )
    assert scene.state.counters == {"n": 3, "both": 1}


@pytest.mark.parametrize(("how", "gold"), [("easy", 5), ("difficult", 1)])
def test_a_challenge(how, gold):
    then = {"success": [{"gold": 5}], "failure": [{"gold": 1}]}
    assert doing({"challenge": how, "then": then}, dice="3 4", at="").state.gold == gold


@pytest.mark.parametrize(("who", "marked"), [("enemies", "st"), ({"lacks": "doer"}, "BC")])
def test_each_figure_in_turn_is_self(who, marked):
    scene = doing({"each": who, "do": [{"gain": "marked", "to": "self"}]})
    assert scene.holders("marked") == list(marked)


@pytest.mark.parametrize(("die", "left"), [(2, 2), (6, 0)])
def test_no_more_is_stolen_than_the_party_has(die, left):
    assert doing({"gold": 4}, {"steal": "d6"}, dice=die).state.gold == left


def test_gold_and_a_theft_in_one_effect_are_each_done_once():
    assert doing({"gold": 10, "steal": "d6"}, dice=3).state.gold == 7


def test_reinforcements_join_the_fight_as_a_band_of_their_own():
    scene = doing({"reinforce": 10}, dice=1)
    band = scene.state.groups[scene.fight.groups[-1]]
    assert [(each.name, each.side) for each in band.on_map] == [("Goblin 1", "enemy")]


def test_a_sentry_sends_for_help():
    assert doing({"sentry": True}, {"sentry": False}).state.help_due == [1]


def test_an_objective_is_failed_only_once():
    scene = doing({"fail": "Too late"}, {"fail": "Later still"})
    assert scene.state.objective_lost and scene.one("objective_changed").text == "Too late"


def test_news_is_told_of_a_figure():
    told = doing({"tell": "{} is found.", "news": "met"}).one("quest_told")
    assert (told.words(str), told.news) == ("s is found.", "met")


def between_fights(*effects, dice=(), answers=(), drawing="#AB.......#"):
    """The scenario has these effects."""
    rules = {"finds": {"purse": {"text": "A purse.", "choose": [{"label": "Take it"}]}}}
    scene = scene_from(drawing, dice, answers, rules=rules)
    perform(scene.table, Occasion(), effects)
    return scene


def test_people_join_between_fights_and_not_in_one():
    join = {"join": {"called": "Child", "names": ["Tom"], "count": 2, "rep": 2}}
    assert [each.name for each in between_fights(join).party.figures[2:]] == ["Tom", "Child 1"]
    assert len(doing(join).party.figures) == 3


def test_a_find_is_met_now_or_kept_for_later():
    scene = between_fights({"find": "purse"}, {"later": "purse"}, dice=1)
    assert (scene.one("found").choice, scene.state.finds_due) == ("Take it", ["purse"])


def test_an_ambush_begins_a_fight():
    scene = between_fights({"ambush": 10}, dice=1)
    assert scene.fight and [each.name for each in scene.band.figures] == ["Goblin 1"]


def test_wanderers_are_set_roaming():
    scene = between_fights({"wanderers": True}, dice="6 6", drawing="#A....#\n" + "#####.#\n" * 4)
    assert len(scene.state.wanderers) == 1


@pytest.mark.parametrize("rarity", ["common", "rare"])
def test_loot_is_an_item_of_that_rarity(rarity):
    scene = doing({"loot": rarity, "to": "self"}, dice=1)
    assert scene.table.rules.traits[scene["A"].profile.traits[-1]].rarity == rarity


@pytest.mark.parametrize(
    ("what", "doors", "weakness"),
    [(True, True, False), ("doors", True, False), ("weakness", False, True)],
)
def test_what_is_revealed(what, doors, weakness):
    scene = scene_from("#A#")
    scene.table.setup = evolve(scene.table.setup, villain=Villain("Odo", figure(), clue="Salt."))
    perform(scene.table, Occasion(), [{"reveal": what}])
    assert (scene.state.keen_eyed, scene.state.weakness_known) == (doors, weakness)


@pytest.mark.parametrize(("before", "after"), [("fled", "dead"), ("out", "out")])
def test_only_a_big_bad_who_has_fled_is_run_down(before, after):
    scene = scene_from(ROOM)
    scene["s"].big_bad = True
    scene.mark(Status(before), "s")
    perform(scene.table, Occasion(), [{"run_down": True}])
    assert scene["s"].status == after


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"sentry": True}, "Help is sent for."),
        ({"reinforce": 25}, "A band worth 25% of the party joins the enemy."),
        ({"fail": "Be quick"}, "The objective is lost."),
        ({"reveal": "doors"}, "Every secret door shows itself."),
    ],
)
def test_an_effect_is_put_in_words(effect, words):
    assert effects_words([effect]) == words


def test_every_key_of_an_effect_is_tested_here():
    here = Path(__file__).read_text("utf-8")
    assert not [key for key in Effect.__annotations__ if f'"{key}":' not in here]


def with_trigger(on, *effects, dice=(), drawing=ROOM, **keys):
    rules = {"traits": {"power": {"triggers": [{"on": on, "do": list(effects)}], **keys}}}
    return scene_from(drawing, dice, rules=rules, s=figure(3, "power"))


def test_lighten_makes_a_killing_blow_put_out():
    scene = with_trigger("would_fall", {"lighten": True}, dice="1 1 1 1 v 6 6 6", drawing="#As#")
    fight_round(scene.table, scene.party)
    plain = scene_from("#As#", "1 1 1 1 v 6 6 6")
    fight_round(plain.table, plain.party)
    assert (plain["s"].status, scene["s"].status) == ("dead", "out")


def test_each_use_spends_a_charge_and_the_last_spends_the_item():
    scene, had = with_trigger("activates", {"count": "x"}, charges=2), []
    for _ in range(3):
        happens_to(scene.table, "activates", [scene["s"]])
        settle(scene.table)
        had.append((scene["s"].profile.traits, scene["s"].profile.spent))
    assert had == [(("power",), ("power",)), ((), ()), ((), ())]
    assert scene.state.counters == {"x": 2}


def test_a_trigger_that_loops_is_named():
    scene = with_trigger("falls", {"status": "ready"}, {"status": "out"})
    with pytest.raises(InputError, match=r'"power" sets off a chain'):
        happens_to(scene.table, "falls", [scene["s"]])
        settle(scene.table)


def test_a_summons_without_end_is_named():
    scene = with_trigger("activates", {"summon": "150 Goblins"})
    with pytest.raises(InputError, match=r'"power" summons over 200'):
        for _ in range(2):
            happens_to(scene.table, "activates", [scene["s"]])
            settle(scene.table)


SELECTED = {
    "self": "A",
    "other": "s",
    "target": "t",
    "group": "ABC",
    "followers": "BC",
    "adjacent": "BCs",
    "leader": "B",
    "front": "A",
    "heroes": "ABC",
    "enemies": "st",
    "specialist": "C",
    "chief": "t",
    "fastest": "B",
    "holiest": "B",
    "friends": "C",
}


@pytest.mark.parametrize("selector", get_args(Selector))
def test_selectors(selector):
    scene = scene_from(ROOM, B=figure(5), C=figure(3, "thief"), t=figure(4))
    scene["C"].profile = evolve(scene["C"].profile, name="Cass")
    scene["A"].profile = evolve(scene["A"].profile, friends=("Cass",))
    now = Occasion(scene["A"], [scene["s"]], targets=[scene["t"]])
    assert "".join(each.id for each in SELECTORS[selector](scene.table, now)) == SELECTED[selector]


def modified(*modifiers, dice=(), drawing="#As#", **keys):
    rules = {"traits": {"power": {"modifiers": list(modifiers), **keys}}}
    return scene_from(drawing, dice, rules=rules, A=figure(4, "power"))


@pytest.mark.parametrize(
    ("modifier", "pools"),
    [
        ({"add": 2}, (6, 3)),
        ({"set": 1}, (1, 3)),
        ({"add": -1, "of": "other"}, (4, 2)),
        ({"add": 2, "if": {"other": {"has": "undead"}}}, (4, 3)),
    ],
)
def test_melee_modifiers(modifier, pools):
    scene = modified({"stat": "melee"} | modifier, dice="6 " * sum(pools))
    fight_round(scene.table, scene.party)
    melee = scene.one("melee")
    assert (len(melee.roll.dice), len(melee.opponents[0].roll.dice)) == pools


def test_numbers_are_modified():
    scene = modified(
        {"stat": "ac", "add": 2, "if": {"with": "melee"}},
        {"stat": "impact", "set": 9},
        {"stat": "move", "add": -2},
        {"stat": "test", "add": 1},
        dice=f"{EVEN}; 5 5",
    )
    fight_round(scene.table, scene.party)
    assert (scene.one("melee").ac, scene.one("melee").impact) == (4, 9)
    assert move_of(scene.table, scene["A"]) == scene["A"].profile.move - 2
    assert scene.table.pass_test("powers", scene["A"], 4).score == 2


def test_forbids():
    assert move_of((scene := modified(forbids=["move"])).table, scene["A"]) == 0


def test_only_one_item_in_a_slot_counts():
    rules = {"traits": {name: {"slot": "hand", "ac": 1} for name in "xy"}}
    assert scene_from("#A#", rules=rules, A=figure(4, "x", "y"))["A"].ac == 3


def test_a_burst_takes_in_friends():
    rules = {
        "actions": {"blast": {"target": {"side": "enemy", "burst": 1}, "do": [{"status": "out"}]}},
        "traits": {"doer": {"grants": ["blast"]}},
    }
    scene = scene_from("#A..Bs.t#", rules=rules, A=figure(4, "doer"))
    scene.use("A", "blast", "s")
    assert [scene[each].status is Status.OUT for each in "ABst"] == [False, True, True, False]
