"""All the tables of one server. Only those in use are in memory."""

import re
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from datetime import tzinfo

from catchten.app.core.caller import Caller, hashed
from catchten.app.core.errors import ConflictError, NotFoundError
from catchten.app.core.replies import Found
from catchten.app.core.room import Room, commit
from catchten.app.core.services import Services
from catchten.records import Record
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables.log import Write, to_writes
from catchten.tables.outcome import Step
from catchten.tables.table import Table

IDLE_SECONDS = 60
LOBBY_DAYS = 30
BEAT, IDLE_BEAT = 2, 60  # seconds between the play clock's beats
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
        self.store, self.pool, self.timeouts, self.clock, self.runner, self.chance = services
        self.rooms: dict[str, Room] = {}
        self.parsed_reviews: dict[str, Record] = {}  # by text, the last used last
        self.timing_evenings = False
        self.changes = 0
        # Called with a table's id when someone opens or closes it.
        self.on_presence: Callable[[str], None] = lambda _: None

    def new_id(self, caller: Caller | None = None) -> str:
        """An id that cannot be guessed. For a caller's request it is the same if that is resent."""
        if caller and caller.request_id:
            return hashed(f"{caller.id} {caller.request_id}")[:20]
        return self.chance.randbytes(10).hex()

    def first_write(self, table_id: str, events: Sequence[Step]) -> Write:
        at, clock = self.clock.now(), self.clock.play()
        return to_writes(Table(table_id), events, at, clock=clock, chance=self.chance)[0]

    async def open(self, caller: Caller, events: Sequence[Step], table_id: str = "") -> Found:
        """A new table, from its kind's first events. A request sent twice opens one."""
        write = self.first_write(table_id or self.new_id(caller), events)
        with suppress(ConflictError):
            await commit(self.services, [write])
        return {"id": write.table.id}

    def changed(self) -> None:
        """Note a change to who is who, which makes what is remembered of that stale."""
        self.changes += 1
        self.runner.wake()

    def disconnect(self, revoked: Collection[str]) -> None:
        """Cut off the pages that were opened with these tokens."""
        if not (tokens := set(revoked)):
            return
        self.changed()
        for room in self.rooms.values():
            for listener in [one for one in room.listeners if one.token in tokens]:
                room.exit(listener)
                listener.warn(CatchTenError("signed_out"))

    async def delete(self, *table_ids: str, instead: Sequence[Write] = ()) -> None:
        """Delete tables, and in the same commit write others `instead`."""
        rooms = [self.rooms[one] for one in table_ids if one in self.rooms]
        for room in rooms:
            await room.mark_deleted()
        try:
            await self.store.replace(table_ids, instead)
        finally:
            for table_id in table_ids:
                if room_left := self.rooms.pop(table_id, None):
                    await room_left.mark_deleted()

    async def hide(self, table_id: str) -> None:
        """Take a table out of everybody's lists. It keeps its place in any standings."""
        room = await self.room(table_id)
        await room.act(lambda table: [] if table.hidden else [e.Hidden(hidden=True)])

    async def room(self, table_id: str) -> Room:
        if not re.fullmatch("[0-9a-f]{20}", table_id):
            raise NotFoundError("no_table")
        if table_id not in self.rooms:
            if not self.rooms:
                self.runner.wake()
            self.rooms[table_id] = Room(table_id, self.services, self.on_presence)
        room = self.rooms[table_id]
        try:
            await room.load()
        except NotFoundError:
            if self.rooms.get(table_id) is room:
                del self.rooms[table_id]
            raise
        return room

    def start(self) -> None:
        """Keep the play clock, unload idle tables and delete old ones."""
        self.runner.repeat("clock", self._beat, BEAT)
        self.runner.repeat("rooms", self._tidy, BEAT)
        self.runner.repeat("expiry", self._expire, 3600)

    async def _beat(self) -> float:
        """Seldom while nothing is being timed, so that an idle server leaves its disk alone."""
        timing = self.rooms or self.timing_evenings or self.store.shared
        pause, was_running = BEAT if timing else IDLE_BEAT, self.clock.running
        await self.clock.beat(self.store.advance_clock, pause)
        if self.clock.running and not was_running:
            for room in self.rooms.values():
                room.refresh()  # their pages have been counting down meanwhile
        return pause if self.clock.running else BEAT

    async def _tidy(self) -> float | None:
        self.clear_idle()
        for room in self.rooms.values():
            room.wake()
        if self.store.shared:  # a minute allows for an outage, and for the nodes' clocks
            self.disconnect(await self.store.revoked_since(self.clock.now() - 60))
        return BEAT if self.rooms else None

    async def _expire(self) -> float:
        await self.delete_old(self.clock.now())
        return 0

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

    def clear_idle(self, seconds: float = IDLE_SECONDS) -> None:
        """Unload the tables that nobody has had open for so long."""
        for table_id, room in list(self.rooms.items()):
            if not room.listeners and room.used_at <= self.clock.steady() - seconds:
                self.rooms.pop(table_id).close()

    def close(self) -> None:
        self.runner.close()
