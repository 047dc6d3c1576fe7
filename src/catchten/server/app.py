"""Put the server together as an ASGI application."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from starlette.middleware.exceptions import ExceptionMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import FileResponse, JSONResponse
from starlette.routing import Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from catchten.client import tree
from catchten.server import answering, files, openapi, sockets
from catchten.server.guard import Guard
from catchten.server.hosting import Hosting


def create_app(hosting: Hosting) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        async with hosting.backend:
            yield

    def in_turn(app: ASGIApp) -> ASGIApp:
        async def serve(scope: Scope, receive: Receive, send: Send) -> None:
            async with hosting.turnstile.turn():
                await app(scope, receive, send)

        return serve

    def compressed(app: ASGIApp) -> ASGIApp:
        return GZipMiddleware(app, compresslevel=4)  # half the time of 6, and 3% larger

    async def other(scope: Scope, receive: Receive, send: Send) -> None:
        await (routed if scope["type"] == "http" else router.not_found)(scope, receive, send)

    routed = compressed(partial(answering.answer, hosting))
    router = Router(redirect_slashes=False, default=other, lifespan=lifespan)
    router.mount(files.PREFIX, in_turn(files.Files()))
    router.add_websocket_route(sockets.PATH, partial(sockets.table_socket, hosting))
    router.add_route("/openapi.json", lambda _: JSONResponse(openapi.document()))
    if hosting.metrics:
        from catchten.server.metrics import endpoint  # it needs the extra `metrics`

        router.add_route("/metrics", endpoint(hosting.backend))
    if hosting.static_site:
        for suffix, media_type in tree.TYPES.items():
            mimetypes.add_type(media_type, suffix)
        site = ExceptionMiddleware(StaticFiles(directory=hosting.static_site, html=True))
        router.mount("/offline", in_turn(compressed(site)))
        # At the root, since a service worker sees only the pages below its own address.
        fallback = tree.STATIC / "offline/fallback.js"
        router.add_route("/fallback.js", lambda _: FileResponse(fallback))
    return Guard(router, hosting)
