import pytest

from tests import scenes


def pytest_addoption(parser):
    parser.addoption(
        "--update-playthroughs",
        action="store_true",
        help="rewrite tests/engine/playthroughs/ from the rules as they now are",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """A test that otherwise passes fails if a scene of its has dice or answers left over."""
    scenes.staged.clear()
    result = yield
    for scene in scenes.staged:
        scene.check_played_out()
    return result
