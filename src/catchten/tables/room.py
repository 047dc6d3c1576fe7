"""A table that is live: it takes commands, commits them, and then tells everyone."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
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
from catchten.tables.table import Entry, Table, TableError
from catchten.tables.thinkers import Thinkers

_MOST_RACES = 20
Decision = Callable[[Table], Sequence[e.Event]]


class Staff(NamedTuple):
    """What all rooms share."""

    store: Store
    scribe: Scribe
    thinkers: Thinkers
    patience: Patience


@dataclass(frozen=True, eq=False)
class Listener:
    """One open page. Neither function may block."""

    player: str
    send: Callable[[str], None]
    warn: Callable[[TableError], None]


def written(table: Table, events: Sequence[e.Event], command: str | None = None) -> Write:
    """Apply the events, which checks them against the rules, ready for the store."""
    now = time.time()
    return Write(table.after_all(events, now), events, now, command)


class Room:
    def __init__(self, table_id: str, staff: Staff, company_changed: Callable[[str], None]) -> None:
        self.table = Table(table_id)
        self.listeners: set[Listener] = set()
        self.used_at = time.time()
        self._staff, self._company_changed = staff, company_changed
        self._first = True  # of the nodes at this table, and so the one that does its duties
        self._waking: set[asyncio.Task[None]] = set()
        self._lock = asyncio.Lock()
        self._behind = True  # the log may hold more than `table`
        self._dissolved = False
        self._commands: set[str] = set()
        self._who = Attendance()
        self._duty: Duty | None = None
        self._waiting: asyncio.Task[None] | None = None

    @property
    def here(self) -> list[str]:
        """The players who have the table open on this node."""
        return self._who.here

    async def load(self) -> None:
        self.used_at = time.time()
        if self._behind or self._dissolved or self._staff.store.shared:
            async with self._lock:
                self._behind |= self._staff.store.shared
                await self._catch_up()

    def wake(self, head: int = 0) -> None:
        """Read the log if it has reached `head`, or if a commit's fate is not known."""

        async def read() -> None:
            with suppress(TableError):
                async with self._lock:
                    self._behind |= head > self.table.seq
                    await self._catch_up()

        if head > self.table.seq or (self._behind and not self._lock.locked()):
            self._waking.add(task := asyncio.create_task(read()))
            task.add_done_callback(self._waking.discard)

    def meet(self, company: Mapping[str, Sequence[str]], *, first: bool) -> None:
        """Learn who has the table open on each other node."""
        self._first = first and (bool(self.listeners) or not company)
        elsewhere = {player for players in company.values() for player in players}
        if elsewhere != self._who.elsewhere:
            self._who.elsewhere = elsewhere
            self._changed()

    async def enter(self, listener: Listener) -> None:
        player = listener.player
        self.listeners.add(listener)
        if self._who.enter(player):
            self._company_changed(self.table.id)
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
            self._company_changed(self.table.id)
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
            for _ in range(_MOST_RACES):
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
            else:
                raise TableError("storage")
            self.table, self._behind = writes[0].table, False
            if command:
                self._commands.add(command)
            self._changed()

    async def dissolve(self) -> None:
        """Take nothing more, since the log is being deleted."""
        async with self._lock:
            self._dissolved, self._duty = True, None
            self.close()
            for listener in self.listeners:
                listener.warn(TableError("no_table"))

    def close(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    async def _catch_up(self) -> None:
        if self._dissolved:
            raise TableError("no_table")
        if not self._behind:
            return

        def read(table: Table) -> tuple[list[Entry], Table]:
            entries = self._staff.store.log(table.id, table.seq)
            return entries, table.replaying(entries)

        entries, table = await asyncio.to_thread(read, self.table)
        if not table.seq:
            raise TableError("no_table")
        self._commands.update(entry.command for entry in entries if entry.command)
        self.table, self._behind = table, False
        if entries:
            self._changed()

    def _changed(self) -> None:
        self._who.call_roll([self.table.host, *self.table.people])
        self._tell(list(self.listeners))
        duty = None if self._dissolved else self._next_duty()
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
        if not self._first:
            await asyncio.sleep(self._staff.patience.takeover)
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
                for listener in self.listeners:
                    listener.warn(error)
                await asyncio.sleep(2)
