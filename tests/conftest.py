import gc
from itertools import count
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from tests import scenes

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--update-playthroughs",
        action="store_true",
        help="rewrite tests/engine/playthroughs/ from the rules as they now are",
    )


def pytest_collection_finish():
    """What has been imported stays for good, and a game makes many objects but few cycles."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("homes")
    return (folder / str(number) for number in count())


@pytest.fixture(autouse=True)
def _no_real_saves(request, homes, monkeypatch):
    """No test may reach the games and warbands of whoever runs it."""
    # Each `tmp_path` lists all the earlier ones, so it is made only for a test that asks.
    asked = "tmp_path" in request.fixturenames
    home = request.getfixturevalue("tmp_path") / "home" if asked else next(homes)
    monkeypatch.setenv("SKIRMISH_HOME", str(home))


@pytest.fixture(autouse=True)
def _the_same_drawn_seeds(monkeypatch):
    """A command that is given no seed draws the same ones on every run."""
    monkeypatch.setattr("skirmish.dice.stream.secrets.randbelow", Random(1).randrange)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test that otherwise passes fails if a scene of its has dice or answers left over."""
    scenes.staged.clear()
    result = yield
    for scene in scenes.staged:
        scene.check_played_out()
    return result
