"""The site's service, run natively on a dictionary."""

import json

from memory import Page

from catchten.offline.app import App
from catchten.offline.store import DeviceStore
from catchten.service.errors import ConflictError, StoreError


class Disk(dict):
    full = False

    async def read(self, prefix):
        return {key: self[key] for key in sorted(self) if key.startswith(prefix)}

    async def write(self, new, changed, deleted):
        if self.full:
            raise StoreError("storage")
        if any(key in self for key in new):
            raise ConflictError
        for key in [key for key in self if key.startswith(tuple(deleted))]:
            del self[key]
        self.update({**new, **changed})


class Device:
    def __init__(self, stored=()):
        self.disk = Disk(stored)

    async def start(self):
        self.app = App(await DeviceStore.open(self.disk), "https://site.test/whist/")
        return self

    async def get(self, path):
        return await self.app.answer("GET", path, b"", "en")

    async def json(self, path, body=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        answer = await self.app.answer("GET" if body is None else "POST", path, data, "en")
        return json.loads(answer.body or "null")

    async def sit(self, table):
        page = Page()
        page.connection = await self.app.connect(table["id"], "en", page._hear)
        return page
