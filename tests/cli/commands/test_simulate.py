import csv
import json
import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from skirmish.analysis import workers
from tests.commands import skirmish

SHORT = "barrow --set turn_limit=25 --seed 4"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    Path("hero.txt").write_text("Hero, Rep 7, Hardiness 5, AC 8, halberd, warrior, elite")
    Path("mouse.txt").write_text("Mouse, Rep 1, AC 0")


def simulate(line):
    return skirmish("simulate", *shlex.split(line), *["--jobs", 1] * ("--jobs" not in line))


def rows(name="runs.csv"):
    with Path(name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def replay(command):
    return skirmish(*shlex.split(command)[1:], "--json").json


def commands(text):
    return re.findall(r"^  (skirmish .+)", text, re.M)


def test_the_json_agrees_with_the_csv_and_a_row_with_its_crawl():
    found = simulate("cellars --runs 6 --seed 4 --csv runs.csv --json").json
    games = rows()
    assert found["runs"] == len(games) == 6
    assert +Counter(found["outcomes"]) == Counter(game["outcome"] for game in games)
    assert found["success_rate"] == found["outcomes"]["success"] / 6
    assert found["interval"][0] <= found["success_rate"] <= found["interval"][1]
    assert found["decisions"] == sum(int(game["decisions"]) for game in games)
    assert found["seconds"] > 0
    for figure in found["figures"]:
        alive = sum(game[f"{figure['name']} status"] != "dead" for game in games)
        assert figure["survival"] == alive / 6
    crawl = skirmish("crawl", "cellars", "--seed", games[3]["seed"], "--json").json
    assert [str(crawl[key]) for key in ("outcome", "turns", "kills")] == [
        games[3][key] for key in ("outcome", "turns", "kills")
    ]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_csv_that_is_replaced_stays_private():
    Path("runs.csv").touch(0o600)
    simulate(f"{SHORT} --runs 1 --csv runs.csv")
    assert (len(rows()), Path("runs.csv").stat().st_mode & 0o777) == (1, 0o600)


def test_the_games_worth_replaying_replay():
    line = f"{SHORT} --runs 8 --tactics bold --army goblins"
    text, examples = simulate(line).out, simulate(f"{line} --json").json["examples"]
    assert len(commands(text)) == len(examples) > 0
    for command, example in zip(commands(text), examples, strict=True):
        game = replay(command)
        assert (game["outcome"], game["turns"]) == (example["outcome"], example["turns"])
    assert max(len(row) for row in text.splitlines() if "  skirmish" not in row) <= 80


def test_a_real_difference_is_called_real():
    line = "--party hero.txt --party mouse.txt --enemy '2 Rat, Rep 3, claws' --runs 12 --seed 1"
    text = simulate(line).out
    assert 'The difference is real: "mouse.txt" did worse than "hero.txt"' in text
    hero, mouse = (replay(command)["outcome"] for command in commands(text))
    assert hero == "success" != mouse
    first, rival = simulate(f"{line} --json").json["comparison"]
    assert rival["difference"]["gain"] == pytest.approx(
        rival["success_rate"] - first["success_rate"]
    )


def test_two_runs_prove_nothing():
    line = "--party hero.txt --party mouse.txt --enemy '3 Rat, Rep 3, claws' --runs 2 --seed 1"
    assert "Too close to call" in simulate(line).out


def test_a_house_rule_that_changes_nothing_is_played_on_the_same_seeds():
    Path("dear.toml").write_text("[recruiting]\ngold_per_cv = 99\n")
    result = simulate(f"{SHORT} --runs 4 --rules standard --rules dear.toml --csv runs.csv")
    assert "No difference seen" in result.out
    games = rows()
    assert [game.pop("variant") for game in games] == ["standard", "dear.toml"] * 4
    assert games[::2] == games[1::2]


def test_a_warband_is_never_changed_even_by_a_replay():
    assert skirmish("warband", "new", "Greys", "--from", "vesna-the-grey").code == 0
    before = skirmish("warband", "show", "Greys", "--json").json
    command, *_ = commands(simulate(f"{SHORT} --warband Greys --runs 3").out)
    assert replay(command)["figures"][0]["name"] == "Vesna"
    assert skirmish("warband", "show", "Greys", "--json").json == before


def test_names_stay_text_in_the_report_and_the_csv():
    Path("odd.toml").write_text(
        'name = "<b>[red]Odd"\n[[figures]]\nname = "=1+<script>"\nrep = 2\n'
    )
    line = "--party odd.toml --cv 4 --runs 4 --tactics careful --tactics bold"
    assert "<b>[red]Odd" in simulate(f"{line} --csv runs.csv --report odd.html").out
    page = Path("odd.html").read_text("utf-8")
    assert "=1+&lt;script&gt;" in page
    assert not re.search(r"<script|<b>|https?:|src=", page)
    assert page.count('role="img"') == 4
    assert "'=1+<script> status" in rows()[0]


def test_the_report_shows_the_findings():
    found = simulate(f"{SHORT} --runs 5 --report page.html --json").json
    page = Path("page.html").read_text("utf-8")
    assert f"<dd>{found['success_rate']:.1%}</dd>" in page
    assert f"median {found['turns']['median']}</text>" in page
    assert f"--seed {found['examples'][0]['seed']}</code>" in page
    shares = re.findall(r'class="column".*?: ([\d.]+)%</title>', page)
    assert sum(map(float, shares)) == pytest.approx(200)


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C to a process group")
def test_ctrl_c_gives_the_first_runs_of_the_batch():
    os.mkfifo("runs.csv")
    words = f"simulate {SHORT} --runs 1000000 --jobs 2 --csv runs.csv --json".split()
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-m", "skirmish", *words]
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        with Path("runs.csv").open(encoding="utf-8") as games:
            lines = [games.readline(), games.readline()]
            os.killpg(process.pid, signal.SIGINT)
            lines += games
        out, err = process.communicate(timeout=100)
    found = json.loads(out)
    assert (process.returncode, found["complete"], found["runs"]) == (0, False, len(lines) - 1)
    assert err == f"Warning: stopped after {found['runs']:,} of 1,000,000 runs\n"
    whole = simulate(f"{SHORT} --runs {found['runs']} --json").json
    assert found | {"seconds": 0, "complete": True} == whole | {"seconds": 0}


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    Path("runs.csv").write_text("yesterday's")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = skirmish("simulate", "--scheduler", address, "--csv", "runs.csv")
    assert (result.code, result.err) == (1, f"Error: no Dask scheduler answers at {address}\n")
    assert Path("runs.csv").read_text() == "yesterday's"


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "odd://127.0.0.1:99999"])
def test_an_address_that_is_none(address):
    result = skirmish("simulate", "--scheduler", address)
    assert result.code == 2
    assert "is not a scheduler's address" in result.err


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = skirmish("simulate", "--scheduler", "unused")
    assert result.code == 2
    assert "[dask]" in result.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--runs 0", "--runs"),
        ("--tactics carful", 'did you mean "careful"'),
        ("--jobs 2 --scheduler unused", "not both"),
        ("--enemy skeleton --cv 3", "not both"),
        ("--enemy skeletn", 'did you mean "Skeleton"'),
        ("--enemy '500 skeleton'", "1 to 200"),
        ("--enemy skeleton:dazzled", "fresh and unhurt"),
        ("--party - --army orcs --army undead", "only once"),
        ("--army orcs " * 3 + "--tactics bold " * 3, "the most is 8"),
        ("--csv nowhere/runs.csv", "no folder"),
        ("--csv same --report same", "both name"),
        ("--replay 1 --csv runs.csv", "shows one game"),
    ],
)
def test_bad_input(line, message):
    result = simulate(line)
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_within_plays_until_the_interval_is_close_enough_for_any_number_of_workers():
    one, two = (simulate(f"{SHORT} --within 9 --jobs {jobs} --json").json for jobs in (1, 2))
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert (
        one["complete"] and max(abs(end - one["success_rate"]) for end in one["interval"]) <= 0.09
    )
    assert simulate(f"{SHORT} --runs {one['runs'] - 50 or 1} --within 9 --json").json["margin"] > 9


def test_within_is_cut_short_by_runs_and_takes_only_points():
    capped = simulate(f"{SHORT} --within 1 --runs 3")
    assert "3 crawls, too few to be within 1 point," in capped.out
    assert "stopped after 3 runs" in capped.err
    for points in ("0", "nan", "51"):
        assert "percentage points" in simulate(f"--within {points}").err
