"""A seed is one game. These are the only tests that depend on which game it is.

After a change to the rules or the bots, rewrite the stored games and read the diff:

    pytest tests/engine/test_playthroughs.py --update-playthroughs
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.starting import play_crawl, resolve

STORED = Path(__file__).parent / "playthroughs"
GAMES = [
    ("classic", "skeletons", "careful", 1),
    ("lair", "undead", "careful", 1),
    ("lair", "orcs", "bold", 2),
    ("cellars", "goblins", "careful", 3),
    ("barrow", "undead", "random", 4),
    ("coop", "orcs", "careful", 5),
    ("keeper", "minions", "careful", 6),
    ("race", None, "careful", 7, "heroes=3"),
    ("quest", "goblins", "careful", 8, "goal=rescue", "twist=alarm"),
    ("quest", "bandits", "careful", 9, "goal=relic", "twist=watched"),
]
USUAL = [("sides", 6), ("modifier", 0), ("level", 1), ("fountain", False), ("new", False)]
PRINT_LOGS = """
import json
from skirmish.formats.log import log_lines
from skirmish.formats.scenarios import load_setup
from skirmish.starting import play_crawl

setup = load_setup("classic", army="random")
for seed, tactics in enumerate(["careful", "bold", "random"] * 2):
    print(json.dumps(list(log_lines(play_crawl(setup, seed, tactics).events))))
"""


def brief(value):
    """A roll is `1356/4=2`, a square `18,50`, a run of squares its ends, a figure its id."""
    match value:
        case {"dice": dice, "target": target, "score": score}:
            return f"{''.join(map(str, dice))}/{target}={score}"
        case {"group": group, "leader_rep": rep, "acts": acts}:
            return f"{group}:{rep}:{'acts' if acts else 'waits'}"
        case {"id": figure, "status": status}:
            return f"{figure}:{status}"
        case {"id": figure}:
            return figure
        case dict():
            return f"({pairs(value)})"
        case [[int(), int()] as first, *_, last]:
            return f"{brief(first)}>{brief(last)}"
        case list():
            return ",".join(map(brief, value))
    return str(value)


def pairs(record):
    return " ".join(
        f"{key}={brief(value)}"
        for key, value in record.items()
        if value not in (None, "", []) and (key, value) not in USUAL
    )


def playthrough(events):
    text, turn = [], None
    for line in log_lines(events):
        if turn != (turn := line.pop("turn")):
            text.append(f"turn {turn}")
        del line["seq"]
        text.append(f"  {line.pop('event')} [{line.pop('rule')}] {pairs(line)}")
    return "\n".join(text) + "\n"


@pytest.mark.parametrize(
    "game", GAMES, ids=lambda game: "-".join(str(part) for part in game[:4] if part)
)
def test_a_stored_game_plays_as_it_did(game, request):
    scenario, army, tactics, seed, *settings = game
    setup = load_setup(scenario, army=army, settings=settings)
    played = playthrough(play_crawl(setup, seed, tactics).events)
    path = STORED / f"{request.node.callspec.id}.txt"
    if request.config.getoption("--update-playthroughs"):
        path.write_text(played, "utf-8", newline="\n")
    stored = path.read_text("utf-8")
    assert played.splitlines() == stored.splitlines(), "if it is meant, use --update-playthroughs"


def test_a_seed_gives_the_same_log_whatever_the_hash_seed():
    first, second = (
        subprocess.run(
            [sys.executable, "-c", PRINT_LOGS],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout.splitlines()
        for hash_seed in ("1", "2")
    )
    assert len(set(first)) == 6
    assert first == second


@pytest.mark.parametrize("seed", range(3))
def test_listening_does_not_change_the_game(seed):
    setup = load_setup("classic")
    assert resolve(setup, seed) == play_crawl(setup, seed).summary
