import io
import re
from xml.etree import ElementTree

import pytest
from attrs import evolve
from rich.console import Console

from skirmish.formats.scenarios import load_setup
from skirmish.model.facts import Fate
from skirmish.model.profile import Profile, Roster
from skirmish.model.results import Status
from skirmish.render.commentary import commentary, commentary_text
from skirmish.render.maps.crawl_svg import svg_map
from skirmish.render.rebuilt_state import RebuiltState, rebuild
from skirmish.render.report.formats import report_html
from skirmish.render.story import story_text, tell
from skirmish.render.terminal.party import fate_of, party_table, rep_of
from skirmish.starting import play_crawl
from tests.render.scripts import in_a_fight

AWKWARD = "<b>[red]{0}&\x1b"


@pytest.fixture(scope="module")
def awkward():
    setup = load_setup("barrow")
    party = Roster(AWKWARD, (Profile(AWKWARD, 5, cv=3),))
    return play_crawl(evolve(setup, party=party, scenario=evolve(setup.scenario, title=AWKWARD)), 1)


def writing(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def test_the_drawing_notes_each_fight_and_keys_only_what_it_shows():
    words = writing(svg_map(rebuild(in_a_fight()), "the Den"))
    assert {"The Den", "Level 1", "way in", "a door, still shut"} <= set(words)
    assert "Turn 2, chamber 1: two wolves. Still fighting." in words
    assert "a trap" not in words


def test_a_square_prints_at_five_millimetres():
    svg = ElementTree.fromstring(svg_map(rebuild(in_a_fight())))
    assert int(svg.get("viewBox").split()[2]) / 20 * 5 == float(svg.get("width").rstrip("m"))


def test_every_crawl_draws_as_plain_svg_with_all_its_levels(crawls):
    for rebuilt in [RebuiltState(), *(rebuild(crawl.events) for crawl in crawls)]:
        svg = svg_map(rebuilt)
        assert {f"Level {level}" for level in rebuilt.levels} <= set(writing(svg))
        assert not re.search(r"var\(|url\(|@import|nan", svg)


def test_the_report_is_whole_in_itself(crawls):
    crawl = crawls[0]
    page = report_html(crawl.setup, crawl.summary, crawl.events)
    assert re.findall(r'(?:href|src)="([^#][^"]*)"', page) == ["data:,"]
    assert all(part in page for part in ("<svg", "<details>", "unofficial", "Two Hour Wargames"))
    assert page.count('<th scope="row">') == len(crawl.summary.figures)
    assert page == report_html(crawl.setup, crawl.summary, crawl.events)


def test_names_are_text_on_a_page(awkward):
    page = report_html(awkward.setup, awkward.summary, awkward.events)
    assert "&lt;b&gt;[red]{0}&amp;" in page
    assert "<b>[red]" not in page
    assert "\x1b" not in page
    assert AWKWARD.replace("\x1b", " ") in writing(svg_map(rebuild(awkward.events), AWKWARD))


def test_names_are_text_in_a_terminal(awkward):
    story = story_text(tell(awkward.setup, awkward.events))
    for shown in (story, commentary_text(commentary(awkward.events)), party_table(awkward.summary)):
        console = Console(file=io.StringIO(), width=80, color_system=None)
        console.print(shown)
        assert AWKWARD[:-1] in console.file.getvalue()
        assert "\x1b" not in console.file.getvalue()


@pytest.mark.parametrize(
    ("status", "rep_lost", "felled", "by", "words"),
    [
        (Status.READY, 0, 0, None, ("4", "fit")),
        (Status.READY, 1, 2, "Orc", ("3 of 4", "wounded, after going down twice")),
        (Status.DEAD, 1, 1, "Orc", ("4", "killed by an orc")),
        (Status.DEAD, 0, 1, "a trap", ("4", "killed by a trap")),
        (Status.FLED, 0, 0, None, ("4", "fled")),
    ],
)
def test_fates_in_words(status, rep_lost, felled, by, words):
    fate = Fate("ada", Profile("Ada", 4), status, rep_lost, 0, felled, False, by)
    assert (rep_of(fate), fate_of(fate)) == words
