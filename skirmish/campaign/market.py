"""A town's market: what it has this month, and spending gold there."""

from zlib import crc32

from skirmish.campaign.days import Days, marked_up
from skirmish.campaign.house_tables import tables_of
from skirmish.model.warband import Page, Warband
from skirmish.warband import kit
from skirmish.warband.members import rules_of
from skirmish.warband.spending import Want, spend_well, wants

RESERVE = 100
"""Gold that a bot keeps back from the market, for keep and recruits."""
_SHOWN = 3


def wares(band: Warband) -> dict[str, int]:
    """What is in stock: a town's own wares, the staples, and some of the rest by the month."""
    usual, world = kit.prices(rules_of(band)), band.world
    if not world:
        return usual
    stall, rules = f"{world.seed} {world.town.name} {band.month}", tables_of(world)
    return {
        item: marked_up(world, price)
        for item, price in (usual.items() if world.in_town else ())
        if price <= rules.staples
        or item in world.town.wares
        or crc32(f"{item} {stall}".encode()) % 100 < rules.in_stock
    }


def _sent_for(band: Warband) -> dict[str, int]:
    stock, world = wares(band), band.world
    return {
        item: marked_up(world, price) * tables_of(world).sent_for // 100
        for item, price in kit.prices(rules_of(band)).items()
        if world and item not in stock
    }


def shelves(band: Warband) -> dict[str, dict[str, int]]:
    """All that any band can buy, under headings, at what it would pay."""
    rules = rules_of(band)
    dear = kit.shelves(_sent_for(band), rules)
    return kit.shelves(wares(band), rules) | {
        f"{name} to send for, at a higher price": dear[name] for name in dear
    }


def buy(band: Warband, figure: str, word: str) -> Page:
    item = kit.ware_named(word, rules_of(band), "bought")
    return kit.buy(band, figure, item, (wares(band) | _sent_for(band))[item])


def bargains(band: Warband) -> list[Want]:
    """One figure's choices for a deed, and the best few things that the band can pay for."""
    liked = [want for want in wants(band, wares(band)) if want.price <= band.gold]
    choices = [want for want in liked if want.verb == "choose"]
    best: dict[str, Want] = {}
    for want in (want for want in liked if want.verb != "choose"):
        best.setdefault(want.subject, want)
    return [*(w for w in choices if w.figure == choices[0].figure), *list(best.values())[:_SHOWN]]


def next_purchase(band: Warband) -> Page | None:
    return spend_well(band, RESERVE, wares(band))


def purchase(days: Days, want: Want) -> None:
    days.enter(want.page(days.band))


def spend(days: Days) -> None:
    while page := next_purchase(days.band):
        days.enter(page)
