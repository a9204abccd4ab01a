import os
from functools import cache

import pytest
from fastapi.testclient import TestClient

from skirmish.store import open_store
from skirmish.web.app import create_app
from skirmish.web.guard import Access
from skirmish.web.open_games import OpenGames
from tests.web import serving

# Each visit to the first page would otherwise keep a worker busy for five seconds.
BRIEF_ESTIMATES = """const send = fetch;
window.fetch = (address, how) =>
  send(address, address === "/api/estimate"
    ? { ...how, body: JSON.stringify({ ...JSON.parse(how.body), runs: 1 }) }
    : how);"""


@pytest.fixture
def store(tmp_path):
    with open_store(tmp_path / "skirmish.db") as opened:
        yield opened


@pytest.fixture(scope="package")
def shared_client(tmp_path_factory):
    """Its workers take a second to start, and hold nothing between jobs."""
    app = create_app(tmp_path_factory.mktemp("unused") / "skirmish.db", Access())
    with TestClient(app, "http://127.0.0.1:8987") as opened:
        yield opened


@pytest.fixture
def client(shared_client, store):
    state = shared_client.app.state
    state.open_games = OpenGames(store.path, state.open_games._workers)
    yield shared_client
    state.open_games.clear()


@pytest.fixture(scope="session")
def has_chromium():
    if not serving.CHROMIUM:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no chromium on PATH")


@pytest.fixture(scope="package")
def browser(has_chromium):
    with serving.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(has_chromium, tmp_path_factory):
    """For the session, since a parallel run leaves this package and comes back many times."""
    with serving.Server(tmp_path_factory.mktemp("home")) as running:
        yield running


@pytest.fixture
def served(server):
    """The store that the server plays from."""
    with open_store(server.home / "skirmish.db") as opened:
        yield opened


@pytest.fixture(params=["desktop", "phone"])
def size(request):
    return request.param


@pytest.fixture
def errors():
    """All that the browser's console complains of. A test must leave it empty."""
    heard = []
    yield heard
    assert heard == []


@pytest.fixture(scope="package")
def window(browser):
    """One for each kind of screen, so that its tabs share what it has fetched."""

    @cache
    def opened(size, motion):
        context = browser.new_context(**serving.SCREENS[size], reduced_motion=motion)
        context.add_init_script(BRIEF_ESTIMATES)
        return context

    return opened


@pytest.fixture
def new_tab(window, errors):
    tabs = []

    def opened(address, size="desktop", motion="reduce"):
        tabs.append(page := window(size, motion).new_page())
        page.on("console", lambda said: said.type == "error" and errors.append(said.text))
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.fetching = set()
        page.on("request", lambda request: page.fetching.add(request))
        for end in ("requestfinished", "requestfailed"):
            page.on(end, lambda request: page.fetching.discard(request))
        page.goto(address)
        return page

    yield opened
    for page in tabs:
        page.close()
