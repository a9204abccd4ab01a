"""Whole games on every generator, stocking table and sample map."""

from pathlib import Path

import pytest
from attrs import evolve

from skirmish.bots.careful import Careful
from skirmish.bots.enemy import Denizens
from skirmish.engine.snapshot import dump_state
from skirmish.formats.dungeons.making import Request, make_dungeon
from skirmish.formats.dungeons.presets import PRESETS, STOCKINGS
from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.model.dungeon import DoorState
from skirmish.model.plan import KeyEntry
from skirmish.model.results import Outcome
from skirmish.render.commentary import commentary
from skirmish.render.maps.crawl_svg import svg_map
from skirmish.render.maps.crawl_text import crawl_map
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import tell
from skirmish.starting import laid_out, new_game, play_crawl, players_for
from tests.audit import audit
from tests.dungeons import GOBLIN, door, held_by, plan_from, secret, setup_in
from tests.invariants import play_checked

SAMPLES = sorted((Path(__file__).parents[3] / "shared/samples/maps").glob("*.json"))


def play(setup, seed, tactics, resuming=False):
    setup = laid_out(setup, seed)
    events = play_checked(setup, seed, players_for(tactics, seed), resuming=resuming)
    audit(log_lines(events))
    return setup, events


@pytest.mark.parametrize(("seed", "preset"), list(enumerate(PRESETS)))
def test_every_preset_at_random_bare_and_stocked(seed, preset):
    play(load_setup("classic", generator=preset, army="random"), seed, "random")
    stocking = STOCKINGS[seed % len(STOCKINGS)]
    setup, events = play(load_setup("classic", generator=preset, stocking=stocking), seed, "random")
    rebuilt = rebuild(events)
    assert max(map(len, crawl_map(rebuilt).plain.splitlines())) <= 80
    assert svg_map(rebuilt) and commentary(events)
    assert tell(setup, events)[-1].kind == "ending"


def test_a_stocked_game_resumed_from_json_at_every_step_is_the_same_game():
    setup = load_setup("cellars", generator="halls", stocking="moldvay", settings=["chambers=4"])
    play(setup, 1, "random", resuming=True)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_every_sample_map_is_crawled_to_an_end(sample):
    outcome = play_crawl(load_setup(map=sample, stocking="odnd"), 1).summary.outcome
    assert outcome in (Outcome.SUCCESS, Outcome.WITHDREW, Outcome.WIPED_OUT)


@pytest.mark.parametrize("army", ["undead", "random"])
def test_a_crawl_is_in_the_dungeon_that_the_dungeon_command_draws(army):
    asked = {"generator": "maze", "stocking": "adnd", "army": army, "settings": ("twistiness=90",)}
    assert laid_out(load_setup(**asked), 5).plan == make_dungeon(Request(seed=5, **asked))


def test_the_turn_limit_grows_with_the_map_unless_it_was_set():
    setup = laid_out(load_setup("classic", generator="maze"), 1)
    assert setup.scenario.turn_limit == 1000 + 25 * len(setup.plan.areas)
    setup = laid_out(load_setup("classic", generator="maze", settings=["turn_limit=50"]), 1)
    assert setup.scenario.turn_limit == 50


def imagined(plan):
    """How each option at the first question is imagined to end."""
    game = new_game(setup_in(plan), 1)
    view, options = game.view(), [o for o in game.pending.options if not o.choices]
    ends = [
        view.fork().play(option.answer(), sample, view.side, Careful(), Denizens())[0]
        for option in options
        for sample in range(3)
    ]
    return [dump_state(end._state) for end in ends]


def test_advice_knows_nothing_of_what_has_not_been_seen():
    rooms = "000111222\n" * 3
    one = plan_from(rooms, door(0, 1), door(1, 2), key={2: held_by(GOBLIN)})
    horde = held_by(*[GOBLIN] * 9, gold=999)
    other = plan_from(rooms, door(0, 1, DoorState.LOCKED), secret(1, 2), key={1: horde})
    other = evolve(other, key=(evolve(other.key[0], cache=50), horde, KeyEntry()))
    assert imagined(one) == imagined(other)
    assert len(set(imagined(one))) > 3
