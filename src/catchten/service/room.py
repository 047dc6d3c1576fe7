"""A table that is live: it takes commands, commits them, and then tells everyone."""

import asyncio
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pydantic_core import to_json

from catchten.rules import CatchTenError
from catchten.service.errors import ConflictError, NotFoundError, StoreError
from catchten.service.protocols import Services
from catchten.tables import decide, seating, timers, views
from catchten.tables import events as e
from catchten.tables.commands import Command
from catchten.tables.log import replay, to_writes
from catchten.tables.policy import Outcome
from catchten.tables.presence import Presence
from catchten.tables.table import Table
from catchten.tables.timers import Timer

_MOST_RACES = 20
_REPLAYED_AT_ONCE = 50  # events; then the other tables get a turn


@dataclass(frozen=True, eq=False)
class Listener:
    """One open page. `token` is the hash of its browser's. Neither function may block."""

    player: str
    token: str
    send: Callable[[str], None]
    warn: Callable[[CatchTenError], None]


class Room:
    """Its table's times are on the monotonic clock, so that setting the date upsets no timer."""

    def __init__(
        self, table_id: str, services: Services, on_presence: Callable[[str], None]
    ) -> None:
        self.table = Table(table_id)
        self.listeners: set[Listener] = set()
        self.used_at = time.time()
        self._store, self._pool, self._timeouts = services
        self._on_presence = on_presence
        self._first = True  # of the nodes at this table, and so the one that runs its timers
        self._waking: set[asyncio.Task[None]] = set()
        self._lock = asyncio.Lock()
        self._behind = True  # the log may hold more than `table`
        self._deleted = False
        self._commands: set[str] = set()
        self._presence = Presence()
        self._timer: Timer | None = None
        self._waiting: asyncio.Task[None] | None = None

    @property
    def here(self) -> list[str]:
        """The players who have the table open on this node."""
        return self._presence.here

    async def load(self) -> None:
        self.used_at = time.time()
        if self._behind or self._deleted or self._store.shared:
            async with self._lock:
                self._behind |= self._store.shared
                await self._catch_up()

    def wake(self, head: int = 0) -> None:
        """Read the log if it has reached `head`, or if a commit's fate is not known."""

        async def read() -> None:
            with suppress(CatchTenError):
                async with self._lock:
                    self._behind |= head > self.table.seq
                    await self._catch_up()

        if head > self.table.seq or (self._behind and not self._lock.locked()):
            self._waking.add(task := asyncio.create_task(read()))
            task.add_done_callback(self._waking.discard)

    def set_remote(self, by_node: Mapping[str, Sequence[str]], *, first: bool) -> None:
        """Learn who has the table open on each other node."""
        self._first = first and (bool(self.listeners) or not by_node)
        elsewhere = {player for players in by_node.values() for player in players}
        if elsewhere != self._presence.elsewhere:
            self._presence.elsewhere = elsewhere
            self._changed()

    async def enter(self, listener: Listener) -> None:
        player = listener.player
        self.listeners.add(listener)
        if first := self._presence.enter(player):
            self._on_presence(self.table.id)
        seq = self.table.seq
        if seating.arrive(self.table, player):
            with suppress(CatchTenError):  # the player can still come back with a click
                await self.act(lambda table: seating.arrive(table, player))
        if seq == self.table.seq and first:
            self._changed()
        elif seq == self.table.seq:
            self._tell([listener])

    def exit(self, listener: Listener, silent: float = 0) -> None:
        """`silent` is for how many seconds the page has really been gone."""
        if listener not in self.listeners:
            return
        self.used_at = time.time()
        self.listeners.remove(listener)
        if self._presence.exit(listener.player, time.monotonic() - silent):
            self._on_presence(self.table.id)
            self._changed()

    async def handle(self, player: str, command: Command) -> None:
        """Return once the command is committed, now or earlier. Raises CatchTenError."""
        await self.act(
            lambda table: decide.decide(table, player, command, self._presence.present),
            command=f"{player[:16]}:{command.id}",
        )

    async def act(self, decision: Callable[[Table], Outcome], command: str | None = None) -> None:
        """Commit the outcome of `decision`. It is asked again if the table has moved on."""
        async with self._lock:
            for _ in range(_MOST_RACES):
                await self._catch_up()
                if command in self._commands or not (outcome := decision(self.table)):
                    return
                writes = to_writes(self.table, outcome, time.monotonic(), command)
                self._behind = True  # until it is known that the commit went through
                with suppress(ConflictError):
                    await self._store.append([write._replace(at=time.time()) for write in writes])
                    break
            else:
                raise StoreError("storage")
            self.table, self._behind = writes[0].table, False
            if command:
                self._commands.add(command)
            self._changed()

    async def mark_deleted(self) -> None:
        """Take nothing more, since the log is being deleted."""
        async with self._lock:
            self._deleted, self._timer = True, None
            self.close()
            for listener in self.listeners:
                listener.warn(NotFoundError("no_table"))

    def close(self) -> None:
        if self._waiting:
            self._waiting.cancel()

    async def _catch_up(self) -> None:
        if self._deleted:
            raise NotFoundError("no_table")
        if not self._behind:
            return
        table = self.table
        entries = await self._store.log(table.id, table.seq)
        now, steady = time.time(), time.monotonic()
        entries = [entry._replace(at=steady - max(0, now - entry.at)) for entry in entries]
        for first in range(0, len(entries), _REPLAYED_AT_ONCE):
            if first:
                await asyncio.sleep(0)
            table = replay(table, entries[first : first + _REPLAYED_AT_ONCE])
        if not table.seq:
            raise NotFoundError("no_table")
        self._commands.update(entry.command for entry in entries if entry.command)
        self.table, self._behind = table, False
        if entries:
            self._changed()

    def _changed(self) -> None:
        self._presence.update([self.table.host, *self.table.people], time.monotonic())
        self._tell(list(self.listeners))
        timer = None if self._deleted else self._next_timer()
        if timer != self._timer:
            self.close()
            self._timer = timer
            self._waiting = timer and asyncio.create_task(self._run(timer))

    def _tell(self, listeners: list[Listener]) -> None:
        """Send each a `messages.Update`. The part that all share is encoded once."""
        if not listeners:
            return
        view = views.shared(self.table, self._presence, self._timeouts, time.monotonic())
        shared = to_json(view).decode()
        warming = "true" if self._pool.compiling else "false"
        for listener in listeners:
            own = to_json(views.own(self.table, listener.player)).decode()
            listener.send(f'{{"type":"table","table":{shared},"you":{own},"warming":{warming}}}')

    def _next_timer(self) -> Timer | None:
        return timers.next_timer(self.table, self._presence, self._timeouts)

    async def _run(self, timer: Timer) -> None:
        await asyncio.sleep(timer.at - time.monotonic())
        if not self._first:
            await asyncio.sleep(self._timeouts.takeover)
        played = await self._bot_card(self.table) if timer.kind == "card" else []

        def decision(table: Table) -> Outcome:
            if self._next_timer() != timer:  # as after an undo, while the bot was thinking
                return []
            return played or timers.fire(timer, table, self._presence.present)

        self._waiting = None  # from here on it must not be cancelled halfway through a commit
        while self._timer == timer:
            try:
                await self.act(decision)
                return
            except StoreError as error:
                for listener in self.listeners:
                    listener.warn(error)
                await asyncio.sleep(2)
            except CatchTenError:
                return

    async def _bot_card(self, table: Table) -> list[e.Event]:
        turn = table.game.turn
        assert turn is not None
        if automatic := decide.automatic_card(table, turn):
            return [e.Played(card=str(automatic))]
        level = table.seats[turn].bot or table.setup.level
        card, chooser, warming = await self._pool.choose(level, *table.policy.bot_view(table, turn))
        weaker = (
            [] if chooser == level else [e.Substituted(seat=turn, level=chooser, warming=warming)]
        )
        return [*weaker, e.Played(card=str(card))]
