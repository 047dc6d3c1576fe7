"""All the tables of one server. Only those in use are in memory."""

import asyncio
import re
import time
from collections.abc import Sequence
from contextlib import suppress

from catchten.tables import events as e
from catchten.tables import referee
from catchten.tables.duties import Patience
from catchten.tables.room import Room, Staff, written
from catchten.tables.scribe import Scribe
from catchten.tables.store import Store
from catchten.tables.table import Table, TableError
from catchten.tables.thinkers import Thinkers

IDLE_SECONDS = 60
LOBBY_DAYS = 30
_DAY = 24 * 3600


class Club:
    """With `keep_days`, finished games and reviews are deleted at that age."""

    def __init__(self, store: Store, patience: Patience, keep_days: int | None = None) -> None:
        self.store, self.keep_days = store, keep_days
        self.staff = Staff(store, Scribe(store), Thinkers(), patience)
        self.rooms: dict[str, Room] = {}
        self._relay = None
        if store.shared:
            from catchten.tables.relay import Relay

            self._relay = Relay(store, self.rooms)

    async def open(self, events: Sequence[e.Event]) -> str:
        """A new table, from one of the `openings`. Returns its id."""
        empty = Table(referee.new_id())
        await self.staff.scribe.append([written(empty, events)])
        return empty.id

    async def delete(self, table_id: str) -> None:
        if room := self.rooms.get(table_id):
            await room.dissolve()
        try:
            await asyncio.to_thread(self.store.delete, table_id)
        finally:
            self.rooms.pop(table_id, None)

    async def room(self, table_id: str) -> Room:
        if not re.fullmatch("[0-9a-f]{20}", table_id):
            raise TableError("no_table")
        if table_id not in self.rooms:
            tell = self._relay.company_changed if self._relay else lambda _: None
            self.rooms[table_id] = Room(table_id, self.staff, tell)
        room = self.rooms[table_id]
        try:
            await room.load()
        except TableError as error:
            if error.code == "no_table":
                self.rooms.pop(table_id, None)
            raise
        return room

    async def find(self, typed: str) -> str:
        code = "".join(sign for sign in typed.upper() if sign in referee.CODE_SIGNS)
        if table_id := await asyncio.to_thread(self.store.find, code):
            return table_id
        raise TableError("no_code")

    async def keep_house(self) -> None:
        """Run for as long as the server does."""
        self.staff.thinkers.warm_up()
        await asyncio.gather(
            self._tidy(), self._expire(), *([self._relay.run()] if self._relay else [])
        )

    async def _tidy(self) -> None:
        while True:
            await asyncio.sleep(2)
            self.clear_idle(time.time() - IDLE_SECONDS)
            for room in self.rooms.values():
                room.wake()

    async def _expire(self) -> None:
        while True:
            with suppress(TableError):
                await self.delete_old(time.time())
            await asyncio.sleep(3600)

    async def delete_old(self, now: float) -> None:
        old = await asyncio.to_thread(self.store.older, "lobby", now - LOBBY_DAYS * _DAY)
        if self.keep_days is not None:
            before = now - self.keep_days * _DAY
            old += await asyncio.to_thread(self.store.older, "finished", before)
            await asyncio.to_thread(self.store.delete_reviews_older, before)
        for table_id in old:
            if table_id not in self.rooms:
                await self.delete(table_id)

    def clear_idle(self, before: float) -> None:
        for table_id, room in list(self.rooms.items()):
            if not room.listeners and room.used_at < before:
                self.rooms.pop(table_id).close()

    async def close(self) -> None:
        for room in self.rooms.values():
            room.close()
        self.staff.thinkers.close()
        await self.staff.scribe.close()
        self.store.close()
