"""All the tables of one server. Only those in use are in memory."""

import asyncio
import re
import time
from collections.abc import Callable, Collection, Coroutine, Sequence
from contextlib import suppress
from datetime import tzinfo
from typing import Any, TypeVar

from catchten.rules import CatchTenError
from catchten.service.caller import Caller
from catchten.service.errors import ConflictError, NotFoundError, StoreError
from catchten.service.protocols import Services
from catchten.service.replies import Found
from catchten.service.room import Room
from catchten.tables import events as e
from catchten.tables.log import to_writes
from catchten.tables.table import Table

T = TypeVar("T")
IDLE_SECONDS = 60
LOBBY_DAYS = 30
_DAY = 24 * 3600


class Registry:
    """With `keep_days`, finished games, reviews and challenges are deleted at that age.

    The day turns in `zone`, or else in this computer's. With `dated_deals` a day's deals follow
    from its date, so that copies with no database between them agree; but they can be foreseen.
    """

    def __init__(
        self, services: Services, keep_days: int | None = None, zone: tzinfo | None = None
    ) -> None:
        self.services, self.keep_days, self.zone = services, keep_days, zone
        self.dated_deals = False
        self.tasks: dict[str, asyncio.Task[Any]] = {}
        self.store, self.pool = services.store, services.pool
        self.rooms: dict[str, Room] = {}
        # Called with a table's id when someone opens or closes it.
        self.on_presence: Callable[[str], None] = lambda _: None

    async def open(self, caller: Caller, events: Sequence[e.Event], table_id: str = "") -> Found:
        """A new table, from its kind's first events. A request sent twice opens one."""
        empty = Table(table_id or caller.new_id())
        with suppress(ConflictError):
            await self.store.append(to_writes(empty, events, time.time()))
        return {"id": empty.id}

    def once(self, key: str, work: Callable[[], Coroutine[Any, Any, T]]) -> "asyncio.Future[T]":
        """Work that all who ask for it meanwhile share, and that outlasts them."""

        def done(task: asyncio.Task[T]) -> None:
            del self.tasks[key]
            if not task.cancelled():
                task.exception()  # it may be that nobody waits any longer

        if key not in self.tasks:
            self.tasks[key] = asyncio.create_task(work())
            self.tasks[key].add_done_callback(done)
        return asyncio.shield(self.tasks[key])

    def disconnect(self, revoked: Collection[str]) -> None:
        """Cut off the pages that were opened with these tokens."""
        tokens = set(revoked)
        for room in self.rooms.values() if tokens else ():
            for listener in [one for one in room.listeners if one.token in tokens]:
                room.exit(listener)
                listener.warn(CatchTenError("signed_out"))

    async def delete(self, table_id: str) -> None:
        if room := self.rooms.get(table_id):
            await room.mark_deleted()
        try:
            await self.store.delete(table_id)
        finally:
            self.rooms.pop(table_id, None)

    async def room(self, table_id: str) -> Room:
        if not re.fullmatch("[0-9a-f]{20}", table_id):
            raise NotFoundError("no_table")
        if table_id not in self.rooms:
            self.rooms[table_id] = Room(table_id, self.services, self.on_presence)
        room = self.rooms[table_id]
        try:
            await room.load()
        except NotFoundError:
            self.rooms.pop(table_id, None)
            raise
        return room

    async def run(self) -> None:
        """Unload idle tables and delete old ones, until cancelled."""
        await asyncio.gather(self._tidy(), self._expire())

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(2)
            self.clear_idle(time.time() - IDLE_SECONDS)
            for room in self.rooms.values():
                room.wake()
            if self.store.shared:
                with suppress(StoreError):  # a minute allows for that, and for the nodes' clocks
                    self.disconnect(await self.store.revoked_since(time.time() - 60))

    async def _expire(self) -> None:
        while True:
            with suppress(StoreError):
                await self.delete_old(time.time())
            await asyncio.sleep(3600)

    async def delete_old(self, now: float) -> None:
        old = await self.store.older("lobby", now - LOBBY_DAYS * _DAY)
        if self.keep_days is not None:
            before = now - self.keep_days * _DAY
            old += await self.store.older("finished", before)
            await self.store.delete_reviews_older(before)
            await self.store.delete_challenges_older(before)
        for table_id in old:
            if table_id not in self.rooms:
                await self.delete(table_id)

    def clear_idle(self, before: float) -> None:
        for table_id, room in list(self.rooms.items()):
            if not room.listeners and room.used_at < before:
                self.rooms.pop(table_id).close()

    def close(self) -> None:
        for task in self.tasks.values():
            task.cancel()
        for room in self.rooms.values():
            room.close()
