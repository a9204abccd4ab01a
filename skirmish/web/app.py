"""The web app as a whole: its routers and its static files."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from mimetypes import add_type
from pathlib import Path
from typing import Any

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from skirmish.analysis.workers import local_workers
from skirmish.web.guard import Access, Guard
from skirmish.web.open_games import OpenGames
from skirmish.web.refusals import HANDLERS
from skirmish.web.routes import (
    campaigns,
    dungeons,
    game_actions,
    game_queries,
    heroes,
    lookup,
    new_game,
    odds,
    packs,
    recovery,
    referee,
    simulations,
    warband_files,
    warbands,
    watching,
)
from skirmish.web.views.reply import ErrorReply

ROUTERS = (
    new_game,
    game_actions,
    game_queries,
    watching,
    warbands,
    warband_files,
    heroes,
    dungeons,
    campaigns,
    odds,
    simulations,
    lookup,
    packs,
    recovery,
    referee,
)
_REFUSED: dict[int | str, dict[str, Any]] = {
    "default": {
        "description": "A refusal",
        "content": {"application/json": {"schema": ErrorReply.model_json_schema()}},
    }
}
"""With `model`, FastAPI would give it the media type of each route's own reply."""
_STATIC = Path(__file__).with_name("static")
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
    ".txt": "text/plain",
}
"""Windows' registry may give any of these a type for which a browser would refuse it."""
_WORKERS = 3
"""Processes for the long jobs. Each is started only when the others are busy."""


def create_app(store: Path, access: Access) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with local_workers(_WORKERS) as workers:
            app.state.open_games = OpenGames(store, workers.executor)
            # Otherwise the collector walks all that was imported, in the middle of a click.
            gc.freeze()
            yield
            app.state.open_games.clear()

    # FastAPI's own pages of documentation need the network.
    app = FastAPI(
        title="Skirmish",
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        exception_handlers=HANDLERS,
    )
    app.add_middleware(Guard, access=access)
    for module in ROUTERS:
        app.include_router(module.router, prefix="/api", responses=_REFUSED)
    for extension, media_type in _TYPES.items():
        add_type(media_type, extension)
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    return app
