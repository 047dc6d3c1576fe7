"""Requests that set the pool to work. They are counted, and end when their client hangs up."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Annotated, TypeVar

from fastapi import Depends, Request, Response
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from catchten.app.core.pool import Priority
from catchten.rules import CatchTenError
from catchten.server.dependencies import ThisHosting
from catchten.server.limits import client_of

T = TypeVar("T")


async def while_connected(receive: Receive, work: Awaitable[T]) -> T:
    """The request's body must have been read, if it is wanted."""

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


class Heavy:
    def __init__(self, request: Request) -> None:
        self._request = request

    async def __call__(self, work: Awaitable[T]) -> T:
        return await while_connected(self._request.receive, work)


def _counted(priority: Priority) -> Callable[..., AsyncIterator[Heavy]]:
    async def dependency(request: Request, hosting: ThisHosting) -> AsyncIterator[Heavy]:
        with hosting.limits.work[priority].held(client_of(request)):
            yield Heavy(request)

    return dependency


HintWork = Annotated[Heavy, Depends(_counted(Priority.HINT))]
ReviewWork = Annotated[Heavy, Depends(_counted(Priority.REVIEW))]
BulkWork = Annotated[Heavy, Depends(_counted(Priority.BULK))]


class Download(Response):
    """A zip that is sent as it is made. If that fails it is cut off, so that it is seen to fail."""

    media_type = "application/zip"

    def __init__(
        self, first: bytes, rest: AsyncIterator[bytes], headers: Mapping[str, str]
    ) -> None:
        self._first, self._rest, self.background = first, rest, None
        self.status_code = 200
        self.init_headers(headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def stream() -> None:
            await send({"type": "http.response.start", "status": 200, "headers": self.raw_headers})
            await send({"type": "http.response.body", "body": self._first, "more_body": True})
            async for piece in self._rest:
                await send({"type": "http.response.body", "body": piece, "more_body": True})
            await send({"type": "http.response.body", "body": b""})

        with suppress(ClientDisconnect, CatchTenError):
            await while_connected(receive, stream())
