"""Whole quests: by every bot, by two humans, and as a warband's campaign."""

from statistics import fmean

import pytest
from attrs import evolve

from skirmish.bots import bot
from skirmish.bots.adviser import advise
from skirmish.engine.game import Auto
from skirmish.errors import InputError
from skirmish.formats.files import bundled
from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.model.decisions import Decision, Option, Question, Verb
from skirmish.model.results import Outcome, Status
from skirmish.render import prompts
from skirmish.render.commentary import commentary
from skirmish.render.rebuilt_state import RebuiltState
from skirmish.render.report.formats import report_html
from skirmish.render.story import tell
from skirmish.render.terminal.screen import Size, screen
from skirmish.saves.games import crawl_with_warband, warband_setup
from skirmish.starting import laid_out, new_game, play_crawl, players_for
from skirmish.store import open_store
from tests.audit import audit
from tests.commands import skirmish
from tests.invariants import play_checked


def quest(number, *settings):
    return load_setup("keeper", settings=[f"quest={number}", *settings])


@pytest.mark.parametrize("number", range(1, 11))
def test_random_play_keeps_the_invariants_and_can_be_told(number):
    setup = laid_out(quest(number), number)
    players = players_for(("careful", "bold")[number % 2], number, setup)
    for sides in (players, dict.fromkeys(players, bot("random", number))):
        events = play_checked(setup, number, sides)
        audit(log_lines(events))
        assert commentary(events)
        story = tell(setup, events)
        assert f"uest {number} is" in story[-1].text and "PEF" not in story[0].text


@pytest.mark.parametrize("scenario", ["keeper", "coop"])
def test_the_boss_is_never_called_by_the_lairs_words(scenario):
    told = ""
    for seed in range(4, 8):
        crawl = play_crawl(load_setup(scenario, settings=["discovery.most=0"]), seed)
        told += report_html(crawl.setup, crawl.summary, crawl.events).lower()
        told += " ".join(line.text for line in commentary(crawl.events)).lower()
    assert "is the boss" in told and ", the boss, is" in told
    assert "main body" not in told and "big bad" not in told


def test_a_game_resumed_from_json_at_every_step_is_the_same_game():
    setup = laid_out(quest(2, "appetite=greedy"), 1)
    assert play_checked(setup, 1, players_for("careful", 1, setup), resuming=True)


def test_a_party_that_loots_and_rests_everywhere_meets_a_harder_boss():
    def main_body(appetite):
        setup = quest(10, f"appetite={appetite}")
        events = [event for seed in range(15) for event in play_crawl(setup, seed).events]
        met = [e for e in events if e.event == "mustered" and e.force == "main_body"]
        return fmean(sum(figure.profile.cv for figure in each.figures) for each in met)

    assert main_body("greedy") > 1.2 * main_body("frugal")


def test_two_humans_have_words_for_every_question_and_can_undo():
    game, asked = new_game(quest(10), 1, humans=["party", "enemy"]), set()
    wanted = {("enemy", Question.GROWTH), ("enemy", Question.CARD), ("party", Question.CARD)}
    while game.pending and not wanted <= asked:
        view, decision = game.view(), game.pending
        labels = [prompts.label(view, decision, option) for option in decision.options]
        assert prompts.prompt(view, decision) and "might" in prompts.goal(view) and all(labels)
        if (decision.side, decision.kind) in wanted - asked:
            game.answer(decision.options[-1].answer())
            game.undo()
            assert game.pending == decision
        asked.add((decision.side, decision.kind))
        game.auto()
    assert wanted <= asked


def test_advice_weighs_the_cards_and_changes_nothing():
    game = new_game(quest(10), 1)
    while game.pending.kind is not Question.CARD:
        game.auto(Auto.DECISION)
    events = game.events
    prospects = advise(game.view(), game.pending, effort=1)
    assert {prospect.option for prospect in prospects} == set(game.pending.options)
    assert game.events == events


def test_advice_plays_on_with_a_party_that_fetches_its_spirits_and_breaks_wards():
    game = new_game(quest(5, "alarm.most=0"), 3)
    while not game.pending.find(Verb.BREAK) or game.pending.kind is not Question.EXPLORE:
        game.auto()
    counsel, search = game.setup.mode.counsel, game.pending.find(Verb.SEARCH).answer()
    ends = [
        game.view().fork().play(search, n, "party", counsel.own, counsel.others)[0]
        for n in range(8)
    ]
    assert all(end.mode_state.wards_broken for end in ends)
    assert any(end.mode_state.returns for end in ends)


def test_the_keeper_is_advised_against_the_party():
    game = new_game(quest(10), 1, humans=["enemy"])
    view, counsel = game.view("enemy"), game.setup.mode.counsel
    best = advise(view, game.pending, effort=1, counsel=counsel)[0]
    end, _ = view.fork().play(best.option.answer(), 0, "enemy", counsel.others, counsel.own)
    assert best.scores[0] == 1 - counsel.score(end) and end.outcome
    out = skirmish("play", "keeper", "--human", "enemy", "--seed", 1, typed="advise\n").out
    assert "is the heroes beaten" in out and "Heroes lost" not in out


def test_a_warband_keeps_its_kit_and_goes_on_to_its_next_quest(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path))
    skirmish("warband", "new", "Four", "--from", "doorbreakers")

    def come_home(outcome, *settings, found=()):
        crawl = play_crawl(warband_setup(store, "Four", "keeper", settings=settings), 1)
        profiles = list(crawl.setup.party.figures)
        profiles[0] = evolve(profiles[0], traits=profiles[0].traits + found)
        fates = zip(crawl.summary.figures, profiles, strict=True)
        figures = tuple(evolve(fate, profile=p, status=Status.READY) for fate, p in fates)
        summary = evolve(crawl.summary, outcome=outcome, figures=figures)
        crawl_with_warband(store, "Four", evolve(crawl, summary=summary))
        kit = sum(e.gain for e in crawl.events if e.event == "boss_fed" and e.cause == "kit")
        return crawl.setup.scenario.title, kit

    with open_store() as store:
        assert come_home(Outcome.WITHDREW) == ("the Toll House", 0)
        assert come_home(Outcome.SUCCESS, found=("war horn",)) == ("the Toll House", 0)
        assert come_home(Outcome.SUCCESS, "quest=3") == ("the Ossuary", 1)
        assert come_home(Outcome.SUCCESS) == ("the Kobold Barracks", 1)
        assert warband_setup(store, "Four", "keeper").mode.quest == 3
    shown = skirmish("warband", "show", "Four").out
    assert "It has won quests 1 to 2 of keeper." in shown
    assert "quest 3 of 10, the Ossuary:\n  skirmish play keeper --warband Four" in shown
    assert skirmish("warband", "show", "Four", "--json").json["quests_won"] == {"keeper": 2}


def test_the_screen_shows_a_spirit_and_the_whole_goal():
    typed = "1\nauto\nauto fight\nset Dagna status dead\nparty\n"
    out = skirmish("play", "keeper", "--set", "quest=5", "--seed", 3, typed=typed).out
    shown, party = out.partition("> set Dagna")[2].split("> party")
    assert "spirit  in chamber 2" in shown and "spirit" in party and "dead" not in party
    assert "wards: 3, alarm 0 quiet ──" in shown and "Cards: Call Back, Wilt, Second Wind" in shown
    assert "…" not in shown and max(map(len, shown.splitlines())) <= 80


def test_a_hero_who_is_killed_outside_returns_at_the_first_shrine():
    typed = "set Dagna status dead\n1\nlog all\n"
    code, out, _ = skirmish("play", "keeper", "--seed", 3, "--set", "discovery.most=0", typed=typed)
    assert code == 0 and "At the shrine, Dagna draws breath again." in out


def test_every_card_has_a_number_and_all_its_words():
    view = new_game(quest(1), 1).view()
    options = tuple(Option(Verb.PLAY, card) for card in view.mode.potions)
    asked = Decision(Question.CARD, "party", 0, options)
    shown = screen(view, asked, RebuiltState(), [], Size(50, 40), {}).plain
    assert max(map(len, shown.splitlines())) <= 50
    for number, option in enumerate(options, 1):
        assert f"{number} {prompts.label(view, asked, option)}" in " ".join(shown.split())


def test_a_simulation_names_its_quest():
    out = skirmish("simulate", "keeper", "--set", "quest=3", "--runs", 1, "--jobs", 1).out
    assert "in the Ossuary" in out


def test_a_band_that_has_won_every_quest_is_told_so():
    with pytest.raises(InputError, match="won every quest"):
        load_setup("keeper").mode.for_a_band(10)


def test_the_gold_of_a_stocked_dungeon_feeds_the_boss_too():
    setup = load_setup("keeper", stocking="moldvay", settings=["appetite=frugal"])
    events = play_crawl(setup, 3).events
    meals = [event for event in events if event.event == "boss_fed" and event.cause == "treasure"]
    assert len(meals) == sum((e.event, e.rule) == ("looted", "stocked") for e in events) > 0


def test_another_army_is_used_whole():
    setup = laid_out(load_setup("keeper", army="goblins"), 1)
    assert setup.armies == load_setup("classic", army="goblins").armies


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("quest = 0", "quest = 11", "there is no quest 11: choose 1 to 10"),
        ('boss = "evil-mage"', 'boss = "evil-mag"', 'did you mean "evil-mage"'),
        ('gain = "blinded"', 'gain = "blindd"', 'did you mean "blinded"'),
        ("discard = true", "throw = 5", "light-fingers: an event has nobody to throw it"),
        ("discard = true", "discrad = true", 'did you mean "discard"'),
        ("discard = true", 'summon = "2 Orks"', "light-fingers.summon: unknown figure"),
        ("do = [{ discard = true }]", 'effect = "thef"', 'did you mean "theft"'),
        ("do = [{ discard = true }]", 'effect = "dazzle"', 'whom must be "leader" or'),
        (", do = [{ discard = true }]", "", 'give a card "do" or "effect"'),
        ("most_heroes = 4", "most_heroes = 3", "has 4 figures, and a quest takes 3"),
        ("hot-cordial =", "wilt =", "two decks have a card of the same name"),
    ],
)
def test_a_faulty_scenario_is_refused(tmp_path, old, new, complaint):
    path = tmp_path / "mine.toml"
    text = bundled.locate("scenarios", "keeper").read_text("utf-8")
    path.write_text(text.replace(old, new), "utf-8")
    with pytest.raises(InputError, match=complaint):
        play_crawl(load_setup(path), 1)
