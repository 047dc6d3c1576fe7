"""Answer a request: find its route, count it against the limits, and call the use case."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, TypeVar

from pydantic_core import to_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from catchten.app.club.context import Club
from catchten.app.core import binding
from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.connection import refusal
from catchten.app.core.context import Context
from catchten.app.core.errors import LimitError
from catchten.app.core.replies import File, Page, Redirect
from catchten.app.core.routes import Limit, Route, Upload
from catchten.app.core.statuses import status_of
from catchten.app.data.importing import Allowance
from catchten.app.players.profile import profile
from catchten.client.render import render
from catchten.locale import Language
from catchten.rules import CatchTenError
from catchten.server.guard import is_navigation, retry_headers
from catchten.server.hosting import Hosting
from catchten.server.limits import BODY_BYTES, client_of
from catchten.server.owner import network
from catchten.server.routes import HEALTH, ROUTES
from catchten.server.visitor import COOKIE, Visitor

T = TypeVar("T")
SUPPLIED = (
    Context,
    Club,
    Caller,
    Language,
    Browser,
    Visitor,
    Allowance,
)  # to any use case that asks
_JSON = Upload("application/json", BODY_BYTES, "body_too_large")


async def answer(hosting: Hosting, scope: Scope, receive: Receive, send: Send) -> None:
    """Answer a request or say why not. A failure is logged without what the request held."""
    request, name = Request(scope, receive), ""
    visitor = Visitor(request, hosting)
    async with AsyncExitStack() as held:  # until the answer has been sent
        try:
            route, in_path = ROUTES.find(request.method, scope["path"])
            name = route.use_case.__name__
            await _wait_for_turn(route, visitor, held)
            response = await _respond(route, {**request.query_params, **in_path}, request, visitor)
            visitor.set_cookies(response)
        except ClientDisconnect:
            response = Response(status_code=400)
        except CatchTenError as error:
            response = _refused(error, visitor)
        except Exception as error:
            hosting.backend.runner.report("request", error, name)
            response = _refused(CatchTenError("failed"), visitor)
        try:
            with suppress(ClientDisconnect, CatchTenError):  # a download is then cut off
                await response(scope, receive, send)
        except Exception as error:
            hosting.backend.runner.report("request", error, name)


async def _wait_for_turn(route: Route, visitor: Visitor, held: AsyncExitStack) -> None:
    limits, client = visitor.hosting.limits, client_of(visitor.request)
    # With its length declared, a body can be refused before a byte of it is read.
    upload = route.upload or _JSON
    if int(visitor.request.headers.get("content-length", 0)) > upload.most:
        raise LimitError(upload.too_large)
    if route.queue:
        await held.enter_async_context(limits.queues[route.queue].turn(client))
    if route is not HEALTH:
        await held.enter_async_context(visitor.hosting.turnstile.turn())
    if route.limit is Limit.GUESSES:  # before it is looked up, so that many at once gain nothing
        limits.code_tries.spend(client)
    elif route.limit is Limit.CREATES or (route.limit and not (await visitor.caller()).stored):
        limits.new_tables.spend(client)
        visitor.remember(await visitor.caller())
    if route.priority is not None:
        held.enter_context(limits.work[route.priority].held(client))


async def _respond(
    route: Route, params: dict[str, str], request: Request, visitor: Visitor
) -> Response:
    backend, limits = visitor.hosting.backend, visitor.hosting.limits
    allowance = partial(limits.imported.spend, client_of(request))
    values = backend.context, backend.club, visitor.caller, visitor.say, visitor, visitor, allowance
    supplied = dict(zip(SUPPLIED, values, strict=True))
    body = await _body(request, route.upload or _JSON) if route.method == "POST" else None
    if route.check:
        await binding.call(route.check, supplied, params, body)

    async def work() -> Response:
        return await _response(
            route, await binding.call(route.use_case, supplied, params, body), visitor
        )

    return await (work() if route.priority is None else _while_connected(request.receive, work()))


async def _body(request: Request, upload: Upload) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > upload.most:
            raise LimitError(upload.too_large)
    return bytes(body)


async def _response(route: Route, result: object, visitor: Visitor) -> Response:
    hosting = visitor.hosting
    match result:
        case None:
            return Response(status_code=204)
        case Redirect(to, status):
            return RedirectResponse(to, status)
        case File(content=bytes(content)):
            return Response(content, headers=result.headers)
        case File(content=AsyncIterator() as pieces):
            # The first piece is made now, so that a refusal still gets its status.
            return _Download(await anext(pieces), pieces, result.headers)
        case Page():
            visitor.remember(caller := await visitor.caller())
            return _html(
                result.template,
                visitor,
                **result.values,
                profile=await profile(hosting.backend.context, caller),
                reopen=(await network(visitor))["reopen"],
                base_url=hosting.url_for_friends(visitor.request) or str(visitor.request.base_url),
                tunnelled=hosting.is_through_tunnel(visitor.request.scope),
                offline=hosting.static_site is not None,
            )
    return Response(to_json(result), visitor.status or route.status, media_type="application/json")


def _html(template: str, visitor: Visitor, /, **values: Any) -> Response:
    request, club = visitor.request, visitor.hosting.backend.club.name
    if "lang" in request.query_params:
        visitor.cookies["lang"] = visitor.say.code
    return HTMLResponse(render(template, request.scope["path"], visitor.say, club=club, **values))


def _refused(error: CatchTenError, visitor: Visitor) -> Response:
    told, status, request = refusal(error, visitor.say), status_of(error), visitor.request
    if request.scope["path"].startswith(("/api/", HEALTH.path)) and not is_navigation(request):
        return JSONResponse(told, status, retry_headers(error))
    visitor.cookies.pop(COOKIE, None)
    response = _html("core/problem", visitor, refusal=told, passing=status in (429, 503))
    response.status_code = status
    visitor.set_cookies(response)
    return response


async def _while_connected(receive: Receive, work: Awaitable[T]) -> T:
    """Do the work, unless the client hangs up first. The request's body must have been read."""

    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    job, watcher = asyncio.ensure_future(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([job, watcher], return_when=asyncio.FIRST_COMPLETED)
    finally:
        watcher.cancel()
        abandoned = job.cancel()
    if abandoned:
        raise ClientDisconnect
    return job.result()


class _Download(Response):
    """A file that is sent as it is made. If that fails it is cut off, and so seen to fail."""

    def __init__(self, first: bytes, rest: AsyncIterator[bytes], headers: dict[str, str]) -> None:
        self._first, self._rest, self.status_code = first, rest, 200
        self.init_headers(headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def stream() -> None:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            await send({"type": "http.response.body", "body": self._first, "more_body": True})
            async for piece in self._rest:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body", "body": b""})

        await _while_connected(receive, stream())
