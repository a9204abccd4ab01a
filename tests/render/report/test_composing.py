import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from attrs import evolve

from skirmish.engine.game import Auto
from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.model.chapters import Edit
from skirmish.model.facts import Roll
from skirmish.model.profile import Profile, Roster
from skirmish.render.report.dice import chance_of_the_lead
from skirmish.render.report.formats import report_bbcode, report_html, report_markdown
from skirmish.starting import new_game, play_crawl


@pytest.fixture(scope="module")
def reports():
    setup = load_setup(army="random")
    crawls = [play_crawl(setup, seed, "bold" if seed % 3 else "careful") for seed in range(20)]
    return [
        (list(log_lines(crawl.events)), report_markdown(crawl.setup, crawl.summary, crawl.events))
        for crawl in crawls
    ]


def rolls_in(value):
    if isinstance(value, dict):
        if "score" in value:
            yield "-".join(map(str, sorted(value["dice"])))
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from rolls_in(each)


def test_the_dead_and_the_kills_are_the_logs(reports):
    deaths = 0
    for log, report in reports:
        last = {line["figure"]: line for line in log if line["event"] == "status_changed"}
        heroes = {figure["id"]: figure["name"] for figure in log[0]["figures"]}
        felled = [
            e for id_, e in last.items() if id_ not in heroes and e["status"] in ("out", "dead")
        ]
        kills = Counter(line["by"] for line in felled)
        story = report.split("## The party")[0]
        for hero, name in heroes.items():
            fate, count = re.search(rf"- \*\*{name}\*\*: (.*); felled (\d+)", report).groups()
            dead = last.get(hero, {}).get("status") == "dead"
            assert (fate.startswith("killed"), int(count)) == (dead, kills[hero])
            mourned = re.search(rf"{name}[^.]* will not be coming home|Nobody walks out", story)
            assert not dead or mourned
            deaths += dead
    assert deaths > 5


def test_it_keeps_the_order_of_events_and_its_dice_were_rolled(reports):
    for log, report in reports:
        turns = [int(turn) for turn in re.findall(r"Turn (\d+)\. ", report)]
        assert turns == sorted(turns)
        throws = re.findall(r"The dice\.\*\* Turn (\d+)\. (.*)", report)
        assert throws
        for turn, text in throws:
            rolled = set(rolls_in([line for line in log if line["turn"] == int(turn)]))
            assert set(re.findall(r"(?:rolls|'s|under:) (\d(?:-\d)*)\b", text)) <= rolled


def test_it_is_long_enough_to_post_and_no_longer(reports):
    for log, report in reports:
        words = len(re.sub(r"(?m)^    .*|^[>#-]+ ", "", report).split())
        assert words <= 2500
        assert words >= 1200 or log[-1]["fights"] < 2


def test_each_term_is_explained_once_at_the_foot(reports):
    for _, report in reports:
        story, foot = report.split("## Terms")
        assert "Combat Value" not in story and "Possible Enemy" not in story
        assert ("PEF" in story) == ("**PEF**" in foot)


def test_the_chance_of_a_lead_is_that_of_every_face_counted():
    leads = [
        sum(die <= 3 for die in dice[:3]) - max(1, sum(die <= 3 for die in dice[3:]))
        for dice in product(range(1, 7), repeat=5)
    ]
    told = chance_of_the_lead(Roll((1, 2, 3), 3, 3), Roll((4, 5), 3, 1, minimum=1))
    assert told == pytest.approx(Fraction(sum(lead >= 2 for lead in leads), len(leads)))


def test_a_players_note_stands_in_its_place():
    game = new_game(load_setup("classic"), 3)
    while game.summary.fights < 2 or not game.view().fight:
        game.auto(Auto.DECISION)
    game.edit(Edit(note="Here the cat sat on the map"))
    game.auto(Auto.ALL)
    played = game.setup, game.summary, game.events
    before, _ = report_markdown(*played).split("> **Player's note.** Here the cat sat on the map.")
    assert before.count("## Turn") == 2
    assert '<p class="note">Here the cat' in report_html(*played)


def test_a_name_is_no_tag_on_a_forum():
    name = "[img]x[/img][/quote]"
    setup = evolve(load_setup("barrow"), party=Roster(name, (Profile(name, 5, cv=3),)))
    crawl = play_crawl(setup, 1)
    post = report_bbcode(crawl.setup, crawl.summary, crawl.events)
    assert "[img]" not in post and post.count("[quote]") == post.count("[/quote]") > 0
