"""Adding and removing packs. The catalogue lists them."""

import re

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool

from skirmish.errors import InputError
from skirmish.formats.files.shelf import MANIFEST
from skirmish.formats.packs import adding
from skirmish.saves import packs
from skirmish.store import open_store
from skirmish.web.bodies import Body, scratch_file
from skirmish.web.open_games import TheOpenGames
from skirmish.web.views.packs import AddedPackReply
from skirmish.web.views.reply import NameReply

router = APIRouter(prefix="/packs", tags=["packs"])


class Removed(Body):
    name: str


@router.post("", status_code=201)
async def add(request: Request, open_games: TheOpenGames, filename: str) -> AddedPackReply:
    """Add the zip or the single file that is the body, or update its namesake."""
    label = re.sub(r"[^\w .-]", "_", filename)[-60:].strip(". ") or "pack.zip"
    if label == MANIFEST:
        raise InputError(f"{MANIFEST} is only a part of its pack: zip the whole folder")

    def take_in(content: bytes) -> AddedPackReply:
        warnings: list[str] = []
        with scratch_file(label, content) as file, open_store(open_games.store) as store:
            added = packs.add(store, file, warnings.append)
        return AddedPackReply(
            name=added.name,
            replaced=added.replaced is not None,
            bands=list(added.bands),
            warnings=[warning.replace(str(file), label) for warning in warnings],
        )

    return await run_in_threadpool(take_in, await request.body())


@router.post("/remove")
def remove(removed: Removed) -> NameReply:
    """Remove a pack. It is kept as a zip, among the files that were replaced."""
    return NameReply(name=adding.remove(removed.name)[0])
