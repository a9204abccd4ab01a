"""A refereed game from the first room to the end, and all that it remembers on the way."""

import random

import pytest
from attrs import evolve

from skirmish.errors import InputError
from skirmish.formats.newcomers import read_add
from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import Edit, Throw
from skirmish.model.decisions import Question
from skirmish.model.results import Status
from skirmish.render.referee import guide, heading, news
from skirmish.render.story import tell
from skirmish.rules.tabletop.declaring import any_call
from skirmish.starting import new_game
from tests.refereeing import call, play_at_random, refereed


def named(events):
    return [event.event for event in events]


def a_turn(game, ours, theirs):
    before = len(game.events)
    call(game, "turn")
    for die in (ours, theirs):
        game.roll([die])
    while isinstance(game.pending, Throw):
        game.roll()
    return game.events[before:]


def test_explore_goes_as_far_as_one_new_area_and_says_how_to_lay_it_out():
    game = refereed(seed=3)
    for found in (1, 2):
        call(game, "explore")
        while not any_call(game.pending):
            play_at_random(game, random.Random(0), 1)
        assert named(game.events).count("area_found") == found
    assert '" west to east by' in guide(game.view())[0]


def test_each_sides_triggers_wait_for_its_activation_and_none_is_missed():
    game = refereed(own_dice="both")
    call(game, "add 2 skeleton")
    call(game, "cast ispitan", "dazzle")
    game.roll([1] * 5)
    game.roll([6] * 3)
    assert "tested" not in named(a_turn(game, 3, 2))
    assert heading(game.view()) == "The party acts"
    call(game, "turn")
    assert (game.pending.figure, game.pending.count) == ("skeleton-1", 2)


def test_a_crisis_recovery_and_loot_follow_unasked():
    game = refereed(seed=2, army="goblins")
    call(game, "add 4 goblin")
    game.edit(Edit("jean-paul", status=Status.OUT))
    for foe in game.view().foes():
        if game.view().fight and game.view().figures[foe.id].status is Status.READY:
            call(game, f"hardiness {foe.id}")
    rules = [event.rule for event in game.events if event.event in ("tested", "looted")]
    assert (rules[0], rules[-2:]) == ("crisis", ["recovery", "loot"])


def test_figures_that_are_taken_off_bring_no_crisis_and_no_loot():
    game = refereed(army="goblins")
    call(game, "add 3 goblin")
    assert named(call(game, "remove goblin-1 goblin-2")) == ["status_changed"] * 2
    assert named(call(game, "remove goblin-3")) == ["status_changed", "fight_ended", "activation"]


def test_a_pef_is_a_marker_until_it_is_seen():
    game = refereed(own_dice="both")
    call(game, "muster 3")
    before = len(game.events)
    assert "pef_resolved" not in named(a_turn(game, 5, 5))
    assert "Put down a marker for PEF D" in news(game, before)[-1].text
    call(game, "pef")
    game.roll([1, 1])
    assert len(game.view().fight.groups) == 3


def test_those_who_withdraw_fight_a_round_that_they_cannot_win():
    game = refereed()
    call(game, "add skeleton")
    call(game, "withdraw")
    assert call(game, "melee gottfried skeleton-1")[0].cannot_win == "party"
    assert [e.result for e in call(game, "next") if e.event == "fight_ended"] == ["withdrew"]


def test_the_enemy_is_told_to_do_what_its_tactics_and_powers_say():
    game = refereed("lair", army="goblins", own_dice="both")
    for line in ("add 2 goblin", "add goblin archer", "add giant spider"):
        call(game, line)
    a_turn(game, 6, 1)
    goblins, archer, spider, melee = guide(game.view())
    assert goblins == 'The 2 goblins: move 8" toward the nearest hero.'
    assert 'keep 5" from the heroes; then shoot the nearest hero in sight within 24"' in archer
    assert "Sir Charles Atain, whom it cannot hurt" in archer
    assert spider.startswith("Giant spider 1: web the nearest hero in sight within")
    assert "at most 3 to one" in melee


def test_one_that_is_jammed_goes_round_in_its_next_activation_and_not_in_this():
    game = refereed("lair", own_dice="both")
    call(game, "add ghoul")
    a_turn(game, 6, 1)
    assert "jammed" in guide(game.view())[0]
    call(game, "jammed ghoul-1")
    assert "Ghoul" not in guide(game.view())[0]
    a_turn(game, 6, 1)
    assert "come out beside" in guide(game.view())[0]


def test_a_turn_that_is_called_between_fights_shows_its_dice():
    game = refereed(seed=3)
    for line in ("add skeleton", "remove skeleton-1"):
        call(game, line)
    before = len(game.events)
    call(game, "turn")
    assert news(game, before)[0].text.startswith("Activation")


@pytest.mark.parametrize("outcome", ["success", "withdrew", "wiped_out"])
@pytest.mark.parametrize("line", ["note", "trap johann 1", "explore", "add 2 skeleton"])
def test_it_ends_when_and_as_the_player_says(line, outcome):
    game = refereed(seed=3)
    if line != "note":
        call(game, line)
    call(game, f"end {outcome}")
    play_at_random(game, random.Random(0), 5)
    assert (game.pending, game.summary.outcome) == (None, outcome)
    assert tell(game.setup, game.events)


@pytest.mark.parametrize(
    ("scenario", "army"),
    [("lair", "undead"), ("lair", "ratmen"), ("lair", "cult"), ("quest", None)],
)
def test_any_taps_at_all_leave_a_game_that_can_be_told_undone_and_redone(scenario, army):
    game = refereed(scenario, seed=5, army=army, own_dice="party")
    play_at_random(game, random.Random(5), 150, lambda game: guide(game.view()))
    events = game.events
    assert "melee" in named(events)
    assert tell(game.setup, events) and news(game, 0)
    for step in [game.undo] * 10 + [game.redo] * 10:
        step()
    assert game.events == events


def test_no_bot_plays_it_and_no_mode_of_the_grid_is_refereed():
    with pytest.raises(InputError, match="real table"):
        refereed().auto()
    with pytest.raises(InputError, match="cannot be refereed"):
        refereed("race")


def test_add_works_in_a_fight_on_the_grid_and_only_there():
    game = new_game(load_setup("classic"), 1)
    edit = read_add("2 riders", game.setup, game.setup.rules)
    with pytest.raises(InputError, match="only be added to a fight"):
        game.edit(edit)
    while game.pending.kind is not Question.ORDERS:
        game.auto()
    before = set(game.view().figures)
    game.edit(edit)
    added = [foe for foe in game.view().foes() if foe.id not in before]
    assert [(foe.profile.name, foe.square in game.view()._table.grid.area_at) for foe in added] == [
        ("Skeleton rider", True)
    ] * 2
    game.auto("all")
    assert game.summary.outcome


def test_every_hero_is_on_the_table_however_small_the_first_area():
    crowd = evolve(party := load_setup().party, marching_order=())
    figures = (evolve(each, name=f"{each.name} {n}") for each in party.figures for n in range(9))
    game = refereed(party=evolve(crowd, figures=tuple(figures)))
    for _ in range(2):
        call(game, "add 30 skeleton")
    view = game.view()
    assert (len(view.party.on_map), len(view.groups["band-1"].on_map)) == (63, 60)
