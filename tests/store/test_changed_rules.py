"""The code is really changed under saved games. Each opens as it was, or says that it has not."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import skirmish
from skirmish.model.chapters import FORMAT
from tests.fixtures.corpus import FORMATS, as_far_as, in_the_terms_of, install, shown

ROOT = Path(skirmish.__file__).parent.parent
OPEN_ALL = """
import json, sys
from pathlib import Path
from skirmish.saves.games import resume_game
from skirmish.engine.game import Auto
from skirmish.store import open_store
from tests.fixtures.corpus import shown
from tests.fixtures.shown import game_shown

for number in sys.argv[1:]:
    with open_store(Path(number, "skirmish.db"), backed_up=False) as store:
        for name in shown(int(number))["games"]:
            saved = resume_game(store, name)
            print(json.dumps([int(number), name, saved.notice(), game_shown(saved)]))
            if saved.game.pending:
                saved.game.auto(Auto.FIGHT)
"""


def opened_after(folder, *changes):
    """For each game, whether it is as it was, and what its player is told."""
    for part in ("skirmish", "rosters", "armylists", "scenarios"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("static"))
    for old, new in changes:
        files = [*folder.glob("skirmish/**/*.py"), *folder.glob("skirmish/**/*.toml")]
        changed = [(file, text) for file in files if old in (text := file.read_text("utf-8"))]
        assert changed, f"{old} is not in the source"
        for file, text in changed:
            file.write_text(text.replace(old, new), "utf-8")
    for number in FORMATS:
        install(number, folder / str(number))
    done = subprocess.run(
        [sys.executable, "-c", OPEN_ALL, *map(str, FORMATS)],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    results = {}
    for number, name, notice, now in map(
        json.loads, done.stdout.replace('"stare"', '"wills"').splitlines()
    ):
        then, now = in_the_terms_of(number, shown(number)["games"][name], now)
        if then["question"] and now["question"]:
            now["question"]["options"] = then["question"].get("options")
        if name != "undone":
            results[number, name] = as_far_as(then, now) == then, notice
    assert len(results) > 30 * len(FORMATS)
    return results


def test_with_a_die_added_to_melee_no_game_differs_in_silence(tmp_path):
    more = 'count = figure.rep + (rule == "melee")\n'
    results = opened_after(tmp_path, ("count = figure.rep\n", more))
    assert all(same != ("begins again" in notice) for same, notice in results.values())
    begun_again = {number for (number, _), (same, _) in results.items() if not same}
    assert begun_again == set(FORMATS)


def test_with_the_same_dice_read_another_way_no_game_differs_in_silence(tmp_path):
    results = opened_after(tmp_path, ("if die <= target:", "if die < target:"))
    latest = [result for (number, _), result in results.items() if number == FORMAT]
    assert all(same or "begins again" in notice for same, notice in latest)
    assert not all(same for same, _ in latest)


def test_a_new_rule_and_renamed_classes_change_nothing(tmp_path):
    results = opened_after(
        tmp_path,
        ("    recruiting: Recruiting\n", "    recruiting: Recruiting\n    weather: Rest\n"),
        ("\n[recruiting]\n", "\n[weather]\nturns = 2\n\n[recruiting]\n"),
        ("MeleeFought", "BlowsTraded"),
        ("RaceState", "Scores"),
    )
    assert set(results.values()) == {(True, "")}


def test_an_event_and_a_verb_that_are_unknown_stop_no_game_and_are_told_of(tmp_path):
    results = opened_after(
        tmp_path,
        ('event = "wills"', 'event = "stare"'),
        ("    WAY = auto()", '    WAY = "path"'),
    )
    assert all(same or notice for same, notice in results.values())
    notices = " ".join(notice for _, notice in results.values())
    assert "journal omits" in notices and "begins again" in notices


def test_with_an_upgrade_a_renamed_event_and_verb_change_nothing(tmp_path):
    upgrade = """STEPS.append({"chapter": lambda chapter: __import__("json").loads(
    __import__("json").dumps(chapter)
    .replace('"event": "wills"', '"event": "stare"').replace('"verb": "pick"', '"verb": "tease"')
)})


def upgraded("""
    results = opened_after(
        tmp_path,
        ('event = "wills"', 'event = "stare"'),
        ("    PICK = auto()", '    PICK = "tease"'),
        ("def upgraded(", upgrade),
    )
    assert set(results.values()) == {(True, "")}
