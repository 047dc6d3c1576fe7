"""Put the routes together, and turn every refusal into an answer that says why."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from catchten.app.core.connection import malformed, refusal
from catchten.app.core.errors import NotFoundError
from catchten.app.core.statuses import status_of
from catchten.client import tree
from catchten.rules import CatchTenError
from catchten.server import files, openapi, pages, sockets
from catchten.server.failures import Failures
from catchten.server.guard import Guard, is_navigation
from catchten.server.hosting import Hosting
from catchten.server.visitor import language_of


def create_app(hosting: Hosting) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        async with hosting.backend:
            yield

    # The stock documentation pages load scripts from a CDN; /openapi.json stays.
    app = FastAPI(lifespan=lifespan, redirect_slashes=False, docs_url=None, redoc_url=None)
    app.openapi = openapi.document  # type: ignore[method-assign]
    app.state.hosting = hosting
    for router in (pages.router, *openapi.ROUTERS, sockets.router):
        app.include_router(router)
    if hosting.metrics:
        from catchten.server.metrics import add_metrics

        add_metrics(app, hosting.backend)

    if hosting.static_site:
        for suffix, media_type in files.TYPES.items():
            mimetypes.add_type(media_type, suffix)
        app.mount("/offline", StaticFiles(directory=hosting.static_site, html=True))
        # At the root, since a service worker sees only the pages below its own address.
        app.add_route(
            "/fallback.js", lambda _: FileResponse(tree.STATIC / "js/offline/fallback.js")
        )
    for kind in (CatchTenError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _refuse)
    app.add_exception_handler(ClientDisconnect, _gone)
    app.add_middleware(Failures, hosting=hosting, refuse=_refuse)
    app.add_middleware(GZipMiddleware, compresslevel=4)  # half the time of 6, and 3% larger
    app.add_middleware(files.Files)
    app.add_middleware(Guard, hosting=hosting)
    return app


async def _refuse(request: Request, cause: Exception) -> Response:
    error = cause if isinstance(cause, CatchTenError) else NotFoundError("no_page")
    if isinstance(cause, RequestValidationError):
        error = malformed(cause.errors()[0]["loc"])
    status = status_of(error)
    if isinstance(cause, HTTPException) and cause.status_code != 404:
        error, status = CatchTenError("bad_request"), cause.status_code
    answer = refusal(error, language_of(request))
    if request.url.path.startswith(("/api/", "/healthz")) and not is_navigation(request):
        return JSONResponse(answer, status)
    return pages.html(request, "problem", status, refusal=answer, passing=status in (429, 503))


async def _gone(_: Request, __: Exception) -> Response:
    return Response(status_code=400)
