"""The site's app, run natively on a dictionary."""

import json
import random

from memory import Page
from simulation.hosts import Disk

from catchten.app.core.clock import Clock
from catchten.offline.app import App
from catchten.offline.routes import Site
from catchten.offline.store import DeviceStore


class Device:
    def __init__(self, stored=()):
        self.disk = Disk(stored)

    async def start(self):
        chance = random.Random()
        self.app = App(
            await DeviceStore.open(self.disk, chance),
            Site("https://site.test/whist/", None),
            Clock(),
            chance,
        )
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
