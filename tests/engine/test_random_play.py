"""Whole games, with every invariant checked after every step."""

from functools import cache

import pytest
from attrs import evolve

from skirmish.bots import bot
from skirmish.formats.files import bundled
from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.model.state import ENEMY, PARTY
from skirmish.modes.variant import variant_of
from skirmish.starting import laid_out, players_for
from tests.audit import audit
from tests.invariants import play_checked

SCENARIOS = bundled.names("scenarios")
VARIANTS = {
    "narrow": ["lair.w=1"],
    "wide": ["lair.w=3"],
    "no diagonals": ["movement.diagonals=false"],
    "small page": ["lair.page_width=16", "lair.page_height=16"],
    "narrow, on a small page": ["lair.w=1", "lair.page_width=16", "lair.page_height=16"],
}


def all_random(seed):
    return {PARTY: bot("random", seed), ENEMY: bot("random", seed)}


def setup_of(scenario, army):
    """A race is cut to a sprint here; its own tests check whole ones."""
    if scenario != "race":
        return load_setup(scenario, army=army)
    setup = load_setup(scenario, army=army, settings=["heroes=2", "chambers=2"])
    classes = {name: evolve(each, goal=500, xp=5) for name, each in setup.mode.classes.items()}
    return evolve(setup, mode=evolve(setup.mode, classes=classes))


@cache
def host_of_sixty():
    dragons = load_setup("classic").party
    figures = [evolve(dragons.figures[n % 7], name=f"Dragon {n}", cv=1) for n in range(60)]
    return evolve(dragons, figures=tuple(figures), marching_order=())


def play(setup, seed, players, resuming=False):
    setup = laid_out(setup, seed)
    players = variant_of(setup.mode).players(setup, players)
    events = play_checked(setup, seed, players, resuming=resuming)
    assert [event.event for event in events].count("crawl_ended") == 1
    assert events[-1].event == "crawl_ended"
    audit(log_lines(events))


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize(("seed", "army"), list(enumerate(bundled.names("armylists"))))
def test_every_scenario_against_every_army(scenario, seed, army):
    """The enemy's own bot and a random one take turns, so that each army meets both."""
    at_random = (seed + SCENARIOS.index(scenario)) % 2
    players = all_random(seed) if at_random else players_for("random", seed)
    play(setup_of(scenario, army), seed, players)


def test_a_game_in_which_a_calculating_band_acts_first_on_the_lower_die():
    play(setup_of("coop", "random"), 133229, players_for("bold", 133229))


@pytest.mark.parametrize("party", bundled.names("rosters"))
@pytest.mark.parametrize(("seed", "tactics"), list(enumerate(["careful", "bold", "random"])))
def test_every_roster_with_each_quick_bot(party, seed, tactics):
    play(load_setup("classic", party=party, army="random"), seed, players_for(tactics, seed))


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("seed", range(3))
def test_other_grids(variant, seed):
    play(load_setup("classic", army="random", settings=VARIANTS[variant]), seed, all_random(seed))


@pytest.mark.parametrize("w", [1, 2])
def test_a_party_too_big_for_its_passages(w):
    setup = load_setup("classic", party=host_of_sixty(), army="random", settings=[f"lair.w={w}"])
    play(setup, w, players_for("random", w))


@pytest.mark.parametrize(("seed", "scenario"), list(enumerate(SCENARIOS)))
def test_a_game_resumed_from_json_at_every_step_is_the_same_game(scenario, seed):
    play(setup_of(scenario, "random"), seed, all_random(seed), resuming=True)
