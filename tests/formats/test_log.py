import json

import pytest
import structlog

from skirmish.errors import InputError
from skirmish.formats.log import log_lines, summary_json, write_log
from skirmish.formats.scenarios import load_setup
from skirmish.model import events as ev
from skirmish.model.dungeon import DoorState, Heading, LinkKind, square_at
from skirmish.model.facts import Entrant, Roll
from skirmish.model.profile import Profile
from skirmish.model.results import Force
from skirmish.starting import play_crawl
from tests.manual import page_made_by, read_page

FIGURE_KEYS = {"id", "name", "class", "rep", "hardiness", "weapons", "ac", "move", "traits"}
FIGURE_KEYS |= {"star", "ss", "alignment", "cv"}


@pytest.fixture(scope="module")
def crawl():
    return play_crawl(load_setup("classic"), seed=1)


def line_of(event):
    (line,) = log_lines([event])
    return line


def test_a_plain_roll_has_three_keys():
    event = ev.Tested(2, "locks", "gottfried", Roll((1, 3), 5, 2), "opens", "pick")
    assert line_of(event) == {
        "seq": 0,
        "turn": 2,
        "event": "tested",
        "rule": "locks",
        "figure": "gottfried",
        "roll": {"dice": [1, 3], "target": 5, "score": 2},
        "result": "opens",
        "about": "pick",
    }


def test_a_roll_adds_what_applies_and_sums_a_repeated_reason():
    roll = Roll((4, 6), 3, 1, 1, 1, (("charm", 1), ("terror", -1), ("charm", 1)))
    assert line_of(ev.Tested(1, "melee", None, roll, "even"))["roll"] == {
        "dice": [4, 6],
        "target": 3,
        "score": 1,
        "shields": 1,
        "minimum": 1,
        "modifiers": {"charm": 2, "terror": -1},
    }


def test_squares_are_pairs_and_headings_are_words():
    near, far = square_at(3, 9, level=2), square_at(3, 8, level=2)
    door = (4, LinkKind.DOOR, DoorState.OPEN, 0, None, Heading.NORTH, 2, ((near, far),))
    line = line_of(ev.WayNoted(1, "lair", *door))
    assert (line["edges"], line["heading"]) == ([[[3, 9], [3, 8]]], "north")
    assert line_of(ev.Placed(1, "placing", "wren", 2, near))["square"] == [3, 9]
    assert line_of(ev.Moved(1, "movement", "wren", 2, (near, far)))["path"] == [[3, 9], [3, 8]]


def test_a_figure_is_flat():
    orc = Entrant("orc-1", "Orc 1", Profile("Orc", 4, weapons=("axe",)), big_bad=True)
    (figure,) = line_of(ev.Mustered(1, "mustering", "band-1", Force.MAIN_BODY, 1, (orc,)))[
        "figures"
    ]
    assert set(figure) == FIGURE_KEYS | {"big_bad"}
    assert (figure["id"], figure["class"], figure["weapons"]) == ("orc-1", "Melee", ["axe"])


def test_the_last_line_has_the_keys_of_the_summary(crawl):
    *_, last = log_lines(crawl.events)
    summary = summary_json(crawl.summary)
    assert last["event"] == "crawl_ended"
    assert {key: last[key] for key in summary} == summary
    assert all(set(figure) >= FIGURE_KEYS | {"status"} for figure in summary["figures"])


def test_the_file_is_the_lines_whatever_the_host_has_told_structlog(crawl, tmp_path):
    structlog.configure(processors=[], wrapper_class=structlog.make_filtering_bound_logger(50))
    try:
        write_log(crawl.events, tmp_path / "crawl.jsonl")
    finally:
        structlog.reset_defaults()
    lines = (tmp_path / "crawl.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(line) for line in lines] == list(log_lines(crawl.events))
    assert lines[0].startswith('{"seq": 0, "turn": 0, "event": "crawl_started", "rule":')


def test_a_log_that_cannot_be_written_is_bad_input(crawl, tmp_path):
    with pytest.raises(InputError):
        write_log(crawl.events, tmp_path)


def test_the_schema_in_the_docs_is_current():
    page = page_made_by("make_log_page.py")
    assert read_page("log.md") == page, "run python docs/scripts/make_log_page.py"
