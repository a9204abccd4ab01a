"""The web app as a whole: which routers there are, and how errors end a request."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from mimetypes import add_type
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from skirmish.analysis.workers import local_workers
from skirmish.errors import InputError, SkirmishError
from skirmish.store import ChangedElsewhereError
from skirmish.web.desk import Desk
from skirmish.web.guard import Access, Guard, refusal
from skirmish.web.routes import (
    campaigns,
    dungeons,
    looking,
    playing,
    starting,
    warband_files,
    warbands,
    watching,
)

ROUTERS = (starting, playing, looking, watching, warbands, warband_files, dungeons, campaigns)
_STATIC = Path(__file__).with_name("static")
_WORKERS = 3
"""Processes for advice, estimates and dungeons. Each is started only when the others are busy."""


def create_app(store: Path, access: Access) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with local_workers(_WORKERS) as workers:
            app.state.desk = Desk(store, workers.executor)
            # Otherwise the collector walks all that was imported, in the middle of a click.
            gc.freeze()
            yield
            app.state.desk.clear()

    # FastAPI's own pages of documentation need the network.
    app = FastAPI(
        title="Skirmish",
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        exception_handlers={SkirmishError: _explain, RequestValidationError: _explain_request},
    )
    app.add_middleware(Guard, access=access)
    for module in ROUTERS:
        app.include_router(module.router, prefix="/api")
    # Windows' registry may call a module plain text, which no browser will run.
    add_type("text/javascript", ".js")
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    return app


async def _explain(request: Request, error: SkirmishError) -> JSONResponse:
    if isinstance(error, ChangedElsewhereError):
        return refusal(409, str(error))
    return refusal(400 if isinstance(error, InputError) else 500, str(error))


async def _explain_request(request: Request, error: RequestValidationError) -> JSONResponse:
    fault = error.errors()[0]
    return refusal(400, f"{str(fault['loc'][-1])[:60]}: {fault['msg'].lower()}")
