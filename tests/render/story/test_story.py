import re

import pytest
from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.facts import Roll
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import FightResult, ShotResult, Status, TrapResult
from skirmish.render.rebuilt_state import rebuild
from skirmish.render.story import ParagraphKind, story_text, tell
from skirmish.starting import play_crawl
from tests.render.scripts import ADA, at_the_door, in_a_fight

ROLL = Roll((1,), 3, 1)


@pytest.fixture(scope="module")
def setup():
    return load_setup("classic")


def told(setup, events):
    return " ".join(paragraph.text for paragraph in tell(setup, events))


def shot_down(turn, wolf):
    return [
        ev.Shot(turn, "shooting", "bo", wolf, "bow", ROLL, ROLL, 4, 0, 2, ShotResult.OUT),
        ev.StatusChanged(turn, "shooting", wolf, Status.OUT, "bo"),
    ]


def test_a_small_fight(setup):
    events = [
        *in_a_fight(),
        *shot_down(3, "wolf-1"),
        *shot_down(4, "wolf-2"),
        ev.FightEnded(4, "recovery", FightResult.WON),
        ev.Looted(4, "loot", 1, 30, None, "magic armour", "ada"),
    ]
    fight = tell(setup, events)[-1]
    assert (fight.kind, fight.heading) == (ParagraphKind.FIGHT, "Turns 1-4")
    assert "two wolves" in fight.text.lower()
    assert re.search("Bo (has felled|accounts for) both", fight.text)
    assert fight.text.endswith("With 30 gold lies a real prize, magic armour, which goes to Ada.")


def test_a_fall_and_its_healing_are_one_sentence(setup):
    events = [
        *in_a_fight(),
        ev.StatusChanged(3, "melee", "ada", Status.OUT, "wolf-1"),
        ev.Tested(4, "healing", "bo", ROLL, "ready", "ada"),
        ev.StatusChanged(4, "healing", "ada", Status.READY),
    ]
    assert re.search(r"Ada [^.]* a wolf, [^.]*Bo[^.]*\.$", told(setup, events))


def test_those_who_run_are_named_as_the_enemy(setup):
    events = [
        *in_a_fight(),
        *shot_down(3, "wolf-1"),
        ev.Tested(3, "crisis", "wolf-2", ROLL, "all_flee", "leader_lost"),
        ev.StatusChanged(3, "crisis", "wolf-2", Status.FLED),
    ]
    assert "The wolves have lost their leader, and the last of them bolts." in told(setup, events)


def test_two_contests_with_one_trap_are_told_as_one(setup):
    events = [
        *at_the_door()[:5],
        ev.TrapContested(1, "traps", "ada", 4, ROLL, ROLL, TrapResult.UNHARMED),
        ev.TrapContested(2, "traps", "bo", 4, ROLL, ROLL, TrapResult.DISARMED),
    ]
    assert told(setup, events).endswith("all but catches Ada, before Bo makes it safe.")


def test_the_players_notes_and_rulings_are_in_it(setup):
    events = [
        *in_a_fight(),
        ev.Noted(3, "figures", "Ada hums a hymn"),
        ev.Edited(3, "figures", "ada", "out", ADA.profile),
        ev.StatusChanged(3, "figures", "ada", Status.OUT),
    ]
    assert told(setup, events).endswith("Ada hums a hymn. (A ruling for Ada: out.)")


def test_a_lone_hero_is_no_party(crawls):
    for crawl in crawls:
        if len(rebuild(crawl.events).heroes) == 1:
            assert "party" not in told(crawl.setup, crawl.events)


def test_the_prose_is_sound(crawls):
    for crawl in crawls:
        # The opening is mostly in the words of the scenario and the army list.
        for paragraph in tell(crawl.setup, crawl.events)[1:]:
            assert paragraph.text.endswith((".", '."', '!"', '?"'))
            assert not re.search(r"\b(None|a [aeio]\w+)\b", paragraph.text)
            # Only a find's author knows anybody's sex.
            for words in re.findall(
                r"\b(?:he|she|his|her|him) \w+|\w+ (?:her|him)\b", paragraph.text
            ):
                assert any(words in getattr(event, "say", "") for event in crawl.events)
            assert not re.search(r"[{}_]|  | [,.]|(^|\. )[a-z]|\b(\w+) \2\b", paragraph.text)


def test_terms_are_explained_where_they_first_appear(crawls):
    glosses = {"Rep": "Rep (skill", "PEF": "PEFs, or Possible Enemy", "CV": "CV (Combat Value"}
    for crawl in crawls:
        story = told(crawl.setup, crawl.events)
        for term, gloss in glosses.items():
            assert story.find(term) == story.find(gloss)


def test_it_has_every_fight_and_every_death_in_about_two_screens(crawls):
    for crawl in crawls:
        paragraphs = tell(crawl.setup, crawl.events)
        assert sum(p.kind is ParagraphKind.FIGHT for p in paragraphs) == crawl.summary.fights
        assert (paragraphs[0].kind, paragraphs[-1].kind) == (
            ParagraphKind.OPENING,
            ParagraphKind.ENDING,
        )
        assert len(story_text(paragraphs)) < 80 * 70
        dead = [f.profile.name for f in crawl.summary.figures if f.status is Status.DEAD]
        if crawl.summary.outcome != "wiped_out" and len(dead) < 7:
            assert all(name in paragraphs[-1].text for name in dead)


def test_a_game_can_be_told_wherever_it_stops(crawls):
    for crawl in crawls[::5]:
        for stop in range(1, len(crawl.events), len(crawl.events) // 15 + 1):
            assert tell(crawl.setup, crawl.events[:stop])[-1].kind is not ParagraphKind.ENDING


def test_two_hundred_figures_make_no_roll_call(setup):
    host = Roster("The Host", tuple(Profile(f"Levy {n}", 3, cv=1) for n in range(200)))
    brief = evolve(setup, party=host, scenario=evolve(setup.scenario, turn_limit=25))
    crawl = play_crawl(brief, seed=1, tactics="bold")
    story = told(brief, crawl.events)
    assert "200 go into the Lair: the Host" in story
    assert len(story) < 80 * 70
