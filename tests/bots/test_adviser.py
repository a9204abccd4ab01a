from attrs import evolve

from skirmish import Game, load_setup, new_game, play_crawl
from skirmish.bots.adviser import FEWEST, advise
from skirmish.bots.careful import Careful
from skirmish.bots.planner import Planner
from skirmish.engine.fork import copied
from skirmish.engine.snapshot import dump_state, load_state
from skirmish.model.chapters import Chapter, Edit
from skirmish.model.decisions import Question, Verb
from skirmish.model.results import Status
from skirmish.starting import players_for
from tests.scenes import figure, scene_from

LITTLE = 3000


def game_at_orders(drawing, seed=0, **cast):
    scene = scene_from(drawing, **cast)
    scene.state.seed, scene.fight.to_act = seed, ["party"]
    return Game(scene.table.setup, [Chapter(dump_state(scene.state))], players_for("careful", 0))


def ranking(game, effort=LITTLE):
    return [(p.option.id, p.scores) for p in advise(game.view(), game.pending, effort=effort)]


def test_a_swordsman_under_fire_is_told_to_close_in():
    archer = figure(4, weapons=["crossbow"], ac=0)
    game = game_at_orders("#A....s#", A=figure(6, "warrior"), s=archer)
    scene_options = [option.id for option in game.pending.options]
    best, *rest = advise(game.view(), game.pending, effort=20_000)
    assert scene_options == ["attack", "stand", "each", "withdraw"]
    assert best.option.id == "attack"
    assert sorted(prospect.option.id for prospect in rest) == ["stand", "withdraw"]
    assert all(best.lead_over(prospect) > 0 for prospect in rest)
    assert 0 < best.margin < 0.1


def test_a_weakling_facing_giants_is_told_to_withdraw():
    giant = figure(7, "undead", hardiness=5, ac=8)
    game = game_at_orders("#A....ss#", A=figure(2), s=giant)
    assert ranking(game)[0][0] == "withdraw"


def test_advice_does_not_depend_on_the_dice_to_come():
    one, other = (game_at_orders("#AB....ss#", seed) for seed in (1, 2))
    assert ranking(one) == ranking(other)
    assert len(set(ranking(one)[0][1])) > 1


def test_advice_in_the_middle_of_a_step_leaves_the_game_as_it_was():
    game = new_game(load_setup("classic"), 0)
    while game.pending.kind is not Question.ACTION:
        game.auto()
    before = (game.pending, game.events, game.chapters)
    assert all(len(scores) >= FEWEST for _, scores in ranking(game, effort=0))
    assert (game.pending, game.events, game.chapters) == before


def test_a_copy_of_the_state_is_equal_and_shares_nothing_that_changes():
    state = load_state(game_at_orders("#AB....ss#").chapters[0].snapshot)
    before, twin = dump_state(state), copied(state)
    assert dump_state(twin) == before
    twin.party.figures[0].rep = 1
    twin.fight.morale["party"].figures.clear()
    twin.sites[0].searched = True
    twin.dungeon.links[0].b = 9
    assert dump_state(state) == before


def test_the_planner_plays_the_same_whole_crawl_from_the_same_seed(monkeypatch):
    monkeypatch.setattr("skirmish.bots.planner.EFFORT", 0)
    monkeypatch.setattr("skirmish.bots.planner.EFFORT_BETWEEN_FIGHTS", 0)
    setup = load_setup("barrow")
    setup = evolve(setup, scenario=evolve(setup.scenario, encounter_rating=1))
    crawl = play_crawl(setup, 1, "planner")
    assert crawl.summary.fights
    assert crawl.summary.outcome != "timeout"
    assert play_crawl(setup, 1, "planner") == crawl


def test_the_planner_takes_the_wanderers_alone_rather_than_with_the_main_body():
    game = new_game(load_setup("classic"), 0, "planner")
    while not (game.pending.find(Verb.WAIT) and careful_answer(game).verb is Verb.WAY):
        game.answer(careful_answer(game))
    assert game.pending.kind is Question.EXPLORE
    assert Planner().decide(game.view(), game.pending).verb is Verb.WAIT


def careful_answer(game):
    return Careful().decide(game.view(), game.pending)


def test_advice_is_given_at_and_after_a_question_that_an_edit_has_raised():
    game = game_at_orders("#AB....ss#", A=figure(6, star=True), B=figure(5, star=True))
    game.edit(Edit(game.view().party.figures[0].id, status=Status.OUT))
    asked = []
    while Question.ORDERS not in asked:
        asked.append(game.pending.kind)
        before = game.chapters
        assert all(len(scores) >= FEWEST for _, scores in ranking(game, effort=0))
        assert game.chapters == before
        game.answer(game.pending.options[0].answer())
    assert asked[0] is Question.CRISIS_TEST
