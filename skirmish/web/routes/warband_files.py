"""Warbands in and out: uploads, downloads and the sheet to print."""

from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse

from skirmish.campaign import hiring, ledger
from skirmish.campaign.members import rules_of
from skirmish.errors import InputError, unknown
from skirmish.formats.export import WRITERS
from skirmish.formats.rosters import load_roster
from skirmish.formats.rulebook import bundled_rules
from skirmish.formats.warbands import read_export, write_export
from skirmish.render.roster_sheet import roster_sheet
from skirmish.store import open_store
from skirmish.web.bodies import Json, download, scratch_file
from skirmish.web.desk import TheDesk

router = APIRouter(tags=["warbands"])

_LABEL = "Your roster"


@router.post("/warbands/import", status_code=201)
async def import_roster(request: Request, desk: TheDesk, name: str | None = None) -> Json:
    """Found a band from the body: a roster in any format, such as a pasted table."""

    def found(content: bytes) -> Json:
        warnings: list[str] = []
        with scratch_file(_LABEL, content) as file:
            roster = load_roster(file, bundled_rules(), warnings.append)
        page = hiring.founding(name or roster.name, roster, {})
        with open_store(desk.store) as store:
            ledger.found(store, page)
        remarks = [warning.removeprefix(f"{file}: ") for warning in warnings]
        return {"name": page.band.name, "warnings": remarks}

    return await run_in_threadpool(found, await request.body())


@router.post("/warbands/restore", status_code=201)
async def restore(request: Request, desk: TheDesk, name: str | None = None) -> Json:
    """Bring in the exported band that is the body, with its history."""

    def take_in(file: Path) -> Json:
        with open_store(desk.store) as store:
            return {"name": ledger.take_in(store, read_export(file), name)[0].name, "warnings": []}

    with scratch_file("Your export") as file:
        with file.open("wb") as upload:
            async for chunk in request.stream():
                upload.write(chunk)
        return await run_in_threadpool(take_in, file)


@router.get("/warband/export")
def export(name: str, desk: TheDesk, format: str = "json") -> Response:
    """The whole band as `json`; or its figures as a roster, in any other format."""
    with open_store(desk.store) as store:
        muster, pages = ledger.history(store, name)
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
def sheet(name: str, desk: TheDesk) -> str:
    """A roster sheet to print."""
    with open_store(desk.store) as store:
        muster, pages = ledger.history(store, name)
    return roster_sheet(pages, muster.gone, rules_of(muster.band))
