"""The odds with powers in play: by hand, and against what the engine does in a real fight."""

from collections import Counter
from fractions import Fraction
from math import sqrt

import pytest
from attrs import evolve

from skirmish.dice.stream import Stream
from skirmish.engine.fork import copied
from skirmish.engine.snapshot import dump_state
from skirmish.engine.view import View
from skirmish.formats.rules.rulebook import rules_from
from skirmish.model.decisions import Option, Verb, option_to_use
from skirmish.odds import fight_trials
from skirmish.odds.attacks import attack_odds, odds_phrase
from skirmish.odds.exact import odds_of
from skirmish.odds.scene import Scene, StagedFigure
from skirmish.rules.combat.actions import do_on_the_spot
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.table import Table
from tests.odds.test_exact import face_by_face, possible
from tests.odds.test_in_play import check
from tests.scenes import figure, scene_from


def on(moment, *effects, **more):
    return {"triggers": [{"on": moment, "do": list(effects), **more}]}


SICKENS = [{"gain": "sick"}]
BURST = {"side": "enemy", "within": 8, "burst": 1}
POWERS = {
    "traits": {
        "thorns": on("is_hit", {"hit": 4, "to": "other"}),
        "venom": on("hits", {"test": "rep", "to": "other", "pass1": SICKENS, "pass0": SICKENS * 2}),
        "sick": {"kind": "condition", "harmful": True, "modifiers": [{"stat": "melee", "add": -1}]},
        "bursts": on("falls", {"hit": 5, "to": "adjacent"}),
        "stubborn": on("would_fall", {"test": 3, "pass2": [{"lighten": True}]}),
        "knits": on("after_melee", {"rep": 1}),
        "splits": on("is_hit", {"summon": "1 Goblin"}, {"count": "splits"}, {"reveal": True}),
        "echo": on("falls", {"status": "ready"}, {"status": "out"}),
        "fickle": on("is_hit", {"test": 3, "needs": 1, "pass2": [{"hit": 9, "to": "other"}]}),
        "rage": {"modifiers": [{"stat": "melee", "add": 2, "if": {"self": {"hurt": True}}}]},
        "wizard": {"grants": ["fireball", "glare", "dart"]},
    },
    "actions": {
        "fireball": {"target": BURST, "roll": "casting", "do": [{"hit": 4}]},
        "glare": {"target": {"side": "enemy"}, "do": [{"test": "rep", "pass0": SICKENS}]},
        "dart": {"target": {"side": "enemy"}, "roll": "shooting", "do": [{"rep": -1}, *SICKENS]},
    },
}
RULES = rules_from(POWERS)
FIELD = "........\n" * 2 + "{}\n{}\n" + "........\n" * 2
ONE, TWO = FIELD.format("...Ax...", "........"), FIELD.format("...Ax...", "....y...")
APART = FIELD.format(".A..x...", "....y...")


def staged(hero, *foes, inches=1):
    pieces = tuple(map(StagedFigure, foes))
    return Scene(RULES, (StagedFigure(hero),), pieces, inches)


def shown(scene, option):
    return attack_odds(View(scene.table, "party"), "A", option)


def test_thorns_by_hand():
    """One die each. A win is a quarter; the thorns then kill on a 1, and put out on a 2 or 3."""
    odds = odds_of(fight_trials.melee(staged(figure(1), figure(1, "thorns"))))
    assert odds.harm[0]["killed"] == Fraction(1, 4) * Fraction(1, 6)
    assert odds.harm[0]["out"] == Fraction(1, 4) + Fraction(1, 4) * Fraction(2, 6)


def test_venom_by_hand():
    """It wins a quarter of the time, and Rep 1 passes both dice one time in 36."""
    odds = odds_of(fight_trials.melee(staged(figure(1), figure(1, "venom"))))
    assert odds.gains == ({"sick": Fraction(1, 4) * Fraction(35, 36)}, {})


def test_a_death_burst_and_a_lightened_wound_by_hand():
    odds = odds_of(fight_trials.melee(staged(figure(1), figure(1, "bursts", "stubborn"))))
    falls = Fraction(1, 4) * Fraction(3, 4)
    assert odds.harm[1]["out"] == falls
    assert odds.harm[0]["killed"] == falls * Fraction(1, 6)


def test_regeneration_undoes_a_push():
    odds = odds_of(fight_trials.melee(staged(figure(2), figure(2, "knits"))))
    assert (odds.outcomes["wins_pushed"], odds.harm[1]["lost_rep"]) == (Fraction(1, 4), 0)


def test_two_scores_that_are_worded_alike_are_kept_apart():
    trial = fight_trials.melee(staged(figure(1), figure(1, "fickle")))
    odds = odds_of(trial)
    assert [*map(possible, (odds.outcomes, odds.final, *odds.harm))] == face_by_face(trial)


MELEES = {
    "thorns": {"A": figure(4, "shield", hardiness=2), "x": figure(3, "thorns", "knits")},
    "venom": {"A": figure(3, "thorns", "stubborn"), "x": figure(4, "venom", "bursts")},
    "thorns of two": {"A": figure(5), "x": figure(3, "thorns"), "y": figure(3, "thorns", "venom")},
    "bursts of two": {
        "A": figure(5, "stubborn", "knits"),
        "x": figure(2, "bursts"),
        "y": figure(3, "bursts", hardiness=1),
    },
}
CROWD = {"x": figure(2, "thorns", "bursts"), "y": figure(3, "stubborn", "bursts")}


def agree(odds, drawing, cast, procedure, tries=1200):
    real, dice, seen = scene_from(drawing, rules=POWERS, **cast), Stream(5), Counter()
    for _ in range(tries):
        table = Table(real.table.setup, copied(real.state), None, dice, dice, None, real.table.grid)
        procedure(table)
        for place, name in enumerate(cast):
            seen[place, fight_trials.harm_to(after := table.figures[name], real[name])] += 1
            seen[place, "sick"] += bool(after.conditions) and after.status != "dead"
    for place, (harm, gains) in enumerate(zip(odds.harm, odds.gains, strict=True)):
        assert sum(harm.values()) == 1
        for result, chance in ({"sick": 0} | harm | gains).items():
            spread = sqrt(tries * chance * (1 - chance))
            assert abs(seen[place, result] - tries * chance) <= 4 * spread + (chance > 0)


@pytest.mark.parametrize("cast", MELEES.values(), ids=MELEES)
def test_a_melee_agrees_with_the_engines_frequencies(cast):
    odds = odds_of(fight_trials.melee(staged(*cast.values())))
    drawing = TWO if "y" in cast else ONE
    agree(odds, drawing, cast, lambda table: fight_round(table, table.state.party))


@pytest.mark.parametrize("deed", ["shoot", "fireball", "dart", "glare"])
def test_a_shot_or_an_action_agrees_with_the_engines_frequencies(deed):
    cast = {"A": figure(4, "wizard", "venom", weapons=["crossbow"]), **CROWD}
    scene = staged(*cast.values(), inches=3)
    trial = fight_trials.shot(scene) if deed == "shoot" else fight_trials.action(scene, deed)
    option = Option(Verb.SHOOT, "x") if deed == "shoot" else option_to_use[deed, "x"]
    agree(odds_of(trial), APART, cast, lambda t: do_on_the_spot(t, t.figures["A"], option.answer()))


@pytest.mark.parametrize("cast", MELEES.values(), ids=MELEES)
def test_the_odds_shown_for_a_fight_are_the_engines_frequencies(cast):
    scene, option = (
        scene_from(TWO if "y" in cast else ONE, rules=POWERS, **cast),
        Option(Verb.FIGHT, "x"),
    )
    check(scene.table.setup, scene.state, "A", option, shown(scene, option), tries=1000)


@pytest.mark.parametrize("option", [Option(Verb.SHOOT, "x"), option_to_use["fireball", "x"]])
def test_the_odds_shown_from_afar_are_the_engines_frequencies(option):
    scene = scene_from(APART, rules=POWERS, A=figure(4, "wizard", weapons=["crossbow"]), **CROWD)
    odds = shown(scene, option)
    assert odds["falls"] > 0
    check(scene.table.setup, scene.state, "A", option, odds, tries=1000)


def test_a_bystander_who_bursts_in_turn_is_counted():
    """Each burst fells a neighbour on four faces of six."""
    cast = {"A": figure(1, weapons=["bow"]), "x": figure(1, "bursts", ac=0)}
    alone = scene_from(FIELD.format(".A..xB..", "........"), rules=POWERS, **cast)
    odds = shown(alone, Option(Verb.SHOOT, "x"))
    assert odds["fells_a_friend"] == odds["drops"] * Fraction(4, 6)
    assert odds_phrase(odds).endswith("to fell a friend")
    chain = scene_from(
        FIELD.format(".A..xyB.", "........"), rules=POWERS, y=figure(1, "bursts"), **cast
    )
    assert shown(chain, Option(Verb.SHOOT, "x"))["fells_a_friend"] == odds["drops"] * Fraction(4, 9)


def test_an_action_works_only_if_something_comes_of_it():
    scene = scene_from(APART, rules=POWERS, A=figure(4, "wizard"))
    assert shown(scene, option_to_use["glare", "x"]) == {"works": Fraction(1, 4)}


def test_a_modifier_that_depends_on_the_occasion_counts():
    scene = scene_from(ONE, rules=POWERS, A=figure(3, "rage"))
    scene["A"].rep = 2
    plain = scene_from(ONE, A=figure(4))
    assert (
        shown(scene, Option(Verb.FIGHT, "x"))["drops"]
        == shown(plain, Option(Verb.FIGHT, "x"))["drops"]
    )


def test_a_scenarios_triggers_count_and_the_game_is_left_untouched():
    scene = scene_from(ONE, rules=POWERS, A=figure(1), x=figure(1, "splits"))
    curse = [{"status": "out", "to": "heroes"}, {"summon": "2 Goblins"}, {"gold": 5}]
    triggers = ({"on": "falls", "once": True, "do": curse},)
    setup = scene.table.setup
    scene.table.setup = evolve(setup, scenario=evolve(setup.scenario, triggers=triggers))
    before = dump_state(scene.state)
    assert shown(scene, Option(Verb.FIGHT, "x"))["falls"] == Fraction(1, 2)
    assert dump_state(scene.state) == before


def test_too_many_ways_show_rough_odds_and_an_endless_chain_none():
    mob = ".......\n....xxx\n.A..xxx\n....xxx\n......."
    scene = scene_from(mob, rules=POWERS, A=figure(4, "wizard"), x=figure(3, hardiness=2))
    assert shown(scene, option_to_use["fireball", "x5"])["rough"] == 1
    endless = scene_from(ONE, rules=POWERS, x=figure(1, "echo"))
    assert shown(endless, Option(Verb.FIGHT, "x")) is None
