"""The app with no server, database or thread."""

import asyncio
import json
import random
import secrets
from collections import defaultdict

from catchten import bots
from catchten.app.core.caller import Caller
from catchten.app.core.clock import Clock
from catchten.app.core.connection import Connection
from catchten.app.core.context import Context
from catchten.app.core.errors import ConflictError
from catchten.app.core.pool import Choice
from catchten.app.core.runner import Runner
from catchten.app.core.services import Services
from catchten.app.games import access
from catchten.locale import Language
from catchten.tables.timers import Timeouts


class MemoryStore:
    """As much of the store as a game and its review use."""

    shared = False

    def __init__(self):
        self.logs, self.reviews = defaultdict(list), {}

    async def append(self, writes):
        if any(len(self.logs[write.table.id]) + 1 != write.first_seq for write in writes):
            raise ConflictError
        for write in writes:
            self.logs[write.table.id] += write.entries

    async def log(self, table_id, after):
        return self.logs[table_id][after:]

    async def keep_review(self, review, seats=()):
        self.reviews[review.id] = review

    async def deals_in(self, challenge):
        return 0

    async def review(self, review_id):
        return self.reviews.get(review_id)


class InlinePool:
    compiling = False

    async def choose(self, level, view, seed=None):
        return Choice(bots.create(level, seed).choose(view), level)

    async def run(self, work, priority):
        return work()


def new_context(store=None):
    clock, store = Clock(), store or MemoryStore()
    return Context(Services(store, InlinePool(), Timeouts(), clock, Runner(clock), random.Random()))


def caller(player):
    return Caller((player,), Language("en"))


class Page:
    """What a browser's page is to the app."""

    def __init__(self):
        self.heard, self._news = [], asyncio.Event()

    async def open(self, context, who, table_id):
        self.connection = Connection(await access.visit(context, who, table_id), who, self._hear)
        await self.connection.open()
        return self

    def _hear(self, text):
        self.heard.append(message := json.loads(text))
        if message["type"] == "table":
            self.table, self.you = message["table"], message["you"]
        self._news.set()

    async def until(self, true):
        while not true():
            self._news.clear()
            await self._news.wait()

    async def send(self, kind, **fields):
        command = {"v": 1, "id": secrets.token_hex(6), "seq": self.table["seq"], "type": kind}
        await self.connection.receive(json.dumps(command | fields))
        return self.heard[-1].get("code", "ack")

    async def finish(self):
        while True:
            await self.until(lambda: self.you["legal"] or self.table["phase"] != "playing")
            if self.table["phase"] == "finished":
                return
            if self.you["legal"]:
                assert await self.send("play", card=self.you["legal"][0]) == "ack"
            else:
                await self.send("ready")
                await self.until(lambda: self.table["phase"] == "playing")
