"""Each moment comes when the manual says, to the right figure, with the right other party."""

from typing import get_args

import pytest
from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.model.powers import Moment
from skirmish.rules.combat.melee import fight_round
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import happens_to
from skirmish.starting import play_crawl
from tests.scenes import figure, scene_from

FELLS = "1 1 1 1 v 6 6 6"
PUSHES = "1 6 6 6 v 6 6 6"
EVEN = "6 6 6 6 v 6 6 6"


def watching(*moments, **trigger):
    return {"traits": {"watched": {"triggers": [{"on": on} | trigger for on in moments]}}}


def heard(scene):
    return [(each.on, each.figure, each.other) for each in scene.all("triggered")]


def melee(dice, rules, drawing="#As..t#"):
    cast = {"A": figure(4, "watched"), "s": figure(3, "watched")}
    scene = scene_from(drawing, dice, rules=rules, **cast)
    fight_round(scene.table, scene.party)
    return scene


def test_a_felling_blow_brings_its_moments_in_order():
    scene = melee(FELLS, watching(*get_args(Moment)))
    assert heard(scene) == [
        ("would_fall", "s", "A"),
        ("hits", "A", "s"),
        ("is_hit", "s", "A"),
        ("fells", "A", "s"),
        ("falls", "s", "A"),
        ("after_melee", "A", "s"),
    ]


def test_an_even_round_is_no_hit():
    scene = melee(EVEN, watching("hits", "is_hit", "after_melee"))
    assert heard(scene) == [("after_melee", "A", "s"), ("after_melee", "s", "A")]


def test_an_effects_own_hit_sets_off_no_hits():
    rules = watching("hits", "is_hit", do=[{"hit": 0, "to": "other"}])
    assert len(heard(melee(PUSHES, rules))) == len(melee(PUSHES, rules).all("struck")) == 2


def test_a_spell_hits():
    cast = {"A": figure(4, "caster", "watched"), "s": figure(3, "watched")}
    scene = scene_from("#A..s#", PUSHES, rules=watching("hits", "is_hit"), **cast)
    scene.use("A", "dazzle", "band-1")
    assert heard(scene) == [("hits", "A", "s"), ("is_hit", "s", "A")]


def test_once_counts_for_each_figure():
    scene = melee(f"{EVEN} {EVEN}", watching("after_melee", once=True))
    fight_round(scene.table, scene.party)
    assert len(heard(scene)) == 2


def test_a_fight_that_a_trigger_ends_is_over_before_anyone_acts():
    rules = watching("turn_ends", do=[{"status": "dead"}])
    scene = scene_from("#A..s#", rules=rules, s=figure(3, "watched"))
    happens_to(scene.table, "turn_ends", [scene["s"]])
    settle(scene.table)
    assert scene.one("fight_ended").result == "won"


@pytest.fixture(scope="module")
def crawls():
    """A hero who hears every moment, in a scenario that does too."""
    triggers = [{"on": on} for on in get_args(Moment)]
    setup = load_setup("classic", rules=watching(*get_args(Moment)))
    party = [evolve(each, traits=(*each.traits, "watched")) for each in setup.party.figures]
    setup = evolve(
        setup,
        party=evolve(setup.party, figures=tuple(party)),
        scenario=evolve(setup.scenario, triggers=tuple(triggers)),
    )
    return [
        play_crawl(setup, seed, bot).events for seed in range(6) for bot in ("careful", "random")
    ]


@pytest.mark.parametrize("moment", [on for on in get_args(Moment) if on != "works"])
def test_each_moment_comes_in_play_to_figures_and_to_the_scenario(crawls, moment):
    fired = [e for events in crawls for e in events if e.event == "triggered" and e.on == moment]
    assert {event.source for event in fired} == {"watched", "classic"}


@pytest.mark.parametrize(
    ("moment", "event"), [("fight_ends", "fight_ended"), ("enters", "entered")]
)
def test_a_scenario_hears_a_moment_once_however_many_figures_have_it(crawls, moment, event):
    for events in crawls:
        fired = [e for e in events if e.event == "triggered" and e.on == moment and not e.figure]
        came = [e for e in events if e.event == event and getattr(e, "area", 0) is not None]
        assert len(fired) == len(came)


def test_listening_changes_no_die(crawls):
    plain = play_crawl(load_setup("classic"), 0, "careful")
    assert crawls[0][-1].summary.turns == plain.summary.turns
