"""Retake the pictures of the browser table: python -m docs.scripts.take_screenshots [FOLDER]"""

import sys
from io import BytesIO
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from skirmish.engine.game import Auto
from skirmish.formats.scenarios import load_setup
from skirmish.render.maps.pictures import picture_name
from skirmish.saves.games import start_game, warband_setup
from skirmish.starting import resolve
from skirmish.store import open_store
from skirmish.warband import hiring, ledger
from tests.web.positions import at_orders, refereed_fight, saved_at
from tests.web.serving import DESKTOP, PHONE, Server, answered, chromium

FOLDER = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "images"
LARGEST = 400_000
SHOWDOWN = 45
"""The seed of the first picture. If it stops suiting, the next that does is used."""


def showdown(game):
    """The villain and a mixed band, one of them in some condition, in a room with a name."""
    if not at_orders(game):
        return False
    view = game.view()
    room, site = view.dungeon.areas[view.fight.area], view.sites[view.fight.area]
    heroes, foes = (
        [f for f in side if f.square in room.squares] for side in (view.friends(), view.foes())
    )
    kinds = {picture_name(foe, game.setup.rules.traits) for foe in foes}
    return (
        site.title
        and len(room.squares) >= 24
        and sum(area.level == room.level for area in view.dungeon.areas) >= 5
        and len(heroes) >= 4
        and len(foes) >= 6
        and len(kinds) >= 4
        and any(foe.big_bad for foe in foes)
        and 0 < sum(bool(f.conditions) for f in heroes + foes) < 7
    )


def deep_in(game):
    view = game.view()
    if game.pending.kind != "explore" or game.summary.fights < 2 or view.party.area is None:
        return False
    level = view.dungeon.areas[view.party.area].level
    return len(view.friends()) >= 7 and sum(a.level == level for a in view.dungeon.areas) >= 8


def went_well(summary):
    return summary.outcome == "success" and sum(f.status == "dead" for f in summary.figures) < 2


def fill_store(store):
    ledger.found(store, hiring.founding("The Brass Dragons", load_setup().party, {}))
    for number in range(1, 6):
        setup = warband_setup(store, "The Brass Dragons", "cellars")
        seed = next(seed for seed in count(100 * number) if went_well(resolve(setup, seed)))
        saved = start_game(store, f"cellars-{number}", setup, seed, warband="The Brass Dragons")
        saved.game.auto(Auto.ALL)
        saved.save()
    saved_at(store, "lair-1", load_setup(), deep_in)
    saved_at(store, "lair-2", load_setup(), showdown, range(SHOWDOWN, 3000))
    refereed_fight(store, "table-1")


def keep(page, name):
    page.wait_for_selector("#notebook:not([inert])")
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    picture, file = Image.open(BytesIO(page.screenshot())).convert("RGB"), FOLDER / f"{name}.png"
    picture.quantize(256, Image.Quantize.FASTOCTREE).save(file, optimize=True)
    assert file.stat().st_size < LARGEST, file


def direct_a_shooter(page):
    for name in ("Jean-Paul", "Gervaise", "Ispitan"):
        page.locator(".card", has_text=name).click()
        if page.locator("dialog").count():
            page.get_by_role("button", name=f"Direct {name}").press("Enter")
        page.wait_for_selector(f'.slip h2:has-text("{name}")')
        if page.locator(".target").count() > 1:
            break
    page.wait_for_selector(".chance")
    page.evaluate("document.activeElement.blur()")


def roll_and_travel(page, link):
    page.goto(f"{link}#/dungeon")
    page.get_by_role("combobox", name="Dungeon").select_option("caves")
    page.get_by_label("Seed").fill("7")
    page.get_by_text("Roll it").click()
    page.wait_for_selector(".chart")
    keep(page, "browser-dungeon")
    page.goto(f"{link}#/campaign?name=The Brass Dragons")
    page.get_by_label("Seed").fill("3")
    for deed in ("Begin the campaign", "Let a bot play one adventure"):
        with answered(page):
            page.get_by_text(deed).click()
    keep(page, "browser-campaign")


def study(page, link):
    page.goto(f"{link}#/odds")
    page.wait_for_selector(".bars")
    page.get_by_text("Roll it").click()
    keep(page, "browser-odds")
    page.goto(f"{link}#/simulate?scenario=barrow")
    page.get_by_label("Compare with").select_option("Other kit")
    page.get_by_label("AC", exact=True).fill("6")
    page.get_by_label("Close enough").select_option("5")
    page.get_by_text("Find out").click()
    page.wait_for_selector('.trial b:text("Close enough")', timeout=300_000)
    keep(page, "browser-simulate")


def main():
    with TemporaryDirectory() as home:
        with open_store(Path(home) / "skirmish.db") as store:
            fill_store(store)
        with Server(home) as server, chromium() as browser:
            page = browser.new_page(**DESKTOP, reduced_motion="reduce")
            page.goto(server.link)
            keep(page, "browser-start")
            study(page, server.link)
            page.goto(f"{server.link}#/play?name=lair-1")
            page.get_by_label("Fit the whole level").click()
            keep(page, "browser-exploring")
            page.goto(f"{server.link}#/warband?name=The Brass Dragons")
            keep(page, "browser-warband")
            page.goto(f"{server.link}#/aftermath?name=cellars-5")
            page.get_by_text("Next:").click()
            keep(page, "browser-aftermath")
            roll_and_travel(page, server.link)
            page.goto(f"{server.link}#/play?name=lair-2")
            page.wait_for_selector(".token")
            page.mouse.move(500, 500)
            page.mouse.wheel(0, -100)
            keep(page, "browser-table")
            page = browser.new_page(**PHONE, device_scale_factor=2, reduced_motion="reduce")
            page.goto(f"{server.link}#/play?name=lair-2")
            direct_a_shooter(page)
            keep(page, "browser-phone")
            page.goto(f"{server.link}#/referee?name=table-1")
            for figure in ('[data-key="johann"]', ".foe.ready"):
                page.locator(figure).first.tap()
            page.wait_for_selector(".odds:not(:empty)")
            keep(page, "browser-referee")


if __name__ == "__main__":
    main()
