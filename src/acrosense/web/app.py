"""The application, put together from its routes, and how its failures reach a visitor."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache, partial
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from acrosense.errors import AcrosenseError
from acrosense.files import PathLike
from acrosense.web import api, openapi, pages
from acrosense.web.catalogue import Catalogue
from acrosense.web.guards import Guard
from acrosense.web.views import View
from acrosense.web.workers import Workers

log = logging.getLogger(__name__)


def assemble(inventory: PathLike | None, hosts: Sequence[str] | None) -> FastAPI:
    catalogue = Catalogue(inventory)
    workers = Workers(catalogue.own)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        yield
        workers.close()

    # FastAPI's own documentation pages load their scripts from another site.
    app = FastAPI(title="acrosense", docs_url=None, redoc_url=None, lifespan=lifespan)
    api.add_routes(app, catalogue, workers)
    pages.add_routes(app, catalogue, workers)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    app.openapi = cache(partial(openapi.describe, app))  # type: ignore[method-assign]
    app.add_middleware(Guard, hosts=hosts)
    for kind in (HTTPException, RequestValidationError, AcrosenseError, ClientDisconnect):
        app.add_exception_handler(kind, _failed)
    return app


async def _failed(request: Request, error: Exception) -> Response:
    status, headers = 400, None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        status, detail = 422, "; ".join(f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
    elif isinstance(error, AcrosenseError):
        log.error("%s", error)  # It names a file, which is no business of a visitor's.
        status, detail = 500, "the inventory cannot be read"
    else:
        detail = "the request was cut short"
    if request.url.path.startswith(("/api/", "/software/")):
        return JSONResponse({"detail": detail}, status, headers)
    return HTMLResponse(View.of(request).render("failure.html", status=status), status, headers)
