"""What `static/worker.js` calls. It runs only under Pyodide, and only text and bytes cross over."""

import json
import random
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import jinja2

from catchten import locale
from catchten.app.core.clock import Clock
from catchten.app.core.connection import Connection, refused
from catchten.app.core.errors import ConflictError, StoreError
from catchten.client.constants import constants
from catchten.client.render import templates
from catchten.engine import model
from catchten.offline.app import App
from catchten.offline.routes import Site
from catchten.offline.store import DeviceStore
from catchten.rules import CatchTenError

COMPILED_TEMPLATES = Path(__file__).with_name("templates")


class _Disk:
    """A `Disk` that calls the functions of `static/disk.js`."""

    def __init__(self, functions: Any) -> None:
        self._functions = functions

    async def read(self, prefix: str) -> dict[str, str]:
        return dict(json.loads(await self._done(self._functions.read(prefix))))

    async def write(
        self, new: Mapping[str, str], changed: Mapping[str, str], deleted: Sequence[str]
    ) -> None:
        await self._done(self._functions.write(json.dumps([new, changed, deleted])))

    async def _done(self, promise: Any) -> Any:
        try:
            return await promise
        except Exception as error:
            if getattr(error, "name", "") == "ConstraintError":
                raise ConflictError from None
            raise StoreError("storage") from None


class Worker:
    def __init__(self, app: App) -> None:
        self._app, self._channels = app, dict[str, Connection]()

    async def answer(self, method: str, url: str, body: Any, language: str, request_id: str) -> Any:
        answer = await self._app.answer(method, url, body.to_bytes(), language, request_id or None)
        return [answer.status, json.dumps(answer.headers), answer.body]

    async def open(self, channel: str, table_id: str, language: str, post: Any) -> None:
        send: Callable[[str], None] = post.send  # an attribute outlasts the call that brought it
        try:
            self._channels[channel] = await self._app.connect(table_id, language, send)
        except CatchTenError as error:
            send(refused(error, locale.Language(language)))

    async def receive(self, channel: str, text: str) -> bool:
        """Pass on a page's message, and return whether its channel is open."""
        if connection := self._channels.get(channel):
            await connection.receive(text)
        return connection is not None

    def close(self, channel: str) -> None:
        if connection := self._channels.pop(channel, None):
            connection.close()
        self._app.context.rooms.clear_idle()


def prepare() -> None:
    """Do all that is the same at every start, and so can be in the snapshot."""
    locale.use_variant("on_device")
    templates.loader = jinja2.ModuleLoader(COMPILED_TEMPLATES)
    for name in ("core/base", "core/parts", "home/home", "table/table"):
        templates.get_template(f"{name}.html")
    for language in locale.LANGUAGES:
        constants(language)
    model.load()


async def start(disk: Any, root: str, server: str) -> Worker:
    chance = random.SystemRandom()
    store = await DeviceStore.open(_Disk(disk), chance)
    return Worker(App(store, Site(root, server or None), Clock(), chance))
