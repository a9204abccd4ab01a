"""A town's market: what it has this month, and spending gold there."""

from zlib import crc32

from skirmish.campaign.days import Days, marked_up, world_of
from skirmish.campaign.house_tables import tables_of
from skirmish.model.warband import Page, Warband
from skirmish.warband.kit import prices
from skirmish.warband.members import rules_of
from skirmish.warband.spending import Want, spend_well, wants

RESERVE = 100
"""Gold that a bot keeps back from the market, for keep and recruits."""
_SHOWN = 3


def wares(band: Warband) -> dict[str, int]:
    """Its own wares always, and some of all the rest, which change with the month."""
    world = world_of(band)
    stall, share = f"{world.seed} {world.town.name} {band.month}", tables_of(world).in_stock
    return {
        item: marked_up(world, price)
        for item, price in prices(rules_of(band)).items()
        if item in world.town.wares or crc32(f"{item} {stall}".encode()) % 100 < share
    }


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
