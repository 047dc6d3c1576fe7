"""A request that fails is answered with a refusal, and logged without anything that it held."""

from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from catchten.rules import CatchTenError
from catchten.server.hosting import Hosting

Refuse = Callable[[Request, Exception], Awaitable[Response]]


class Failures:
    """`refuse` gives the answer. Without this, the server would log the error's message."""

    def __init__(self, app: ASGIApp, hosting: Hosting, refuse: Refuse) -> None:
        self.app, self.hosting, self.refuse = app, hosting, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answered = False

        async def noting(message: Message) -> None:
            nonlocal answered
            answered = True
            await send(message)

        try:
            await self.app(scope, receive, noting)
        except Exception as error:
            if scope["type"] == "lifespan":
                raise
            route = getattr(scope.get("route"), "name", "")
            self.hosting.backend.runner.report("request", error, route)
            if scope["type"] == "http" and not answered:
                answer = await self.refuse(Request(scope), CatchTenError("failed"))
                await answer(scope, receive, send)
