import re
from functools import cache
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import expect

from skirmish.formats.scenarios import load_setup
from skirmish.saves.games import resume_game, start_game, warband_setup
from skirmish.starting import new_game, resolve
from skirmish.warband import hiring, ledger
from tests.web.positions import at_orders, saved_at
from tests.web.serving import Server, answered

expect.set_options(timeout=30_000)
MARKUP = "<img src=x onerror=alert(1)>"
DIRECT, JSON = build_opener(ProxyHandler({})), {"content-type": "application/json"}


def click(page, target):
    with answered(page):
        target.click()


def press(page, key):
    with answered(page):
        page.keyboard.press(key)


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def table(page):
    """Where every counter stands, and what is asked."""
    page.wait_for_selector(".token")
    places = "tokens => tokens.map(t => t.dataset.figure + t.style.transform).sort()"
    return page.locator(".token").evaluate_all(places), page.locator(".slip h2").inner_text()


def all_fetched(page):
    """A server that stops with a request in hand would put an error in the console."""
    page.wait_for_selector(".ink path", state="attached")
    page.evaluate("document.fonts.ready.then(() => null)")
    while page.fetching:
        page.wait_for_event("requestfinished")


def refused(page, errors):
    """Chromium itself reports every refused request, though not in step with the page."""
    if not errors:
        page.wait_for_event("console", lambda said: said.type == "error")
    return errors.pop()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@cache
def short_crawl(scenario):
    """The seed of a brief crawl with a fight in it, and the bot's answers."""
    setup = load_setup(scenario)
    summaries = [resolve(setup, seed) for seed in range(40)]
    seed = min((s for s in summaries if s.kills), key=lambda s: s.decisions).seed
    game = new_game(setup, seed)
    while game.pending:
        game.auto()
    answers = [e.answer for chapter in game.chapters for e in chapter.entries if e.by_hand]
    return game.summary, answers


def test_a_whole_crawl_by_clicking(server, served, new_tab, size):
    summary, answers = short_crawl("barrow")
    page = new_tab(f"{server.link}#/new", size)
    page.get_by_text("The Barrow", exact=True).click()
    page.get_by_text("a name or a seed").click()
    page.get_by_label("Seed").fill(str(summary.seed))
    page.get_by_label("Name of the game").fill(f"whole {size}")
    assert fits_the_screen(page)
    named(page, "Go in").click()
    for answer in answers:
        key = f"{answer.verb}:{answer.subject}".rstrip(":")
        with answered(page):
            if not page.locator(f'.option[data-key="{key}"]').is_visible():
                page.locator(".slip details:has(.option) summary").click()
            page.locator(f'.option[data-key="{key}"]').click()
    expect(page.locator(".slip .stamp")).to_be_visible()
    assert resume_game(served, f"whole {size}").game.summary == summary
    assert fits_the_screen(page)


def test_a_reload_and_a_restart_in_mid_fight(store, new_tab):
    horde = load_setup("classic", settings=['how_many.main_body="10"', "pefs.main_body_from=1"])
    seen = []
    with Server(store.path.parent) as server:
        for size in ("desktop", "phone"):
            saved_at(store, size, horde, lambda g: at_orders(g) and len(g.view().foes()) > 9)
            page = new_tab(f"{server.link}#/play?name={size}", size)
            seen.append((page, table(page)))
            click(page, page.locator(".option").first)
            before = table(page)
            all_fetched(page)
            page.reload()
            assert table(page) == before
            all_fetched(page)
        server.kill()
    with server:
        for page, began in seen:
            click(page, named(page, "Undo"))
            assert table(page) == began
            page.close()


def test_two_tabs_and_a_double_click_apply_nothing_twice(server, served, new_tab, size, errors):
    name = f"tabs-{size}"
    start_game(served, name, load_setup("classic"), 1)
    first, second = (new_tab(f"{server.link}#/play?name={name}", size) for _ in range(2))
    second.wait_for_selector(".option")
    with answered(first):
        first.locator(".option").first.dblclick(delay=100)
    click(second, second.locator(".option").first)
    expect(second.locator("#toast")).to_contain_text("played on elsewhere")
    assert table(second) == table(first)
    game = resume_game(served, name).game
    game.undo()
    assert not game.can_undo
    assert "409" in refused(second, errors)


def test_the_aftermath_and_the_bands_history(server, served, new_tab, size):
    name = f"Wolves-{size}"
    ledger.found(served, hiring.founding(name, load_setup("cellars").party, {}))
    setup = warband_setup(served, name, "cellars")
    seed = next(seed for seed in range(200) if resolve(setup, seed).outcome == "success")
    start_game(served, name, setup, seed, warband=name)
    page = new_tab(f"{server.link}#/play?name={name}", size)
    named(page, "Auto").click()
    page.get_by_text("All the rest").click()
    page.get_by_text("On to the aftermath").click()
    page.get_by_text("Next: what they learnt").click()
    aftermath = resume_game(served, name).aftermath
    rolls = sum(len(figure.rolls) for figure in aftermath.figures)
    expect(page.locator(".advance .die")).to_have_count(rolls)
    page.get_by_text("Next: the reckoning").click()
    expect(page.locator(".tally")).to_contain_text(str(aftermath.gold_after))
    page.get_by_text("Recruit and buy").click()
    plot = f"Combat Value: {aftermath.cv_before}, {aftermath.cv_after}"
    expect(page.get_by_role("img", name=plot)).to_be_visible()
    named(page, "Recruit").click()
    page.get_by_text("Look for recruits").click()
    named(page, "Roll").click()
    expect(page.locator(".ledger")).to_contain_text("looked for recruits")
    assert fits_the_screen(page)


def test_a_figure_whose_name_is_html(server, new_tab, size):
    page = new_tab(f"{server.link}#/found", size)
    page.get_by_label("Paste a table").fill(f"Name,Rep,Star\n{MARKUP},5,yes\nOsric,4,no")
    page.get_by_placeholder("as the roster has it").fill(f"<img {size}>")
    named(page, "Bring them in").click()
    expect(page.locator(".roster .name").first).to_have_text(MARKUP)
    page.get_by_text("Set out").click()
    named(page, "Go in").click()
    click(page, page.locator(".option").first)
    expect(page.locator(".cards")).to_contain_text(MARKUP)
    page.locator(".line", has_text=MARKUP).first.click()
    expect(page.locator("dialog blockquote")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_doors_figures_and_squares_are_clicked_on_the_map(server, served, new_tab):
    def at_a_door(game):
        return not game.view().fight and any(o.verb == "way" for o in game.pending.options)

    saved_at(served, "door", load_setup("classic"), at_a_door)
    page = new_tab(f"{server.link}#/play?name=door", motion="no-preference")
    page.wait_for_selector(".ink path", state="attached")
    click(page, page.locator(".way .glow").first)

    saved_at(served, "figure", load_setup("classic"), at_orders)
    page.goto(f"{server.link}#/play?name=figure")
    expect(page).to_have_title(re.compile("^figure"))
    page.wait_for_selector(".ink path", state="attached")
    caster = page.locator(".token", has_text="Ispitan")
    caster.click()
    expect(page.locator(".option", has_text="Cast Defend")).to_contain_text("% to work")
    x, y = map(int, page.locator(".reach").first.get_attribute("data-square").split(","))
    click(page, page.locator(".reach").first)
    assert f"translate({20 * x + 10}px, {20 * y + 10}px)" in caster.get_attribute("style")


def test_a_fight_by_keyboard_alone_with_advice(server, served, new_tab):
    saved_at(served, "keys", load_setup("classic"), at_orders)
    page = new_tab(f"{server.link}#/play?name=keys")
    before = table(page)
    page.keyboard.press("a")
    expect(page.locator(".verdict")).to_contain_text("Best")
    while not page.evaluate("document.activeElement.ariaLabel?.startsWith('Ispitan')"):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.keyboard.press(page.locator('[data-key="move"] kbd').inner_text())
    caster = page.locator(".token", has_text="Ispitan").get_attribute("style")
    x, y = (int(n) // 20 for n in re.findall(r"\d+", caster))
    u, v = map(int, page.locator(".reach").first.get_attribute("data-square").split(","))
    steps = {"Left": x - u, "Right": u - x, "Up": y - v, "Down": v - y}
    for way in [way for way, count in steps.items() for _ in range(count)]:
        page.keyboard.press(f"Arrow{way}")
    press(page, "Enter")
    assert table(page) != before
    press(page, "u")
    assert table(page) == before


def test_watching_and_taking_over(server, served, new_tab):
    start_game(served, "watched", load_setup("cellars"), 1)
    page = new_tab(f"{server.link}#/watch?name=watched")
    named(page, "Pause").click()
    page.get_by_label("Place in the crawl").fill("4")
    page.get_by_label("Step on").click()
    expect(page.get_by_label("Place in the crawl")).to_have_value("5")
    assert not resume_game(served, "watched").game.can_undo
    named(page, "Take over from here").click()
    expect(page.locator(".option").first).to_be_visible()
    assert resume_game(served, "watched").game.summary.turns > 1


def test_the_printed_link_opens_a_server_that_needs_a_token(tmp_path, new_tab, errors):
    with Server(tmp_path, "--token") as server:
        assert "█" in server.said
        page = new_tab(server.link.partition("?")[0], "phone")
        expect(page.locator("h1")).to_have_text("The door is locked.")
        assert "401" in refused(page, errors)
        page.goto(f"{server.link}#/play?name=nothing")
        expect(page.get_by_role("alert")).to_contain_text('Unknown game "nothing"')
        assert "400" in refused(page, errors)
        page.close()


def test_a_server_that_is_stopped_or_killed_leaves_nothing_behind(tmp_path, capfd):
    with Server(tmp_path) as server:
        estimate = Request(f"{server.link}api/estimate", b'{"scenario": "barrow", "runs": 1}', JSON)
        with DIRECT.open(estimate) as reply:
            assert reply.status == 200
    with server, DIRECT.open(f"{server.link}api/games"):
        server.kill()
    assert capfd.readouterr().err == ""
