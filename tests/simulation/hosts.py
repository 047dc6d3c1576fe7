"""The two places where the app runs: a server on SQLite, and the static site on a device."""

import asyncio
import sqlite3
from datetime import UTC
from http.cookies import SimpleCookie
from urllib.parse import unquote

import sqlalchemy as sa

from catchten.app.core.connection import refused
from catchten.app.core.errors import ConflictError, StoreError
from catchten.locale import Language
from catchten.offline.app import App
from catchten.offline.routes import Site
from catchten.offline.store import DeviceStore
from catchten.rules import CatchTenError
from catchten.server.app import create_app
from catchten.server.backend import Backend
from catchten.server.hosting import Hosting
from catchten.server.limits import Limits
from catchten.server.sql.database import Database
from simulation.cheap import Pool

OWNER_KEY = "the-owner"


class Server:
    """While `failing` is above 0, that share of its queries fail, before or after they are done."""

    def __init__(self, world, path, club, timeouts):
        self._world, self._club, self._timeouts = world, club, timeouts
        self.database = Database(f"sqlite:///{path}")
        self.database.engine.dispose()

        @sa.event.listens_for(self.database.engine, "connect")
        def without_waiting(connection, _):
            connection.executescript("PRAGMA synchronous = OFF; PRAGMA busy_timeout = 0")

        self.sql = sqlite3.connect(path, isolation_level=None)
        self.sql.execute("PRAGMA synchronous = OFF")
        self.hosting = Hosting(None, "http://localhost/", owner_key=OWNER_KEY, limits=Limits(10**6))
        self.app, self.backend, self.failing = create_app(self.hosting), None, 0
        self.hosting.open_to_network = lambda: asyncio.sleep(0)
        self.hosting.share = lambda _: asyncio.sleep(0)
        self.notices = []  # each with its endpoint, as the push services took it

    @property
    def context(self):
        return self.backend.context

    async def start(self):
        world = self._world
        owned = {"clock": world.new_clock(), "chance": world.chance, "pool": Pool(world.chance)}
        self.backend = self.hosting.backend = backend = Backend(
            self.database, self._timeouts, zone=UTC, club=self._club, **owned
        )

        async def send(to, notice, _):
            self.notices.append((to.endpoint, notice))
            return "dead" not in to.endpoint

        backend.push.send = send

        def call(query):
            fate = world.chance.random() / self.failing if self.failing else 1
            if self.backend is not backend or fate < 0.7:
                raise StoreError("storage")
            result = query()
            if fate < 1:
                raise StoreError("storage")
            return result

        world.loop.call = call
        await backend.__aenter__()

    def kill(self):
        """Whatever is under way is lost. The caller cancels its tasks."""
        self.backend = None

    def _scope(self, kind, browser, url, **more):
        path, _, query = url.partition("?")
        cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
        headers = {"host": "localhost", "cookie": cookies, "accept-language": browser.language}
        return {
            "type": kind,
            "path": unquote(path),
            "query_string": query.encode(),
            "headers": [(k.encode(), v.encode()) for k, v in {**headers, **more}.items()],
            "client": ("127.0.0.1", 1),
        }

    async def answer(self, browser, method, url, body, request_id):
        headers = {"content-length": str(len(body)), "idempotency-key": request_id}
        headers |= {"content-type": "application/json"} if body[:1] == b"{" else {}
        scope = self._scope("http", browser, url, **headers) | {"method": method}
        inbox, sent = asyncio.Queue(), []
        inbox.put_nowait({"type": "http.request", "body": body})

        async def send(message):
            sent.append(message)

        await self.app(scope, inbox.get, send)
        start, *pieces = sent
        if pieces[-1].get("more_body"):  # a download that was cut off
            return 503, {}, b""
        for name, value in start["headers"]:
            for key, cookie in SimpleCookie(
                value.decode() if name == b"set-cookie" else ""
            ).items():
                browser.cookies[key] = cookie.value
        headers = {name.decode(): value.decode() for name, value in start["headers"]}
        return start["status"], headers, b"".join(piece.get("body", b"") for piece in pieces)

    async def serve(self, browser, table_id, inbox, hear):
        """Carry a table's channel until `inbox` gives None, or the server ends it."""

        async def send(message):
            if message["type"] == "websocket.send":
                hear(message["text"])

        opening = [{"type": "websocket.connect"}]

        async def receive():
            if opening:
                return opening.pop()
            if (text := await inbox.get()) is None:
                return {"type": "websocket.disconnect", "code": 1001}
            return {"type": "websocket.receive", "text": text}

        scope = self._scope("websocket", browser, f"/api/tables/{table_id}/socket")
        await self.app(scope, receive, send)

    def close(self):
        self.sql.close()
        self.database.close()


class Disk(dict):
    """A browser's key-value store. Other work comes between a call and its answer."""

    full = False
    changes = 0

    async def read(self, prefix):
        await _moment()
        return {key: self[key] for key in sorted(key for key in self if key.startswith(prefix))}

    async def write(self, new, changed, deleted):
        await _moment()
        if self.full:
            raise StoreError("storage")
        if any(key in self for key in new):
            raise ConflictError
        for key in [key for key in self if key.startswith(tuple(deleted))] if deleted else ():
            del self[key]
        self.update({**new, **changed})
        self.changes += 1
        await _moment()


async def _moment():
    await asyncio.sleep(getattr(asyncio.get_running_loop(), "lag", int)())


class Device:
    def __init__(self, world, stored=()):
        self._world, self.disk, self.app = world, Disk(stored), None

    @property
    def context(self):
        return self.app.context

    async def start(self):
        world = self._world
        self.store = await DeviceStore.open(self.disk, world.chance)
        root = "https://site.test/whist/"
        self.app = App(
            self.store, Site(root, None), world.new_clock(), world.chance, Pool(world.chance)
        )

    async def answer(self, browser, method, url, body, request_id):
        return await self.app.answer(method, url, body, browser.language, request_id)

    async def serve(self, browser, table_id, inbox, hear):
        try:
            connection = await self.app.connect(table_id, browser.language, hear)
        except CatchTenError as error:
            hear(refused(error, Language(browser.language)))
            return
        try:
            while (text := await inbox.get()) is not None:
                await connection.receive(text)
        finally:
            connection.close()
