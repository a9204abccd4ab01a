"""A warband's campaign: its map, its town and its chronicle. `warband/undo` takes a step back."""

from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from skirmish.render.html.chronicle import chapters, chronicle_html, chronicle_markdown
from skirmish.render.maps.region import centre, hex_svg
from skirmish.render.terminal.town import account_of, acquaintances, date, paragraphs, standing
from skirmish.saves import campaigns
from skirmish.store import Store, open_store, warbands
from skirmish.warband import ledger
from skirmish.web.bodies import Change, download, scratch_file, with_pack
from skirmish.web.open_games import TheOpenGames
from skirmish.web.routes.warbands import LATEST, band_as_seen, band_revision, unchanged
from skirmish.web.views.campaigns import (
    CampaignOptionReply,
    CampaignReply,
    ChosenReply,
    MonthReply,
    NoCampaignReply,
    PersonReply,
    ReportedReply,
    ThreatReply,
)

router = APIRouter(prefix="/campaign", tags=["campaigns"])


class Begun(Change):
    seed: int | None = None
    tables: str | None = None
    """The text of a file of the player's own."""
    pack: str | None = None
    """An added one, whose armies and tables the campaign takes."""


class CampaignAnswer(Change):
    option: str


@router.get("")
def campaign(
    name: str, open_games: TheOpenGames, whole: bool = False
) -> CampaignReply | NoCampaignReply:
    """Where the band is and what it may do. Until it is on campaign, `map` is null."""
    with open_store(open_games.store) as store, store.reading() as db:
        kept = warbands.find(db, name)
        if kept.band.world:
            return _campaign(store, name, whole)
    return NoCampaignReply(
        name=kept.band.name, revision=band_revision(kept), game=kept.away_in, map=None
    )


@router.post("/begin")
def begin(name: str, begun: Begun, open_games: TheOpenGames) -> CampaignReply:
    """Give the band a world to live in."""
    own = (begun.tables or "").encode()
    with unchanged(open_games, name, begun) as (store, _), scratch_file("tables", own) as file:
        with with_pack(begun.pack):
            campaigns.begin(store, name, begun.seed, file if own else None)
        return _campaign(store, name)


@router.post("/choose")
def choose(name: str, chosen: CampaignAnswer, open_games: TheOpenGames) -> ChosenReply:
    """Take an option. If it began a game, finished or not, that is `played`."""
    store = open_store(open_games.store)
    saved = campaigns.choose(store, name, chosen.option, band_as_seen(store, name, chosen).revision)
    return ChosenReply(**dict(_campaign(store, name)), played=saved.name if saved else None)


@router.post("/auto")
async def auto(name: str, change: Change, open_games: TheOpenGames) -> ReportedReply:
    """A bot takes the band to its next dungeon and home again, and gives its `report`."""
    report = await open_games.farm_out(_one_adventure, open_games.store, name, change)
    now = await run_in_threadpool(campaign, name, open_games)
    return ReportedReply(**dict(now), report=report)


@router.get("/chronicle", response_class=HTMLResponse)
def chronicle(
    name: str, open_games: TheOpenGames, format: Literal["html", "md"] = "html"
) -> Response:
    """A page to print, or Markdown to keep."""
    with open_store(open_games.store) as store, store.reading():
        band = campaigns.situation(store, name).band
        pages = ledger.history(store, name)[1]
    if format == "md":
        return download(chronicle_markdown(pages).encode(), f"{band.name} chronicle.md")
    return HTMLResponse(chronicle_html(pages))


def _one_adventure(path: Path, name: str, change: Change) -> list[tuple[str, str]]:
    store = open_store(path)
    band_as_seen(store, name, change)
    pages = campaigns.play_an_adventure(store, name)
    # The first news of a battle is its tally, which the chronicle leaves out.
    told = paragraphs(
        item
        for page in pages
        if page.band.world
        for n, item in enumerate(page.band.world.news)
        if item.notable or (page.aftermath and not n)
    )
    return [
        ("" if first.epilogue else date(first.month, first.day), words) for first, words in told
    ]


def _campaign(store: Store, name: str, whole: bool = False) -> CampaignReply:
    with store.reading() as db:
        kept = warbands.find(db, name)
        first = 1 if whole else max(1, kept.pages - LATEST + 1)
        now, pages = campaigns.situation(store, name), warbands.ledger(db, kept, first)
    return CampaignReply(
        name=kept.band.name,
        revision=band_revision(kept),
        game=kept.away_in,
        can_redo=kept.can_redo,
        whole=first == 1,
        map=hex_svg(now.world),
        date=date(now.band.month, now.world.day),
        place=now.place,
        standing=standing(now.band, now.world),
        news=[words for _, words in paragraphs(now.world.news)],
        threats=[
            ThreatReply(name=threat.name, level=threat.level, top=now.top_level, outlook=outlook)
            for threat, outlook in now.threats
        ],
        people=[
            PersonReply(name=p.name, role=p.role, fate=p.lot, account=account_of(p, now.world))
            for p in acquaintances(now.world)
        ],
        ended=now.world.ended,
        options=[
            CampaignOptionReply(
                id=o.id, verb=o.verb, label=o.label, at=None if o.hex is None else centre(o.hex)
            )
            for o in now.options
        ],
        chronicle=[MonthReply(month=c.month, days=c.days) for c in chapters(pages)],
    )
