"""All the tables of one server or device. Only those in use are in memory."""

import re
from collections.abc import Callable, Sequence, Set
from contextlib import suppress

from catchten.app.core.caller import Caller
from catchten.app.core.errors import ConflictError, NotFoundError
from catchten.app.core.replies import Found
from catchten.app.core.room import Room, commit
from catchten.app.core.services import Services
from catchten.app.core.store import Store
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables.log import Write, to_writes
from catchten.tables.outcome import Step
from catchten.tables.table import Table

IDLE_SECONDS = 60


class Rooms:
    """Opens, loads and deletes tables. `loaded` has the rooms in memory, by their tables' ids."""

    def __init__(self, services: Services[Store]) -> None:
        self._services = services
        self.loaded: dict[str, Room] = {}
        # Called with a table's id when someone opens or closes it.
        self.on_presence: Callable[[str], None] = lambda _: None

    async def get(self, table_id: str) -> Room:
        """Return a table's room, up to date with its log."""
        if not re.fullmatch("[0-9a-f]{20}", table_id):
            raise NotFoundError("no_table")
        if table_id not in self.loaded:
            if not self.loaded:
                self._services.runner.wake()
            self.loaded[table_id] = Room(table_id, self._services, self.on_presence)
        room = self.loaded[table_id]
        try:
            await room.load()
        except NotFoundError:
            if self.loaded.get(table_id) is room:
                del self.loaded[table_id]
            raise
        return room

    def first_write(self, table_id: str, events: Sequence[Step]) -> Write:
        """Make a new table's first events into a write, and leave committing it to the caller."""
        clock, chance = self._services.clock, self._services.chance
        return to_writes(Table(table_id), events, clock.now(), clock=clock.play(), chance=chance)[0]

    async def open(self, caller: Caller, events: Sequence[Step], table_id: str = "") -> Found:
        """Open a table with its kind's first events. A request that is sent twice opens one."""
        write = self.first_write(table_id or self._services.new_id(caller), events)
        with suppress(ConflictError):
            await commit(self._services, [write])
        return {"id": write.table.id}

    async def delete(self, *table_ids: str, instead: Sequence[Write] = ()) -> None:
        """Delete tables, and in the same commit write others `instead`."""
        for room in [self.loaded[one] for one in table_ids if one in self.loaded]:
            await room.mark_deleted()
        try:
            await self._services.store.replace(table_ids, instead)
        finally:
            for table_id in table_ids:
                if room_left := self.loaded.pop(table_id, None):
                    await room_left.mark_deleted()

    async def hide(self, table_id: str) -> None:
        """Take a table out of everybody's lists. It keeps its place in any standings."""
        room = await self.get(table_id)
        await room.act(lambda table: [] if table.hidden else [e.Hidden(hidden=True)])

    def disconnect(self, tokens: Set[str]) -> None:
        """Sign out the pages that were opened with these tokens."""
        for room in self.loaded.values():
            for listener in [one for one in room.listeners if one.token in tokens]:
                room.exit(listener)
                listener.warn(CatchTenError("signed_out"))

    def clear_idle(self, seconds: float = IDLE_SECONDS) -> None:
        """Unload the tables that nobody has had open for so long."""
        for table_id, room in list(self.loaded.items()):
            if not room.listeners and room.used_at <= self._services.clock.steady() - seconds:
                self.loaded.pop(table_id).close()
