import json
import re
import shlex

import pytest

from skirmish.cli.app import COMMANDS
from tests.commands import skirmish, skirmish_process

KEYS = ["seed", "outcome", "turns", "decisions", "chambers", "fights", "kills", "gold", "figures"]
KEYS += ["villain"]


def test_the_story_comes_first_and_the_next_commands_last():
    result = skirmish("crawl", "classic", "--seed", 1)
    assert (result.code, result.err) == (0, "")
    marks = [result.out.index(mark) for mark in ("Brass Dragons", "┌", "Kills", "Every die:")]
    assert marks == sorted(marks)
    assert max(map(len, result.out.splitlines())) <= 80


def test_the_command_that_is_suggested_replays_the_game():
    out = skirmish("crawl", "cellars", "--army", "random", "--set", "encounter_rating=4").out
    suggested = shlex.split(out.split("Every die:")[1].splitlines()[0])
    assert skirmish(*suggested[1:-1]).out == out


def test_json_is_one_document_and_agrees_with_the_log(tmp_path):
    log, report = tmp_path / "log.jsonl", tmp_path / "report.html"
    summary = skirmish(
        "crawl", "classic", "--seed", 2, "--json", "--log", log, "--report", report
    ).json
    assert list(summary) == KEYS
    last = json.loads(log.read_text("utf-8").splitlines()[-1])
    assert last["event"] == "crawl_ended"
    assert {key: last[key] for key in KEYS} == summary
    assert "<svg" in report.read_text("utf-8")


def test_verbose_shows_the_dice():
    out = skirmish("crawl", "classic", "--seed", 1, "-v").out
    assert "Turn 1\n" in out
    assert " rolls " in out


def test_a_users_own_roster_and_army(tmp_path):
    roster, army = tmp_path / "band.toml", tmp_path / "foes.toml"
    roster.write_text('name = "[red]Band"\n[[figures]]\nname = "[b]Zoë"\nrep = 5\n', "utf-8")
    army.write_text('name = "Toads"\n[[figures]]\nroll = "1-6"\nname = "Toad"\nrep = 2\n', "utf-8")
    out = skirmish("crawl", "--party", roster, "--army", army, "--seed", 1).out
    assert "[b]Zoë" in out
    assert "toad" in out.lower()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["lar"], 'did you mean "lair"'),
        (["--party", "brass-dragon"], 'did you mean "brass-dragons"'),
        (["--army", "undaed"], 'did you mean "undead"'),
        (["--tactics", "carful"], 'did you mean "careful"'),
        (["--set", "encounter_rating=9"], "encounter_rating"),
        (["--rules", "missing.toml"], "missing.toml"),
        (["--seed", "-1"], "--seed"),
        (["--seed", 2**63], "--seed"),
        (["--log", "no/such/folder/log.jsonl"], "folder"),
        (["--party", "brass-dragons", "--warband", "x"], "not both"),
    ],
)
def test_bad_input_is_one_message_and_exit_2(words, message):
    result = skirmish("crawl", *words)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_a_console_that_is_not_utf8_gets_a_plain_map():
    result = skirmish_process("crawl", "classic", "--seed", 1, PYTHONIOENCODING="ascii")
    assert result.code == 0
    assert "+--" in result.out
    assert "??" not in result.out


def test_two_flags_cannot_name_one_file_by_different_paths(tmp_path):
    (tmp_path / "in").mkdir()
    result = skirmish("crawl", "--log", tmp_path / "x", "--report", tmp_path / "in" / ".." / "x")
    assert (result.code, "both name" in result.err) == (2, True)


def test_a_plain_crawl_loads_only_what_it_needs():
    loaded = skirmish_process("crawl", "classic", "--seed", 1, PYTHONPROFILEIMPORTTIME="1").err
    assert " skirmish.starting" in loaded
    ours = ("store", "campaign", "analysis", "web", "model.world", "formats.maps")
    unwanted = (*(f"skirmish.{name}" for name in ours), "networkx", "jinja2", "structlog")
    assert [name for name in unwanted if f" {name}" in loaded] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_is_listed_and_has_help(command):
    assert f"  {command} " in skirmish("--help").out
    result = skirmish(command, "--help")
    assert result.code == 0
    assert f"skirmish {command}" in result.out
    assert not re.search(r"\d{19}|[a-z]\.\.\.$", skirmish("--help").out + result.out, re.MULTILINE)


def test_a_reports_extension_decides_its_form(tmp_path):
    for name in ("hand.md", "hand.html"):
        skirmish("play", "barrow", "--seed", 1, "--report", tmp_path / name, typed="auto all")
    assert (tmp_path / "hand.md").read_text("utf-8").startswith("# Vesna the Grey in ")
    assert "<html" in (tmp_path / "hand.html").read_text("utf-8")
    for command in ("crawl --report a.pdf", "simulate --report a.md", "simulate --csv a.xlsx"):
        result = skirmish(*command.split())
        assert result.code == 2 and "is written as" in result.err


def test_a_spreadsheet_is_told_that_the_rows_are_utf_8(tmp_path):
    skirmish("simulate", "barrow", "--runs", 2, "--jobs", 1, "--csv", tmp_path / "runs.csv")
    assert (tmp_path / "runs.csv").read_bytes().startswith(b"\xef\xbb\xbfrun,")
