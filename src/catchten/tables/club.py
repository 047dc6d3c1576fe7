"""All the tables of one server. Only those in use are in memory."""

import asyncio
import re
import time
from collections.abc import Sequence

from catchten.tables import events as e
from catchten.tables import referee
from catchten.tables.duties import Patience
from catchten.tables.room import Room, Staff, written
from catchten.tables.scribe import Scribe
from catchten.tables.store import Store
from catchten.tables.table import Table, TableError
from catchten.tables.thinkers import Thinkers

IDLE_SECONDS = 60


class Club:
    def __init__(self, store: Store, patience: Patience) -> None:
        self.store = store
        self.staff = Staff(store, Scribe(store), Thinkers(), patience)
        self.rooms: dict[str, Room] = {}

    async def open(self, events: Sequence[e.Event]) -> str:
        """A new table, from one of the `openings`. Returns its id."""
        empty = Table(referee.new_id())
        await self.staff.scribe.append([written(empty, events)])
        return empty.id

    async def delete(self, table_id: str) -> None:
        if room := self.rooms.pop(table_id, None):
            await room.dissolve()
        await asyncio.to_thread(self.store.delete, table_id)

    async def room(self, table_id: str) -> Room:
        if not re.fullmatch("[0-9a-f]{20}", table_id):
            raise TableError("no_table")
        if table_id not in self.rooms:
            self.rooms[table_id] = Room(table_id, self.staff)
        room = self.rooms[table_id]
        try:
            await room.load()
        except TableError:
            if not room.table.seq:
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
        while True:
            await asyncio.sleep(IDLE_SECONDS / 4)
            self.clear_idle(time.time() - IDLE_SECONDS)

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
