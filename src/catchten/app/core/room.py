"""A table that is live: it takes commands, commits them, and then tells everyone."""

import asyncio
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from catchten.app.core.errors import ConflictError, NotFoundError, StoreError
from catchten.app.core.services import Services
from catchten.app.core.store import Store
from catchten.rules import CatchTenError
from catchten.tables import decide, seating, timers, views
from catchten.tables import events as e
from catchten.tables.commands import Command
from catchten.tables.errors import TableError
from catchten.tables.log import Write, replay, to_writes
from catchten.tables.outcome import Outcome
from catchten.tables.presence import Presence
from catchten.tables.table import Table
from catchten.tables.timers import Timer
from catchten.tables.updates import Updates

_MOST_RACES = 20
_REPLAYED_AT_ONCE = 50  # events; then the other tables get a turn


@dataclass(frozen=True, eq=False)
class Listener:
    """One open page. `token` is the hash of its browser's. Neither function may block."""

    player: str
    token: str
    send: Callable[[str], None]
    warn: Callable[[CatchTenError], None]


def commands_of(player: str) -> str:
    """Return how the ids of a player's commands begin in a log."""
    return f"{player[:16]}:"


async def commit(services: Services[Store], writes: Sequence[Write]) -> None:
    """Store the writes. The play clock stands still if that fails."""
    try:
        await services.store.append(writes)
    except StoreError:
        services.clock.halt()
        raise
    if any(
        write.table.game.turn is None
        or write.table.is_slow
        or not isinstance(write.events[-1], e.Played)
        for write in writes
        if write.events
    ):
        services.runner.wake()  # there may be a job, or a new table to keep time for


class Room:
    """Runs one live table: its commands, its timers on the play clock, and its open pages."""

    def __init__(
        self, table_id: str, services: Services[Store], on_presence: Callable[[str], None]
    ) -> None:
        self.table = Table(table_id)
        self.listeners: list[Listener] = []
        self._services = services
        self._store, self._pool, self._timeouts = services.store, services.pool, services.timeouts
        self._clock, self._runner, self._chance = services.clock, services.runner, services.chance
        self.used_at = self._clock.steady()
        self._on_presence = on_presence
        self._first = True  # of the nodes at this table, and so the one that runs its timers
        self._lock = asyncio.Lock()
        self._behind = True  # the log may hold more than `table`
        self._deleted = False
        self._commands: set[str] = set()
        self._presence, self._updates = Presence(), Updates()
        self._timer: Timer | None = None
        self._waiting: asyncio.Task[None] | None = None

    @property
    def here(self) -> list[str]:
        """List the players who have the table open on this node."""
        return self._presence.here

    @property
    def present(self) -> Collection[str]:
        """Return the players who have the table open, on any node."""
        return self._presence.present

    async def load(self) -> None:
        self.used_at = self._clock.steady()
        if self._behind or self._deleted or self._store.shared:
            async with self._lock:
                self._behind |= self._store.shared
                try:
                    await self._catch_up()
                except TableError as damage:
                    self._runner.report("table", damage, self.table.id)
                    raise

    def wake(self, head: int = 0) -> None:
        """Read the log if it has reached `head`, or if a commit's fate is not known."""

        async def read() -> None:
            with suppress(CatchTenError):
                async with self._lock:
                    self._behind |= head > self.table.seq
                    await self._catch_up()

        if head > self.table.seq or (self._behind and not self._lock.locked()):
            self._runner.start("table", read, self.table.id)

    def report(self, error: Exception) -> None:
        self._runner.report("command", error, self.table.id)

    def refresh(self) -> None:
        """Send every page its view again."""
        self._tell(self.listeners)

    def set_remote(self, by_node: Mapping[str, Sequence[str]], *, first: bool) -> None:
        """Learn who has the table open on each other node."""
        self._first = first and (bool(self.listeners) or not by_node)
        elsewhere = {player for players in by_node.values() for player in players}
        if elsewhere != self._presence.elsewhere:
            self._presence.elsewhere = elsewhere
            self._changed()

    async def enter(self, listener: Listener) -> None:
        player = listener.player
        self.listeners.append(listener)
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
        """Note that a page has closed, after it had been `silent` for so many seconds."""
        if listener not in self.listeners:
            return
        self.used_at = self._clock.steady()
        self.listeners.remove(listener)
        if self._presence.exit(listener.player, self._clock.play() - silent):
            self._on_presence(self.table.id)
            self._changed()

    async def handle(self, player: str, command: Command) -> None:
        """Return once the command is committed, now or earlier. Raises CatchTenError."""
        await self.act(
            lambda table: decide.decide(table, player, command, self._presence.present),
            command=commands_of(player) + command.id,
        )

    async def act(self, decision: Callable[[Table], Outcome], command: str | None = None) -> None:
        """Commit the outcome of `decision`. It is asked again if the table has moved on."""
        async with self._lock:
            for _ in range(_MOST_RACES):
                await self._catch_up()
                if command in self._commands or not (outcome := decision(self.table)):
                    return
                at, clock = self._clock.now(), self._clock.play()
                writes = to_writes(
                    self.table, outcome, at, command, clock=clock, chance=self._chance
                )
                self._behind = True  # until it is known that the commit went through
                with suppress(ConflictError):
                    await commit(self._services, writes)
                    break
            else:
                raise StoreError("storage")
            self.table, self._behind, self.used_at = writes[0].table, False, self._clock.steady()
            if command:
                self._commands.add(command)
            self._changed()

    async def mark_deleted(self) -> None:
        """Take nothing more, since the log is being deleted."""
        async with self._lock:
            if self._deleted:
                return
            self._deleted = True
            self.close()
            for listener in self.listeners:
                listener.warn(NotFoundError("no_table"))

    def close(self) -> None:
        """Stop its timer."""
        if self._waiting:
            self._waiting.cancel()
        self._timer = self._waiting = None

    async def _catch_up(self) -> None:
        if self._deleted:
            raise NotFoundError("no_table")
        if not self._behind:
            return
        table = self.table
        entries = await self._store.log(table.id, table.seq)
        now = self._clock.play()  # which a restart may have set back by a beat
        entries = [one._replace(clock=min(now, one.clock or one.at)) for one in entries]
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
        self._presence.update(timers.expected(self.table), self._clock.play())
        self._tell(self.listeners)
        timer = None if self._deleted else self._next_timer()
        if timer != self._timer:
            self.close()
            self._timer = timer
            self._waiting = timer and self._runner.start(
                "timer", partial(self._run, timer), self.table.id
            )

    def _tell(self, listeners: list[Listener]) -> None:
        if not listeners:
            return
        table, who, clock = self.table, self._presence, self._clock
        changing = views.changing(table, who, self._timeouts, clock.play(), clock.now())
        players, warming = [one.player for one in listeners], self._pool.compiling
        texts = self._updates.encode(table, who.present, changing, players, warming=warming)
        for listener, text in zip(listeners, texts, strict=True):
            listener.send(text)

    def _next_timer(self) -> Timer | None:
        return timers.next_timer(self.table, self._presence, self._timeouts)

    async def _run(self, timer: Timer) -> None:
        """Run a timer. If that fails the pages are told why, and the runner calls this again."""
        try:
            while self._timer == timer and not await self._fire(timer):
                pass
        except NotFoundError:
            pass
        except Exception as error:
            for listener in self.listeners:
                listener.warn(error if isinstance(error, StoreError) else TableError("table_stuck"))
            raise

    async def _fire(self, timer: Timer) -> bool:
        """Wait for a timer and act on it.

        Returns False if the clock went back, so it is not due.
        """
        await self._clock.sleep_until(timer.at)
        if not self._first:
            await asyncio.sleep(self._timeouts.takeover)
        if self._timer != timer:
            return True
        played = await self._bot_card(self.table) if timer.kind == "card" else []

        def decision(table: Table) -> Outcome:
            # An undo may have come while the bot was thinking.
            if self._next_timer() != timer or timer.at > self._clock.play():
                return []
            return played or timers.fire(timer, table, self._presence.present)

        if self._waiting is asyncio.current_task():
            self._waiting = None  # from here on it must not be cancelled halfway through a commit
        await self.act(decision)
        return timer.at <= self._clock.play()

    async def _bot_card(self, table: Table) -> list[e.Event]:
        """Choose a bot's card. If the bot fails any legal card is played, unless it has a seed."""
        turn = table.game.turn
        assert turn is not None
        level, (view, seed) = (
            table.seats[turn].bot or table.setup.level,
            table.policy.bot_view(table, turn),
        )
        try:
            if automatic := decide.automatic_card(table, turn):
                return [e.Played(card=str(automatic))]
            card, chooser, warming = await self._pool.choose(level, view, seed)
        except Exception as error:
            if seed is not None and not table.is_playing_out(turn):
                raise
            self._runner.report("bot", error, table.id)
            card, chooser, warming = self._chance.choice(view.legal_cards), "random", False
        weaker = (
            [] if chooser == level else [e.Substituted(seat=turn, level=chooser, warming=warming)]
        )
        return [*table.policy.before_bot(table), *weaker, e.Played(card=str(card))]
