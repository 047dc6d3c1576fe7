"""A table that is live: it takes commands, commits them, and then tells everyone."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic_core import to_json

from catchten.coach import lesson
from catchten.tables import duties, referee, updates
from catchten.tables import events as e
from catchten.tables.attendance import Attendance
from catchten.tables.commands import Command
from catchten.tables.duties import Duty, Patience
from catchten.tables.scribe import Scribe
from catchten.tables.store import ConflictError, Store, Write
from catchten.tables.table import Table, TableError
from catchten.tables.thinkers import Thinkers

Decision = Callable[[Table], Sequence[e.Event]]


class Staff(NamedTuple):
    """What all rooms share."""

    store: Store
    scribe: Scribe
    thinkers: Thinkers
    patience: Patience


@dataclass(frozen=True, eq=False)
class Listener:
    """One open page. `send` must not block."""

    player: str
    send: Callable[[str], None]


def written(table: Table, events: Sequence[e.Event], command: str | None = None) -> Write:
    """Apply the events, which checks them against the rules, ready for the store."""
    now = time.time()
    return Write(table.after_all(events, now), events, now, command)


class Room:
    def __init__(self, table_id: str, staff: Staff) -> None:
        self.table = Table(table_id)
        self.listeners: set[Listener] = set()
        self.used_at = time.time()
        self._staff = staff
        self._lock = asyncio.Lock()
        self._behind = True  # the log may hold more than `table`
        self._dissolved = False
        self._commands: set[str] = set()
        self._who = Attendance()
        self._duty: Duty | None = None
        self._waiting: asyncio.Task[None] | None = None

    async def load(self) -> None:
        self.used_at = time.time()
        if self._behind:
            async with self._lock:
                await self._catch_up()

    async def enter(self, listener: Listener) -> None:
        player = listener.player
        self.listeners.add(listener)
        if self._who.enter(player):
            self._changed()
        else:
            self._tell([listener])
        if player in self.table.away:
            with suppress(TableError):  # the player can still come back with a click
                await self.act(lambda t: [e.Away(player=player, away=False)] * (player in t.away))

    def exit(self, listener: Listener) -> None:
        self.used_at = time.time()
        self.listeners.discard(listener)
        if self._who.exit(listener.player):
            self._changed()

    async def obey(self, player: str, command: Command) -> None:
        """Return once the command is committed, now or earlier. Raises CatchTenError."""
        await self.act(
            lambda table: referee.decide(table, player, command, self._who.present),
            command=f"{player[:16]}:{command.id}",
        )

    async def act(self, decide: Decision, command: str | None = None) -> None:
        """Commit the events that `decide` asks for. It is asked again if the table moved on."""
        async with self._lock:
            while True:
                await self._catch_up()
                if command in self._commands or not (events := decide(self.table)):
                    return
                writes = [written(self.table, events, command)]
                if isinstance(last := events[-1], e.Rematched):
                    again = referee.rematching(self.table, self.table.host)
                    writes.append(written(Table(last.table), again))
                self._behind = True  # until it is known that the commit went through
                with suppress(ConflictError):
                    await self._staff.scribe.append(writes)
                    break
            self.table, self._behind = writes[0].table, False
            if command:
                self._commands.add(command)
            self._changed()

    async def dissolve(self) -> None:
        """Take nothing more, since the log is being deleted."""
        async with self._lock:
            self._dissolved, self._duty = True, None
            self.close()

    def close(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    async def _catch_up(self) -> None:
        if self._dissolved:
            raise TableError("no_table")
        if not self._behind:
            return
        entries = await asyncio.to_thread(self._staff.store.log, self.table.id, self.table.seq)
        table = self.table.replaying(entries)
        if not table.seq:
            raise TableError("no_table")
        self._commands.update(entry.command for entry in entries if entry.command)
        self.table, self._behind = table, False
        if entries:
            self._changed()

    def _changed(self) -> None:
        self._who.call_roll([self.table.host, *self.table.people])
        self._tell(list(self.listeners))
        duty = self._next_duty()
        if duty != self._duty:
            self.close()
            self._duty = duty
            self._waiting = duty and asyncio.create_task(self._do(duty))

    def _tell(self, listeners: list[Listener]) -> None:
        if not listeners:
            return
        ends = duties.deadline(self.table, self._who.present, self._staff.patience)
        seconds_left = ends and round(ends - time.time(), 1)
        shared = to_json(updates.shared(self.table, self._who.present, seconds_left)).decode()
        warming = "true" if self._staff.thinkers.compiling else "false"
        for listener in listeners:
            own = to_json(updates.own(self.table, listener.player)).decode()
            listener.send(f'{{"type":"table","table":{shared},"you":{own},"warming":{warming}}}')

    def _next_duty(self) -> Duty | None:
        return duties.next_duty(self.table, self._who, self._staff.patience)

    async def _do(self, duty: Duty) -> None:
        await asyncio.sleep(duty.at - time.time())
        table, card = self.table, None
        if duty.kind == "card" and (turn := table.game.turn) is not None:
            level = table.seats[turn].bot or table.setup.level
            card = lesson.scripted(table.game) if table.kind == "lesson" else None
            card = card or await self._staff.thinkers.choose(level, table.game.view(turn))

        def decide(table: Table) -> Sequence[e.Event]:
            if self._next_duty() != duty:  # as after an undo, while the bot was thinking
                return []
            return (
                [e.Played(card=str(card))] if card else duties.doing(duty, table, self._who.present)
            )

        self._waiting = None  # from here on it must not be cancelled halfway through a commit
        while self._duty == duty:
            try:
                await self.act(decide)
                return
            except TableError as error:
                if error.code != "storage":
                    return
                await asyncio.sleep(1)
