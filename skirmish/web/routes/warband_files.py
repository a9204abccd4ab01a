"""Warbands in and out: uploads, downloads and the sheet to print."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from skirmish.errors import InputError, unknown
from skirmish.formats.export import WRITERS
from skirmish.formats.packs.laying import house_rules_for
from skirmish.formats.rosters.parties import load_roster
from skirmish.formats.rules.rulebook import rules_from
from skirmish.formats.warbands import read_export, write_export
from skirmish.render.html.roster_sheet import roster_sheet
from skirmish.store import open_store, warbands
from skirmish.text.safety import one_line
from skirmish.warband import hiring, ledger
from skirmish.warband.members import free_name, rules_of
from skirmish.web.bodies import Download, download, scratch_file, with_pack
from skirmish.web.open_games import TheOpenGames
from skirmish.web.views.warbands import ImportedReply

router = APIRouter(tags=["warbands"])

_LABEL = "Your roster"


@router.post("/warbands/import", status_code=201)
async def import_roster(
    request: Request,
    open_games: TheOpenGames,
    name: str | None = None,
    untitled: str = "",
    pack: str | None = None,
) -> ImportedReply:
    """Found a band from the body: a roster in any format, such as a pasted table.

    With no `name` and no title, it is called `untitled`, or else after its first figure.
    """

    def found(content: bytes) -> ImportedReply:
        warnings: list[str] = []
        with scratch_file(_LABEL, content) as file, with_pack(pack):
            own = house_rules_for(roster=file)
            roster = load_roster(file, rules_from(own), warnings.append)
        stem = one_line(untitled)[:40] or f"{roster.figures[0].name[:40]}'s band"
        with open_store(open_games.store) as store, store.writing() as db:
            unused = free_name(stem, lambda each: warbands.id_of(db, each))
            title = unused if roster.name == _LABEL else roster.name
            page = hiring.founding(name or title, roster, own)
            ledger.found(store, page)
        remarks = [warning.removeprefix(f"{file}: ") for warning in warnings]
        return ImportedReply(name=page.band.name, warnings=remarks)

    return await run_in_threadpool(found, await request.body())


@router.post("/warbands/restore", status_code=201)
async def restore(
    request: Request, open_games: TheOpenGames, name: str | None = None
) -> ImportedReply:
    """Bring in the exported band that is the body, with its history."""

    def take_in(file: Path) -> ImportedReply:
        band, _ = ledger.take_in(open_store(open_games.store), read_export(file), name)
        return ImportedReply(name=band.name, warnings=[])

    with scratch_file("Your export") as file:
        with file.open("wb") as upload:
            async for chunk in request.stream():
                upload.write(chunk)
        return await run_in_threadpool(take_in, file)


@router.get("/warband/export", response_class=Download)
def export(name: str, open_games: TheOpenGames, format: str = "json") -> Response:
    """The whole band as `json`; or its figures as a roster, in any other format."""
    muster, pages = ledger.history(open_store(open_games.store), name)
    band = muster.band
    if format == "json":
        with scratch_file("export") as file:
            write_export(pages, file)
            return download(file.read_bytes(), f"{band.name}.json")
    if f".{format}" not in WRITERS:
        raise InputError(unknown("format", format, ["json", *(key[1:] for key in WRITERS)]))
    if not band.members:
        raise InputError(f"{band.name} has no figures to put on a roster")
    return download(WRITERS[f".{format}"](band.roster(band.members)), f"{band.name}.{format}")


@router.get("/warband/sheet", response_class=HTMLResponse)
def sheet(name: str, open_games: TheOpenGames) -> str:
    """A roster sheet to print."""
    muster, pages = ledger.history(open_store(open_games.store), name)
    return roster_sheet(pages, muster.gone, rules_of(muster.band))
