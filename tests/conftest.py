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


@pytest.fixture(autouse=True)
def _no_real_saves(tmp_path, monkeypatch):
    """No test may reach the games and warbands of whoever runs it."""
    monkeypatch.setenv("SKIRMISH_HOME", str(tmp_path / "home"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test that otherwise passes fails if a scene of its has dice or answers left over."""
    scenes.staged.clear()
    result = yield
    for scene in scenes.staged:
        scene.check_played_out()
    return result
