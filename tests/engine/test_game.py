import json

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from skirmish import Answer, Auto, Game, InputError, Outcome, Status, load_setup, new_game
from skirmish.bots import bot
from skirmish.engine.autoplay import play_out, seat
from skirmish.engine.fork import copied
from skirmish.engine.json_codec import dump, load
from skirmish.engine.snapshot import dump_state, load_state
from skirmish.formats.files import bundled
from skirmish.formats.rules.rulebook import amend
from skirmish.model import events as ev
from skirmish.model.chapters import Edit, Entry, OwnDice, Throw
from skirmish.model.decisions import Decision, Question, Verb
from skirmish.starting import play_crawl, players_for

LAIR, CELLARS = load_setup("classic"), load_setup("cellars")


def stored_and_read(chapter):
    entries = load(dump(chapter.entries, tuple[Entry, ...]), tuple[Entry, ...])
    events = load(dump(chapter.events, tuple[ev.Event, ...]), tuple[ev.Event, ...])
    return evolve(chapter, entries=entries, events=events)


def reopened(game, own_dice=OwnDice.NONE):
    chapters = [*game.chapters[:-1], stored_and_read(game.chapters[-1])]
    return Game(game.setup, chapters, players_for("careful", 0), own_dice=own_dice)


def at(kind, setup=LAIR, seed=0, verb=None):
    """A game that stands at the first question of this kind."""
    for attempt in range(seed, seed + 50):
        game = new_game(setup, attempt)
        while game.pending:
            if game.pending.kind is kind and (verb is None or game.pending.find(verb)):
                return game
            game.auto()
    raise AssertionError(f"no {kind} in 50 games")


def since(game, count, kind):
    return [event for event in game.events[count:] if isinstance(event, kind)]


@pytest.mark.parametrize("seed", range(3))
def test_auto_all_from_the_start_is_the_crawl_of_that_seed(seed):
    game, crawl = new_game(LAIR, seed), play_crawl(LAIR, seed)
    game.auto(Auto.ALL)
    assert (tuple(game.events), game.summary, game.pending) == (crawl.events, crawl.summary, None)


@pytest.mark.parametrize("own_dice", OwnDice)
def test_undoing_and_reopening_at_every_question_changes_nothing(own_dice):
    game = new_game(CELLARS, 1, own_dice=own_dice)
    for _ in range(40):
        if not (asked := game.pending):
            break
        seen = game.events
        game.auto()
        game.undo()
        assert (game.pending, game.events) == (asked, seen)
        game.auto()
        game = reopened(game, own_dice)
    if game.pending:
        game.auto(Auto.ALL)
    assert tuple(game.events) == play_crawl(CELLARS, 1).events


def test_undo_goes_all_the_way_back_and_no_further():
    game, asked = new_game(CELLARS, 2), []
    while game.pending:
        asked.append(game.pending)
        game.auto()
    while asked:
        game.undo()
        assert game.pending == asked.pop()
    with pytest.raises(InputError, match="nothing to undo"):
        game.undo()


def test_auto_fight_stops_when_the_fight_is_over_and_is_one_undo():
    game = at(Question.ORDERS)
    asked, count = game.pending, len(game.events)
    game.auto(Auto.FIGHT)
    assert len(since(game, count, ev.FightEnded)) == 1
    game.undo()
    assert game.pending == asked


def test_an_illegal_answer_changes_nothing():
    game = new_game(LAIR, 0)
    chapters = game.chapters
    for wrong in (Answer(Verb.CHARGE), Answer(Verb.ORDER), Answer(Verb.ORDER, "", ("nobody",))):
        with pytest.raises(InputError, match="not one of the options"):
            game.answer(wrong)
    assert game.chapters == chapters


def test_an_answer_leaves_earlier_chapters_as_the_same_objects():
    game = at(Question.ORDERS)
    closed = game.chapters[:-1]
    game.auto()
    assert closed and all(old is new for old, new in zip(closed, game.chapters, strict=False))


def test_typed_dice_are_used_and_take_their_places_in_the_stream():
    def first_throw():
        game = new_game(LAIR, 0, own_dice=OwnDice.PARTY)
        while not isinstance(game.pending, Throw) or game.pending.count < 2:
            game.auto()
        return game

    typed, rolled = first_throw(), first_throw()
    throw, count = typed.pending, len(typed.events)
    assert throw.side == "party"
    with pytest.raises(InputError, match=f"takes {throw.count}"):
        typed.roll([1] * (throw.count + 1))
    with pytest.raises(InputError, match="shows 1 to 6"):
        typed.roll([7] * throw.count)
    typed.roll([6] * throw.count)
    assert f"dice={(6,) * throw.count}" in repr(typed.events[count:])
    typed.undo()
    typed.roll()
    rolled.roll()
    assert typed.events == rolled.events


def test_with_both_sides_dice_the_enemy_is_rolled_for_too():
    def sides(own_dice):
        game, asked = new_game(CELLARS, 0, own_dice=own_dice), set()
        while game.pending and game.summary.fights < 2:
            asked |= {game.pending.side} if isinstance(game.pending, Throw) else set()
            game.auto()
        return asked

    assert sides(OwnDice.PARTY) == {"party"}
    assert sides(OwnDice.BOTH) >= {"party", "enemy"}


@pytest.mark.parametrize("kind", [Question.EXPLORE, Question.ORDERS])
def test_an_edit_is_made_at_once_logged_and_undone(kind):
    game = at(kind)
    seen, asked = game.events, game.pending
    game.edit(Edit("gottfried", rep=2))
    assert game.view().figures["gottfried"].rep == 2
    assert [event.event for event in game.events[len(seen) :]] == ["edited", "rep_changed"]
    assert reopened(game).view().figures["gottfried"].rep == 2
    game.undo()
    assert (game.events, game.pending) == (seen, asked)


def test_a_figure_can_be_edited_between_the_figures_of_an_activation():
    game = at(Question.ORDERS)
    game.answer(Answer(Verb.EACH))
    waiting = game.pending.figure
    game.edit(Edit(waiting, status=Status.OUT))
    assert game.pending.figure != waiting


def test_edits_in_the_middle_of_an_action_count_at_once_and_build_on_each_other():
    game = at(Question.LOCKED_DOOR)
    asked = game.pending
    game.edit(Edit(note="a draught"))
    for change in ({"rep": 2}, {"ac": 7}):
        game.edit(Edit("jean-paul", evolve(game.view().figures["jean-paul"].profile, **change)))
    for each in (game, reopened(game)):
        hero = each.view().figures["jean-paul"]
        assert (hero.rep, hero.ac, each.pending, each.rewound) == (2, 7, asked, False)
        assert [note.text for note in since(each, 0, ev.Noted)] == ["a draught"]


@pytest.mark.parametrize("seed", range(4))
def test_a_note_at_the_last_question_is_in_the_journal(seed):
    game = new_game(load_setup("barrow"), seed, own_dice=OwnDice.BOTH)
    while game.pending:
        game.auto()
    game.undo()
    game.edit(Edit(note="last words"))
    game.auto()
    assert game.pending is None
    assert [note.text for note in since(game, 0, ev.Noted)] == ["last words"]


@pytest.mark.parametrize("own_dice", [OwnDice.NONE, OwnDice.ALL])
def test_redo_gives_back_all_that_was_undone(own_dice):
    game, seen = new_game(CELLARS, 2, own_dice=own_dice), []
    inputs = [game.auto] * 6 + [lambda: game.edit(Edit(note="hm")), lambda: game.auto(Auto.FIGHT)]
    for give in (*inputs, game.auto, lambda: game.auto(Auto.ALL)):
        give()
        seen.append((game.pending, game.events))
    chapters = game.chapters
    while game.can_undo:
        game.undo()
    for position in seen:
        game.redo()
        assert (game.pending, game.events) == position
    assert (game.chapters, game.rewound) == (chapters, False)
    with pytest.raises(InputError, match="nothing to redo"):
        game.redo()


def test_a_new_answer_ends_redo():
    game = at(Question.ORDERS)
    game.undo()
    game.auto()
    assert (game.can_redo, game.abandoned) == (False, 1)


def test_auto_fight_leaves_the_other_player_to_answer():
    game = new_game(LAIR, 1, humans=["party", "enemy"])
    while game.pending.kind is not Question.ORDERS or game.pending.side != "party":
        game.auto()
    game.auto(Auto.FIGHT)
    asked = set()
    while game.view().fight:
        asked.add(game.pending.side)
        game.auto()
    assert asked == {"enemy"}


@pytest.mark.parametrize("own_dice", [OwnDice.NONE, OwnDice.PARTY])
def test_cutting_back_stops_at_the_players_very_next_question(own_dice):
    by_hand, questions = new_game(LAIR, 11, own_dice=own_dice), []
    for _ in range(30):
        questions.append((len(by_hand.events), by_hand.pending))
        by_hand.auto()
    watched = new_game(LAIR, 11, own_dice=own_dice)
    watched.auto(Auto.ALL)
    for events in range(0, questions[-1][0], 7):
        game = watched.branch()
        game.cut_back(events)
        assert (len(game.events), game.pending) == next(q for q in questions if q[0] >= events)


@pytest.mark.parametrize("scenario", bundled.names("scenarios"))
def test_what_snapshots_share_is_never_changed(scenario):
    game = new_game(load_setup(scenario), 3)
    while game.pending:
        game.auto(Auto.FIGHT)
        state = game._sitting.start
        assert json.loads(dump_state(state))["data"] == json.loads(dump(state))
    assert tuple(game.events) == play_crawl(load_setup(scenario), 3).events


def test_removing_the_last_enemy_ends_the_fight():
    game = at(Question.ORDERS, CELLARS)
    count = len(game.events)
    while not since(game, count, ev.FightEnded):
        game.edit(Edit(game.view().foes()[0].id, status=Status.DEAD))
    assert since(game, count, ev.FightEnded)[0].result == "won"


def test_killing_every_hero_by_hand_ends_the_crawl():
    game = new_game(load_setup("barrow"), 0)
    game.edit(Edit("vesna", status=Status.DEAD))
    assert game.summary.outcome is Outcome.WIPED_OUT


def test_a_figure_is_only_placed_on_free_floor():
    game = at(Question.ORDERS)
    one, other = game.view().friends()[:2]
    with pytest.raises(InputError, match="is standing on"):
        game.edit(Edit(one.id, square=other.square))
    with pytest.raises(InputError, match="not a floor square"):
        game.edit(Edit(one.id, square=1))
    taken = {figure.square for figure in game.view().figures.values()}
    free = next(
        s for s in game.view().dungeon.areas[game.view().fight.area].squares if s not in taken
    )
    game.edit(Edit(one.id, square=free))
    assert game.view().figures[one.id].square == free


def test_corrected_rules_hold_from_then_on_and_can_be_undone():
    game = at(Question.EXPLORE)
    game.edit(Edit(rules=amend(game.setup.rules, {"rest": {"turns": 9}})))
    assert game.events[-1].changed == ("rest",)
    game.auto()
    assert reopened(game).view().rules.rest.turns == 9
    game.undo()
    game.undo()
    assert game.view().rules.rest.turns == 3


def test_rules_that_lack_a_figures_weapon_are_refused():
    weapons = {name: weapon for name, weapon in LAIR.rules.weapons.items() if name != "halberd"}
    with pytest.raises(InputError, match='Johann has "halberd"'):
        new_game(LAIR, 0).edit(Edit(rules=evolve(LAIR.rules, weapons=weapons)))


def test_answers_that_no_longer_fit_begin_their_step_again():
    game = at(Question.LOCKED_DOOR)
    last = game.chapters[-1]
    stale = evolve(last.entries[-1], answer=Answer(Verb.WAY, "999"))
    game.chapters = (*game.chapters[:-1], evolve(last, entries=(*last.entries[:-1], stale)))
    resumed = reopened(game)
    assert resumed.rewound
    assert resumed.pending.kind is Question.EXPLORE


@settings(max_examples=12)
@given(st.integers(0, 1000), st.randoms(use_true_random=False))
def test_any_mix_of_answers_and_edits_can_be_played_on_and_reopened(seed, luck):
    game, player = new_game(CELLARS, seed), bot("random", seed)
    for _ in range(50):
        if not isinstance(game.pending, Decision):
            break
        view = game.view()
        if luck.random() < 0.7:
            game.answer(player.decide(view, game.pending))
            continue
        figure = luck.choice(list(view.figures))
        squares = [square for area in view.dungeon.areas for square in area.squares]
        edits = [Edit(figure, status=status) for status in (*Status, Status.READY)]
        edits += [Edit(figure, square=luck.choice(squares))] * 4 if squares else []
        try:
            game.edit(luck.choice(edits))
        except InputError:
            continue
    again = reopened(game)
    assert (again.events, again.pending, again.rewound) == (game.events, game.pending, False)


@pytest.mark.parametrize("scenario", bundled.names("scenarios"))
def test_playing_from_a_copy_of_a_snapshot_never_changes_the_original(scenario):
    game = new_game(load_setup(scenario), 0)
    for _ in range(12):
        if game.pending:
            game.auto()
    snapshot = game.chapters[-1].snapshot
    original = load_state(snapshot)
    play_out(seat(game.setup, copied(original), players_for("careful", 0, game.setup)))
    assert dump_state(original) == snapshot
