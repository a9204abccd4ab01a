"""Each key of a filter, where it holds and where it does not."""

import pytest
from attrs import evolve

from skirmish.model.occasion import Occasion
from skirmish.model.powers import Filter, Who
from skirmish.model.results import Status
from skirmish.model.setup import Villain
from skirmish.rules.effects.filters import holds
from tests.scenes import figure, scene_from

ROOM = """
    ##########
    #.CB.....#
    #..As..t.#
    #ED......#
    ##########
"""
FITTING = [
    ({"has": "shield"}, "A"),
    ({"has": ["thief", "healer"]}, ""),
    ({"lacks": ["shield", "thief"]}, "BDEst"),
    ({"hurt": True}, "s"),
    ({"outnumbered": True}, "s"),
    ({"losing": True}, "st"),
    ({"engaged": True}, "ABs"),
    ({"standing": False}, "DE"),
    ({"leading": True}, "Bt"),
    ({"out": True}, "D"),
    ({"dead": True}, "E"),
    ({"able": False}, "t"),
    ({"casts": True}, "t"),
    ({"thief": True}, "C"),
    ({"healer": True}, "B"),
    ({"hero": False}, "st"),
    ({"big_bad": True}, "t"),
    ({"near_friend": True}, "A"),
    ({"named": "barrow wight"}, "s"),
    ({"named": "wight"}, ""),
    ({"called": ["Wight", "cass"]}, "Cs"),
    ({"any": [{"thief": True}, {"dead": True}]}, "CE"),
    ({"not": {"hero": True}, "hurt": False}, "t"),
]
TRUE_AND_FALSE = [
    ({"self": {"has": "shield"}}, {"other": {"has": "shield"}}),
    ({"other": {"outnumbered": True}}, {"self": {"outnumbered": True}}),
    ({"party": {"dead": True}}, {"party": {"casts": True}}),
    ({"party": {"standing": True}, "at_least": 3}, {"party": {"standing": True}, "at_most": 2}),
    ({"big_bad": "ready"}, {"big_bad": ["dead", "fled"]}),
    ({"with": "melee"}, {"with": ["shot", "spell"]}),
    ({"first_round": True}, {"first_round": False}),
    ({"first_time": False}, {"first_time": True}),
    ({"fighting": True}, {"fighting": False}),
    ({"won": True}, {"won": False}),
    ({"round": 1}, {"round": 2}),
    ({"doorway": False}, {"doorway": True}),
    ({"weakness": "hidden"}, {"weakness": "known"}),
    ({"purse": 30}, {"purse": 31}),
    ({"objective": "open"}, {"objective": "met"}),
    ({"room": 1}, {"room": 2}),
    ({"chamber": True}, {"chamber": False}),
    ({"level": 1}, {"level": 2}),
    ({"turn": 1}, {"turn": "2-5"}),
    ({"turn": {"at_most": 1}}, {"turn": {"at_least": 2}}),
    ({"counter": "x", "at_least": 2}, {"counter": "x", "at_least": 3}),
    ({"counter": "y", "at_most": 0}, {"counter": "x", "at_most": 1}),
    ({"any": [{"turn": 9}, {"turn": 1}]}, {"any": [{"turn": 9}, {"turn": 8}]}),
    ({"all": [{"turn": 1}, {"level": 1}]}, {"all": [{"turn": 1}, {"level": 2}]}),
    ({"not": {"turn": 9}}, {"not": {"turn": 1}}),
]


@pytest.fixture(scope="module")
def scene():
    scene = scene_from(
        ROOM,
        A=figure(4, "shield", friends=("Cass",)),
        B=figure(5, "healer"),
        C=figure(3, "thief", name="Cass"),
        s=figure(3, name="Barrow wight"),
        t=figure(4, "caster"),
    )
    scene.mark(Status.OUT, "D")
    scene.mark(Status.DEAD, "E")
    scene.give("dazzled", "t")
    scene["s"].rep, scene["t"].big_bad = 2, True
    scene.state.gold, scene.state.counters["x"] = 30, 2
    scene.fight.morale["enemy"].halved = True
    scene.table.setup = evolve(scene.table.setup, villain=Villain("Odo", figure(), clue="Salt."))
    return scene


@pytest.mark.parametrize(("who", "fit"), FITTING, ids=str)
def test_who_fits(scene, who, fit):
    figures = scene.table.figures.values()
    assert [f.id for f in figures if holds(scene.table, Occasion(f), {"self": who})] == list(fit)


@pytest.mark.parametrize(("true", "false"), TRUE_AND_FALSE, ids=str)
def test_what_holds(scene, true, false):
    now = Occasion(scene["A"], [scene["s"]], "fight_ends", "melee", True, scene["s"], ["party"])
    assert (holds(scene.table, now, true), holds(scene.table, now, false)) == (True, False)


@pytest.mark.parametrize(("rule", "passes"), [("traps", 2), ("recovery", 0)])
def test_a_modifier_may_be_for_testing_under_one_rule(rule, passes):
    wary = {"modifiers": [{"stat": "test", "add": 1, "if": {"testing": "traps"}}]}
    scene = scene_from("#A#", "5 5", rules={"traits": {"wary": wary}}, A=figure(4, "wary"))
    assert scene.table.pass_test(rule, scene["A"], 4).score == passes


@pytest.mark.parametrize(("kind", "cases"), [(Who, FITTING), (Filter, TRUE_AND_FALSE)])
def test_every_key_has_a_case(kind, cases):
    assert {key for wanted, _ in cases for key in wanted} == kind.__annotations__.keys() - {
        "testing"
    }
