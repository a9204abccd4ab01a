import os
from contextlib import ExitStack
from functools import cache

import pytest
from fastapi.testclient import TestClient

from skirmish.store import open_store
from skirmish.web.app import create_app
from skirmish.web.guard import Access
from skirmish.web.open_games import OpenGames
from tests.web import serving

# Each choice of a crawl would otherwise keep a worker busy for five seconds, and each new band
# would be of other people.
BRIEF_AND_SEEDED = """const send = fetch;
window.fetch = (address, how) => {
  const withMore = (more) =>
    ({ ...how, body: JSON.stringify({ ...JSON.parse(how.body), ...more }) });
  if (address === "/api/estimate") return send(address, withMore({ runs: 1 }));
  return send(address, address === "/api/warbands/draft" ? withMore({ seed: 1 }) : how);
};"""
CLEAR = """async () => {
  location.hash = "#/nowhere";
  await new Promise((done) => (onhashchange = () => setTimeout(done)));
  for (const id of ["notebook", "toast"]) document.getElementById(id).replaceChildren();
  document.adoptedStyleSheets = [];
  sessionStorage.clear();
}"""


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
    state.open_games = OpenGames(store.path, state.open_games.workers)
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


class Tabs:
    """Tabs that serve one test after another, since loading the scripts outweighs most tests."""

    def __init__(self, browser, screen, link):
        self._context, self._link, self._spare = browser.new_context(**screen), link, []
        self._context.add_init_script(BRIEF_AND_SEEDED)
        # Without a tab the window would close, and Chromium takes a second to open another.
        self._context.new_page()

    def take(self, errors):
        page = self._spare.pop() if self._spare else self._open()
        page.errors = errors
        # A tab that is behind another draws one frame a second.
        page.bring_to_front()
        return page

    def give_back(self, page):
        """It keeps its scripts, and nothing else. One that is still busy is closed."""
        page.errors = []
        if not page.is_closed() and page.url.startswith(f"{self._link}#"):
            page.evaluate(CLEAR)
            for _ in range(25):
                if not page.fetching:
                    return self._spare.append(page)
                page.wait_for_timeout(20)
        return page.close()

    def _open(self):
        page = self._context.new_page()
        page.on("console", lambda said: said.type == "error" and page.errors.append(said.text))
        page.on("pageerror", lambda error: page.errors.append(error.stack))
        page.fetching = set()
        page.on("request", lambda request: page.fetching.add(request))
        for end in ("requestfinished", "requestfailed"):
            page.on(end, lambda request: page.fetching.discard(request))
        return page


@pytest.fixture(scope="package")
def tabs(browser, server):
    """By whether the screen is a phone's."""
    screens = serving.DESKTOP, serving.PHONE
    return cache(lambda is_phone: Tabs(browser, screens[is_phone], server.link))


@pytest.fixture
def new_tab(tabs, errors):
    with ExitStack() as afterwards:

        def opened(address, size="desktop", motion="reduce"):
            screen = serving.SCREENS[size]
            own = tabs("is_mobile" in screen)
            afterwards.callback(own.give_back, page := own.take(errors))
            page.set_viewport_size(screen["viewport"])
            page.emulate_media(reduced_motion=motion)
            if address != "about:blank":
                page.goto(address)
            return page

        yield opened
