"""The story against the log: numbered notes are slipped into the log, and mark time in both."""

import re
from bisect import bisect
from random import Random

import pytest
from attrs import evolve

from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.results import Status
from skirmish.render import story
from skirmish.render.rebuilt_state import rebuild
from skirmish.starting import play_crawl
from tests.maps import stocked_crypt

GAMES = [
    ("lair", {"army": "random"}),
    ("barrow", {"army": "beasts"}),
    ("cellars", {}),
    ("lair", {"generator": "halls", "stocking": "moldvay", "army": "orcs"}),
    ("quest", {}),
    ("coop", {}),
    ("keeper", {}),
]


@pytest.fixture(autouse=True)
def nothing_left_out(monkeypatch):
    monkeypatch.setattr(story, "_LENGTH", 10**9)


def told(setup, events):
    return " ".join(paragraph.text for paragraph in story.tell(setup, events))


def with_marks(events, seed):
    marked, draw, count = [], Random(seed).random, 0
    for event in events:
        marked.append(event)
        if event.turn and not isinstance(event, ev.CrawlEnded) and draw() < seed % 4 / 30:
            marked.append(ev.Noted(event.turn, "figures", f"Mark {(count := count + 1)}"))
    return marked


WORDS = {
    ("tested", "locks"): "picks (a|the) lock|a lock gives way|teases a lock",
    ("paused", "rest"): "stops to rest|sits down to recover|takes a breather",
    ("charged", "charge"): "leads a charge|in a rush|surges? forward",
}
RECOVERIES = {
    Status.READY: "comes? round (afterwards|once)|to complain about it",
    Status.DEAD: "never wakes?|cannot be saved",
}


def words_for(event, pieces, areas):
    """Words that can tell only of such an event as this."""
    match event:
        case ev.Entered(area=int(area)):
            return {
                "stairs": f"(takes stairs|finds steps) to level {areas[area].level}\\b",
                "chamber": f"(comes|goes on into|reaches) chamber {areas[area].number}\\b",
                "passage": r"(threads|follows|winds through|creeps on down) \w+ passage",
            }[areas[area].kind]
        case ev.StatusChanged(rule="recovery"):
            return RECOVERIES[event.status]
        case ev.StatusChanged(by=str()) | ev.StatusChanged(rule="finds" | "trap_kinds") if pieces[
            event.figure
        ].hero:
            name = re.escape(pieces[event.figure].name)
            return f"{name} (goes down|is struck down|falls to|is killed outright)|another, {name},"
        case ev.StatusChanged() if pieces[event.figure].big_bad:
            return "(Big Bad|boss) (falls to|meets|is the last to fall)|very first to fall"
        case ev.Tested(rule="crisis") if pieces[event.figure].hero:
            return "It is too much for"
        case ev.Tested(rule="crisis"):
            return "Half of" if event.about == "half_down" else "have lost their leader"
        case ev.Looted():
            return f"(yields|There is|turns up|comes to|With) {event.gold} gold"
    return WORDS.get((event.event, event.rule))


def phrases(events):
    """Each with the places in the log of the events that it could tell of."""
    rebuilt, found = rebuild(events), {}
    for at, event in enumerate(events):
        if words := words_for(event, rebuilt.pieces, rebuilt.areas):
            found.setdefault(words, []).append(at)
    return found


@pytest.mark.parametrize(("scenario", "choices"), GAMES)
def test_each_thing_is_told_after_all_that_came_before_it_in_the_log(scenario, choices):
    setup, checked = load_setup(scenario, **choices), 0
    for seed in range(24):
        crawl = play_crawl(setup, seed, ("careful", "bold", "careful")[seed % 3])
        events = with_marks(crawl.events, seed)
        text, known = told(crawl.setup, events), phrases(events)
        marks = [at for at, event in enumerate(events) if isinstance(event, ev.Noted)]
        known |= {f"Mark {number}\\.": [at] for number, at in enumerate(marks, 1)}
        said = sorted((m.start(), words) for words in known for m in re.finditer(words, text))
        assert sum(words.startswith("Mark") for _, words in said) == len(marks)
        now = -1
        for start, words in said:
            later = known[words][bisect(known[words], now - 1) :]
            assert later, f"seed {seed}: {text[max(0, start - 200) : start + 60]}"
            now = later[0]
        checked += len(said) - len(marks)
    assert checked > 60


def test_nobody_is_the_last_to_fall_while_the_fight_goes_on():
    setup, lasts = load_setup("barrow", army="beasts"), 0
    for seed in range(60):
        for paragraph in story.tell(setup, play_crawl(setup, seed).events):
            _, last, after = paragraph.text.partition("is the last to fall")
            assert not re.search("Half of|lost their leader|goes down|struck down", after)
            lasts += bool(last)
    assert lasts


def test_a_room_is_described_once_and_named_before_the_fight_for_it():
    plan = stocked_crypt()
    words = {"title": "The Larder", "notes": "Hooks hang from the roof."}
    key = tuple(evolve(entry, **words) if entry.monsters else entry for entry in plan.key)
    crawl = play_crawl(load_setup(map=evolve(plan, key=key)), 1)
    text = told(crawl.setup, crawl.events)
    assert any(event.event == "described" and event.notes for event in crawl.events)
    assert text.count("Hooks hang") == 1 and "chamber 1" not in text
    assert text.index("Hooks hang") < text.index("the Larder") < text.index("two ghouls")


def test_a_race_tells_a_note_in_its_place():
    crawl = play_crawl(load_setup("race", settings=["heroes=2", "chambers=2"]), 1)
    events = list(crawl.events)
    enough = next(at for at, e in enumerate(events) if e.event == "took" and e.total >= e.goal)
    for at, text in ((enough + 1, "Later."), (enough, "Earlier.")):
        events.insert(at, ev.Noted(events[at].turn, "figures", text))
    order = "Earlier.*(turns for home|: enough).*Later.*walks out"
    assert re.search(order, told(crawl.setup, events))
