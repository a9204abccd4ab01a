"""Each goal and twist changes play."""

import re
from functools import cache

import pytest
from attrs import evolve

from skirmish.bots.adviser import advise
from skirmish.bots.careful import Careful
from skirmish.bots.enemy import Denizens
from skirmish.engine.autoplay import seat
from skirmish.engine.summary import outcome_of
from skirmish.engine.turns import play_step
from skirmish.errors import InputError
from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.decisions import Verb
from skirmish.model.occasion import Occasion
from skirmish.model.results import Outcome, Status, Wound
from skirmish.model.state import PARTY, State
from skirmish.model.world import SIX_GOALS, Goal, Twist
from skirmish.modes.quest.goals import chambers_of
from skirmish.render.commentary import commentary
from skirmish.render.maps.crawl_svg import svg_map
from skirmish.render.maps.crawl_text import crawl_map, fight_map
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.report.formats import report_html
from skirmish.render.story import tell
from skirmish.rules.effects.objectives import judge, judge_a_fight
from skirmish.rules.effects.quests import QuestNews, QuestTold
from skirmish.rules.effects.settling import settle
from skirmish.rules.effects.triggers import happens_to, run_triggers
from skirmish.rules.figures.leaders import takes_orders
from skirmish.rules.figures.mustering import enlist, new_band
from skirmish.rules.figures.wounds import set_status, wound
from skirmish.starting import laid_out, new_game, play_crawl, players_for, resolve
from tests.invariants import play_checked

SEEDS = range(40)


@cache
def quest(*settings, **flags):
    return load_setup("quest", settings=settings, **flags)


@cache
def a_success(*settings, **flags):
    crawls = (play_crawl(quest(*settings, **flags), seed) for seed in SEEDS)
    return next(crawl for crawl in crawls if crawl.summary.outcome is Outcome.SUCCESS)


def those(crawl, kind, rule=None):
    return [e for e in crawl.events if isinstance(e, kind) and rule in (None, e.rule)]


def alarms(state):
    return state.counters.get("alarms", 0)


def table_when(ready, *settings):
    for seed in SEEDS:
        setup = laid_out(quest(*settings), seed)
        table = seat(setup, State(seed), players_for("careful", seed, setup), [])
        while not table.state.outcome:
            play_step(table)
            if ready(table.state) and not table.state.outcome:
                return table
    raise AssertionError("it never came to that")


def end_a_fight(table, won, *bands):
    facts = {"winners": [PARTY if won else "enemy"], "fought": bands}
    happens_to(table, "fight_ends", (), **facts)
    judge_a_fight(table, Occasion(on="fight_ends", **facts))
    settle(table)


def captives_in(state):
    return [figure for figure in state.party.figures if "captive" in figure.profile.traits]


def living(figures):
    return sum(figure.status is not Status.DEAD for figure in figures)


@pytest.mark.parametrize(("goal", "twist"), list(zip(Goal, Twist, strict=True)))
@pytest.mark.parametrize("tactics", ["careful", "random"])
def test_the_invariants_hold_and_a_saved_game_goes_on_alike(goal, twist, tactics):
    setup = laid_out(quest(f"goal={goal}", f"twist={twist}", "lair_chambers=2"), 1)
    events = play_checked(setup, 1, players_for(tactics, 1, setup), resuming=True)
    assert isinstance(events[-1], ev.CrawlEnded)


@pytest.mark.parametrize("goal", SIX_GOALS)
def test_a_success_is_the_goal_met_and_not_the_main_body_beaten(goal):
    crawl = a_success(f"goal={goal}")
    assert [e.rule for e in those(crawl, QuestTold) if e.news is QuestNews.MET] == [f"quest_{goal}"]
    assert not those(crawl, ev.ObjectiveChanged)
    ending = tell(crawl.setup, crawl.events)[-1].text
    assert "the quest is done" in ending and "main body" not in ending


def test_clearing_takes_every_chamber():
    crawl = a_success("goal=clear")
    assert crawl.summary.chambers == len(chambers_of(crawl.setup.plan))


def test_mapping_takes_a_whole_level():
    crawl = a_success("goal=map", "map_percent=100")
    found = {event.squares[0] for event in those(crawl, ev.AreaFound)}
    plan = crawl.setup.plan
    assert any(all(a.squares[0] in found for a in plan.areas if a.level == n) for n in plan.levels)


def test_the_rite_takes_its_passes():
    scores = [e.roll.score for e in those(a_success("goal=cleanse"), ev.Tested, "quest_cleanse")]
    assert sum(scores[:-1]) < 6 <= sum(scores)


@pytest.mark.parametrize(("passes", "caught"), [(0, True), (3, False)])
def test_a_boss_who_flees_must_be_run_down(passes, caught):
    table = table_when(lambda state: state.groups, f"chase_passes={passes}")
    band = new_band(table)
    boss = enlist(table, band, "Boss", table.setup.armies[0].table[7])
    boss.big_bad, boss.status = True, Status.FLED
    end_a_fight(table, True, band)
    assert boss.status is (Status.DEAD if caught else Status.FLED)
    assert (table.state.objective_met, table.state.objective_lost) == (caught, not caught)


def test_a_fight_on_the_way_out_can_undo_a_rescue():
    table, captives = all_freed("captive_left_on=6")
    assert table.state.objective_met
    end_a_fight(table, False)
    assert (living(captives), table.state.objective_met) == (0, False)
    assert "lovel cannot keep up, and is cut down." in [
        e.words(str) for e in those(table, QuestTold)
    ]


def all_freed(*settings):
    def freed(state):
        fit = [each for each in captives_in(state) if each.status is Status.READY]
        return len(fit) == 4 and not state.fight and len(state.party.figures) == 8

    table = table_when(freed, "goal=rescue", *settings)
    return table, captives_in(table.state)


def test_advice_can_imagine_freeing_captives_without_the_plan():
    game = new_game(quest("goal=rescue", party="brass-dragons"), 1)
    while not (task := game.pending.find(Verb.TASK)):
        game.auto()
    ends = [game.view().fork().play(task.answer(), n, PARTY, Careful(), Denizens()) for n in (0, 1)]
    assert [len(captives_in(end)) for end, _ in ends] == [4, 4]


def free_to_leave(goal):
    game = new_game(quest(f"goal={goal}"), 1)
    game.auto()
    while not game.pending.find(Verb.LEAVE):
        game.auto()
    return game


@pytest.mark.parametrize("goal", SIX_GOALS)
def test_advice_can_imagine_every_goal_met_and_does_not_send_a_fresh_party_home(goal):
    game = free_to_leave(goal)
    leave = game.pending.find(Verb.LEAVE)
    best, _ = advise(game.view(), game.pending, [leave, game.pending.options[0]], effort=0)
    assert best.wins and best.option is not leave


def test_advice_imagines_a_party_that_goes_back_to_a_room_that_it_has_shunned():
    game = free_to_leave("relic")
    fork, onwards = game.view().fork(), game.pending.options[0].answer()
    ends = [fork.play(onwards, sample, PARTY, Careful(), Denizens())[0] for sample in range(8)]
    assert Outcome.TIMEOUT not in [end.outcome for end in ends]


def test_captives_march_at_the_back_under_names_of_their_own():
    table, captives = all_freed('captive_names=["Wren", "Odo"]')
    assert table.state.party.figures[4:] == captives
    assert [c.name for c in captives] == ["Odo", "Captive 1", "Captive 2", "Captive 3"]
    with pytest.raises(InputError, match="captive_names"):
        quest('captive_names=[""]')


@pytest.mark.parametrize(("dies_on", "alive"), [(0, 4), (6, 1)])
def test_captives_who_are_struck_down_may_die_and_lose_the_quest(dies_on, alive):
    table, captives = all_freed(f"captive_dies_on={dies_on}")
    for captive in captives[:3]:
        wound(table, "melee", captive, Wound.OUT, None)
    run_triggers(table)
    judge(table, Occasion())
    assert (living(captives), table.state.objective_met) == (alive, alive == 4)


def test_captives_fight_only_when_no_hero_can_and_never_go_on_alone():
    table, captives = all_freed()
    heroes = [table.figures[hero] for hero in table.state.roster]
    hero = next(hero for hero in heroes if hero.status is Status.READY)
    party = table.state.party
    party.on_map = [hero, *captives]
    assert [each for each in party.on_map if takes_orders(each, party)] == [hero]
    for each in heroes:
        each.square = None
        set_status(table, "melee", each, Status.DEAD)
    party.on_map = captives
    assert all(takes_orders(each, party) for each in captives)
    assert outcome_of(table.state) is Outcome.WIPED_OUT


@pytest.mark.parametrize("won", [True, False])
def test_the_relic_is_lost_with_its_bearer_unless_the_field_is_held(won):
    def taken(state):
        return state.objective_met and all(f.status is Status.READY for f in state.party.figures)

    table = table_when(taken, "goal=relic")
    (bearer,) = (f for f in table.state.party.figures if "the relic" in f.abilities.held)
    set_status(table, "melee", bearer, Status.DEAD)
    end_a_fight(table, won)
    assert table.state.objective_met is won
    told = those(table, QuestTold)[-1]
    assert (told.news is QuestNews.LOST, told.figure == bearer.id) == (not won, not won)


def test_riders_are_large_in_the_open_and_nowhere_else():
    def large(goal):
        table = table_when(lambda state: state.groups, f"goal={goal}")
        listed = (row.result for row in table.setup.armies[0].table.rows)
        rider = next(each for each in listed if each.figure_class.mounted)
        varying = enlist(table, new_band(table), "Rider", rider).abilities.varying
        return sum(each["add"] for why, each in varying.get("melee", ()) if why == "large")

    assert (large("field"), large("slay")) == (1, 0)


def test_the_field_is_one_fight_of_the_given_threat():
    crawl = a_success("goal=field", "threat=40")
    assert (crawl.summary.fights, those(crawl, ev.Mustered)[0].budget) == (1, 2)
    assert "chamber" not in " ".join(each.text for each in tell(crawl.setup, crawl.events))


def test_the_fields_report_has_no_entrance_and_counts_no_chambers():
    field, lair = (
        report_html(crawl.setup, crawl.summary, crawl.events)
        for crawl in (a_success("goal=field"), a_success("goal=slay"))
    )
    assert not re.search("entrance|chamber", field, re.IGNORECASE)
    assert "<dt>Chambers</dt>" in lair


def test_open_ground_has_trees_and_no_walls_in_any_picture():
    crawl = a_success("goal=field")
    rebuilt = rebuild(crawl.events)
    told = " ".join(line.text for line in commentary(crawl.events))
    text, drawn = crawl_map(rebuilt).plain + fight_map(rebuilt, 80, 24).plain, svg_map(rebuilt)
    assert "T tree" in text and ">tree<" in drawn and "Found: the field" in told
    assert set(text).isdisjoint("│─") and 'href="#hatch"' not in drawn
    assert not re.search("chamber|level|pillar|way in", f"{told} {text} {drawn}", re.IGNORECASE)


def test_patrols_join_two_fights_and_leave_the_wanderers_still_to_come():
    table = table_when(lambda state: alarms(state) == 2, "twist=watched", "goal=clear")
    patrol = table.state.groups[table.state.fight.groups[-1]]
    assert (patrol.figures[0].square is not None, table.state.fights >= 2) == (True, True)
    bands = [e for e in table.events if isinstance(e, ev.Mustered) and e.force == "wanderers"]
    assert (len(bands), bands[-1].budget) == (table.state.wandering_bands + 2, 2)


def test_a_watched_place_is_harder():
    def won(twist):
        setup = quest(f"twist={twist}", "goal=clear")
        return sum(resolve(setup, seed).outcome is Outcome.SUCCESS for seed in range(60))

    assert won("watched") <= won("none") - 5


def test_a_deadline_fails_the_quest():
    table = table_when(
        lambda state: state.objective_lost,
        "twist=deadline",
        "goal=cleanse",
        "turns_an_area=1",
        "rite_passes=100",
    )
    assert table.state.turn == 20 + len(table.setup.plan.areas) + 1


def test_a_trapped_place_has_more_traps():
    def traps(twist):
        return sum(bool(e.trap_level) for e in laid_out(quest(f"twist={twist}"), 1).plan.key)

    assert traps("trapped") >= traps("none") + 2


def test_the_alarm_is_raised_once_the_goal_is_met():
    table = table_when(alarms, "twist=alarm")
    assert table.state.objective_met
    assert any(event.rule == "sentry" for event in table.events)


def test_a_larger_band_joins_one_fight_after_the_alarm():
    table = table_when(lambda state: alarms(state) == 2, "twist=alarm")
    last = those(table, ev.Mustered)[-1]
    assert (last.group, last.budget) == (table.state.fight.groups[-1], 4)
    while not table.state.outcome:
        play_step(table)
    assert alarms(table.state) == 2


def test_the_sleepless_never_rest():
    def rests(twist):
        crawls = (play_crawl(quest(f"twist={twist}"), seed) for seed in range(8))
        return any(those(crawl, ev.Paused, "rest") for crawl in crawls)

    assert (rests("none"), rests("sleepless")) == (True, False)


def test_the_guided_know_the_outline_from_the_start():
    def outlined(twist):
        game = new_game(quest(f"twist={twist}"), 1)
        assert game.pending.find(Verb.ENTER)
        return any(isinstance(event, ev.Outlined) for event in game.events)

    assert (outlined("none"), outlined("guided")) == (False, True)


def test_any_scenario_may_name_an_objective(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('objective = "relic"\ngenerator = "quick"\n[mode]\ntwist = "alarm"\n')
    assert load_setup(path).mode == evolve(quest().mode, sought=Goal.RELIC, twist=Twist.ALARM)
    path.write_text('objective = "relik"')
    with pytest.raises(InputError, match="relic"):
        load_setup(path)


def test_a_rescue_may_be_of_one_captive():
    crawl = a_success("goal=rescue", "captives=1")
    assert len(those(crawl, ev.Joined)) == 1
