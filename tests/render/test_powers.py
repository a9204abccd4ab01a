import pytest

from skirmish.formats.rules.rulebook import rules_from
from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.decisions import Decision, Question, option_to_use
from skirmish.model.facts import Roll
from skirmish.model.results import FightResult, ShotResult, Status
from skirmish.render.commentary import commentary
from skirmish.render.maps.fight_text import fight_map
from skirmish.render.power_words import action_words, trait_words
from skirmish.render.prompts import goal, label
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import tell
from skirmish.starting import new_game, play_crawl
from tests.powers_on_show import lamplit
from tests.render.scripts import at_the_door, in_a_fight

AGUE = ev.ConditionChanged(3, "powers", ("ada",), "ague", True, "A", True)
CURED = ev.ConditionChanged(4, "conditions", ("ada",), "ague", False, "A", True)
THORNS = ev.Triggered(3, "powers", "wolf-1", "thorns", "is_hit", "ada")
WON = ev.FightEnded(4, "placing", FightResult.WON)


def said(*events):
    before = in_a_fight()
    return [line.text for line in commentary([*before, *events], len(before))]


def story(*events, before=None):
    return " ".join(
        p.text for p in tell(load_setup("classic"), [*(before or in_a_fight()), *events])
    )


def test_an_authors_words_are_filled_by_name_and_stay_text():
    words = "{self} howls at {other} {0.__class__}\x1b[2J"
    howl = ev.Triggered(3, "powers", "wolf-1", "howl", "activates", "ada", words)
    assert said(howl)[0].startswith("Wolf 1 howls at Ada {0.__class__}")
    assert "A wolf howls at Ada {0.__class__}" in story(howl)
    assert "\x1b" not in said(howl)[0] + story(howl)


def test_powers_without_words_get_plain_ones():
    events = (
        ev.Used(3, "actions", "bo", "hot ash", ("wolf-2",)),
        ev.Struck(3, "actions", "bo", "wolf-2", "hot ash", 5, 0, 1, ShotResult.KILLED),
        ev.StatusChanged(3, "actions", "wolf-2", Status.DEAD, "bo"),
        THORNS,
        ev.RepChanged(3, "powers", "ada", 4),
        ev.Tested(3, "powers", "ada", Roll((5, 6), 4, 0), "pass0", "fever bite"),
        AGUE,
    )
    assert said(*events) == [
        "Bo uses Hot ash on Wolf 2.",
        "Hot ash strikes Wolf 2. A hit, Impact 5 vs AC 0, damage 1: a killing hit.",
        "Wolf 2 is dead.",
        "Thorns takes effect for Wolf 1.",
        "Ada is now at Rep 4.",
        "Fever bite: Ada rolls 5, 6 vs 4: passes 0.",
        "Ada suffers from ague.",
    ]
    told = story(*events, WON)
    assert "Bo uses Hot ash on a wolf. A wolf's Thorns takes effect. Ada suffers from ague." in told
    assert "felled by Bo's hot ash" in told


def test_what_shows_nothing_gets_no_line():
    assert said(THORNS, ev.Counted(3, "powers", "water", 1), CURED, WON) == ["The fight is won."]
    assert said(CURED) == ["Ada is rid of ague."]


def test_the_story_does_not_repeat_a_power_within_a_fight():
    knits = ev.Triggered(3, "powers", "wolf-1", "knits", "activates", None, "{self} mends.")
    assert story(knits, knits, knits).count("mends") == 1


def test_a_death_between_fights_is_told():
    roof = ev.Triggered(3, "powers", None, "mine", "turn_ends", None, "The roof comes in.")
    dies = ev.StatusChanged(3, "powers", "bo", Status.DEAD, None)
    assert "The roof comes in. Bo is killed." in story(roof, dies, before=at_the_door())


def test_the_fight_maps_legend_has_every_mark():
    mired = ev.ConditionChanged(3, "spells", ("ada", "wolf-1"), "mired", True, "M", True)
    rows = fight_map(rebuild([*in_a_fight(), AGUE, mired])).plain.splitlines()
    assert rows[-1] == "A ague: Ad  M mired: Ad w1"
    assert any("w1M" in row for row in rows)


@pytest.mark.parametrize(
    ("trait", "words"),
    [
        (
            {"modifiers": [{"stat": "ac", "add": -1, "of": "other", "if": {"with": "shot"}}]},
            "-1 to its opponent's AC, if it is by shot.",
        ),
        (
            {"triggers": [{"on": "falls", "once": True, "do": [{"hit": 4, "to": "adjacent"}]}]},
            "Once in a crawl, when it falls: each figure next to it takes a hit of Impact 4.",
        ),
        (
            {"triggers": [{"on": "rests", "do": [{"test": 3, "pass0": [{"rep": -1}]}]}]},
            "When it rests: it tests against 3 (pass 0: it loses 1 Rep).",
        ),
    ],
)
def test_a_trait_explains_itself(trait, words):
    assert trait_words(rules_from({"traits": {"odd": trait}}).traits["odd"]) == words


def test_an_action_explains_itself():
    assert action_words(lamplit().rules.actions["place fire"]) == (
        'Used on an enemy within 24". The target gains soot for three turns.'
    )


def test_a_potion_for_oneself_reads_naturally():
    view, potion = new_game(lamplit(), 1).view(), option_to_use["potion", "ada"]
    asked = Decision(Question.ACTION, "party", 0, (potion,), "ada")
    assert label(view, asked, potion) == "Give yourself a potion"


def test_objectives_are_the_goal_and_end_the_story():
    setup = lamplit(
        triggers=({"on": "turn_ends", "do": [{"count": "water"}]},),
        objectives=(
            {
                "text": "Ring three bells",
                "met": {"counter": "bells", "at_least": 3},
                "lost": {"counter": "water", "at_least": 2},
            },
        ),
    )
    assert goal(new_game(setup, 1).view()) == (
        "Ring three bells (bells 0 of 3, water 1 of at most 1)"
    )
    opening, *_, ending = tell(setup, play_crawl(setup, 1).events)
    assert 'The task: "Ring three bells."' in opening.text
    assert 'Failed: "Ring three bells."' in ending.text
