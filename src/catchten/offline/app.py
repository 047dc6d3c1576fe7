"""The app for one player, with no threads: it answers requests, and holds tables' channels."""

import asyncio
import random
from collections.abc import AsyncIterator, Callable, Mapping
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, unquote

from pydantic_core import to_json

from catchten import bots
from catchten.app.core import binding
from catchten.app.core.caller import Caller
from catchten.app.core.clock import Clock
from catchten.app.core.connection import Connection, refusal
from catchten.app.core.context import Context
from catchten.app.core.pool import BotPool, Choice, Priority
from catchten.app.core.replies import File, Page, Redirect
from catchten.app.core.runner import Runner
from catchten.app.core.services import Services
from catchten.app.core.statuses import status_of
from catchten.app.data.importing import Allowance
from catchten.app.games import access
from catchten.app.players import profile
from catchten.app.study import grading
from catchten.client.render import render
from catchten.locale import Language
from catchten.offline.routes import ROUTES, Site
from catchten.offline.store import DeviceStore
from catchten.rules import CatchTenError, View
from catchten.tables.timers import Timeouts

T = TypeVar("T")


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
    def __init__(
        self,
        store: DeviceStore,
        site: Site,
        clock: Clock,
        chance: random.Random,
        pool: BotPool | None = None,
    ) -> None:
        self._site, store.now = site, clock.now
        services = Services(store, pool or Pool(), Timeouts(), clock, Runner(clock), chance)
        self.context = Context(services, dated_deals=True)
        grading.start(self.context)

    def _caller(self, language: str, request_id: str | None = None) -> Caller:
        return Caller((self.context.store.player,), Language(language), (), True, request_id)

    async def answer(
        self, method: str, url: str, body: bytes, language: str, request_id: str | None = None
    ) -> Answer:
        """Answer a request. `url` is from the site's root, with its query."""
        (path, _, query), caller = url.partition("?"), self._caller(language, request_id)
        supplied = {
            Context: self.context,
            Caller: caller,
            Site: self._site,
            Allowance: lambda: None,
        }
        try:
            route, in_path = ROUTES.find(method, unquote(path))
            params, sent = dict(parse_qsl(query)) | in_path, body if method == "POST" else None
            match result := await binding.call(route.use_case, supplied, params, sent):
                case None:
                    return Answer(204, {})
                case Redirect(to, status):
                    return Answer(status, {"location": to})
                case File(content=bytes(content)):
                    return Answer(200, result.headers, content)
                case File(content=AsyncIterator() as pieces):
                    return Answer(200, result.headers, b"".join([one async for one in pieces]))
                case Page():
                    own = await profile.profile(self.context, caller)
                    return self._page(result.template, path, caller, **result.values, profile=own)
            return _json(result, route.status)
        except CatchTenError as error:
            told, status = refusal(error, caller.say), status_of(error)
            if path.startswith("/api/"):
                return _json(told, status)
            return self._page("core/problem", path, caller, refusal=told)._replace(status=status)

    def _page(self, template: str, path: str, caller: Caller, /, **values: Any) -> Answer:
        text = render(
            template, path, caller.say, on_device=True, server=self._site.server, **values
        )
        return Answer(200, {"content-type": "text/html; charset=utf-8"}, text.encode())

    async def connect(
        self, table_id: str, language: str, send: Callable[[str], None]
    ) -> Connection:
        caller = self._caller(language)
        connection = Connection(await access.visit(self.context, caller, table_id), caller, send)
        await connection.open()
        return connection


def _json(value: object, status: int) -> Answer:
    return Answer(status, {"content-type": "application/json"}, to_json(value))
