"""The service for one player, with no threads: it answers requests, and holds tables' channels."""

import asyncio
import random
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar, cast
from urllib.parse import parse_qsl, unquote

from pydantic_core import to_json

from catchten import bots
from catchten.app.core import binding
from catchten.app.core.caller import Caller
from catchten.app.core.clock import Clock
from catchten.app.core.connection import Connection, refusal
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import BotPool, Choice, Priority
from catchten.app.core.registry import Registry
from catchten.app.core.runner import Runner
from catchten.app.core.services import Services, Store
from catchten.app.core.statuses import status_of
from catchten.app.games import access
from catchten.app.players import profile
from catchten.app.study import grading
from catchten.client.render import render
from catchten.locale import Language
from catchten.offline.routes import ROUTES, File, Link
from catchten.offline.store import DeviceStore
from catchten.rules import CatchTenError, View
from catchten.server.contents import PAGES, Page, Redirect
from catchten.tables.timers import Timeouts

T = TypeVar("T")
_PAGES = {f"GET {path}": content for path, content in PAGES.items() if path != "/device"}
_PATTERNS = {
    re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", route): function
    for route, function in (ROUTES | _PAGES).items()
}


class Pool:
    """One job at a time, most urgent first. Between jobs the worker gets to its other events."""

    compiling = False

    def __init__(self) -> None:
        self._waiting: list[Priority] = []
        self._turn = asyncio.Lock()

    async def choose(self, level: str, view: View, seed: int | None = None) -> Choice:
        card = await self.run(lambda: bots.create(level, seed).choose(view), Priority.CARD)
        return Choice(card, level)

    async def run(self, work: Callable[[], T], priority: Priority) -> T:
        self._waiting.append(priority)
        try:
            while True:
                async with self._turn:
                    await asyncio.sleep(0.001)  # a timer, which waits behind messages and fetches
                    if priority == min(self._waiting):
                        return work()
        finally:
            self._waiting.remove(priority)


class Answer(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes = b""


class App:
    """`root` is the site's address, and `server` that of a server for playing with others."""

    def __init__(
        self,
        store: DeviceStore,
        root: str,
        server: str | None,
        clock: Clock,
        chance: random.Random,
        pool: BotPool | None = None,
    ) -> None:
        self._store, self._root, self._server = store, root, server
        services = Services(
            cast(Store, store), pool or Pool(), Timeouts(), clock, Runner(clock), chance
        )
        self.registry = Registry(services)
        self.registry.dated_deals = True
        grading.start(self.registry)

    def _caller(self, language: str, request_id: str | None = None) -> Caller:
        return Caller((self._store.player,), Language(language), (), True, request_id)

    async def answer(
        self, method: str, url: str, body: bytes, language: str, request_id: str | None = None
    ) -> Answer:
        """`url` is from the root, with its query."""
        (path, _, query), caller = url.partition("?"), self._caller(language, request_id)
        try:
            function, in_path = _route(f"{method} {unquote(path)}")
            params, sent = dict(parse_qsl(query)) | in_path, body if method == "POST" else None
            result = await binding.call(function, [self.registry, caller], params, sent)
            if isinstance(result, Page):
                own = await profile.profile(self.registry, caller)
                return self.page(result.template, path, language, **result.context, profile=own)
            return self._answer_of(result)
        except CatchTenError as error:
            told, status = refusal(error, caller.say), status_of(error)
            if path.startswith("/api/"):
                return _json(told, status)
            return self.page("problem", path, language, refusal=told)._replace(status=status)

    def page(self, template: str, path: str, language: str, **context: Any) -> Answer:
        text = render(
            template, path, Language(language), on_device=True, server=self._server, **context
        )
        return Answer(200, {"content-type": "text/html; charset=utf-8"}, text.encode())

    def _answer_of(self, result: object) -> Answer:
        match result:
            case None:
                return Answer(204, {})
            case Redirect(to):
                return Answer(307, {"location": to})
            case Link(path):
                return _json({"url": path and self._root + path, "qr": [], "can_open": False})
            case File(name, kind, data):
                saved = f'attachment; filename="{name}"'
                return Answer(200, {"content-type": kind, "content-disposition": saved}, data)
        return _json(result)

    async def connect(
        self, table_id: str, language: str, send: Callable[[str], None]
    ) -> Connection:
        caller = self._caller(language)
        connection = Connection(await access.visit(self.registry, caller, table_id), caller, send)
        await connection.open()
        return connection


def _route(request: str) -> tuple[Callable[..., Any], dict[str, str]]:
    method_and_root = request.split("/")[:2]
    for pattern, function in _PATTERNS.items():
        # The first test spares compiling most of the patterns.
        if pattern.split("/")[:2] == method_and_root and (found := re.fullmatch(pattern, request)):
            return function, found.groupdict()
    raise NotFoundError("no_page")


def _json(value: object, status: int = 200) -> Answer:
    return Answer(status, {"content-type": "application/json"}, to_json(value))
