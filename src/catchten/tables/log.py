"""A table's log: what is written to it, and the table that it replays to."""

import logging
import random
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from catchten.tables import events as e
from catchten.tables.apply import applied
from catchten.tables.errors import TableError
from catchten.tables.kinds import policy_of
from catchten.tables.outcome import NextDeal, Opening, Outcome, Step
from catchten.tables.table import Table

log = logging.getLogger(__name__)
_SYSTEM = random.SystemRandom()


class Entry(NamedTuple):
    """An event as it is stored. `at` is the date, and `clock` the time on the play clock."""

    at: float
    command: str | None
    body: str
    clock: float | None = None


class Write(NamedTuple):
    """Events to be written to a log, and the table as it stands after them."""

    table: Table
    events: Sequence[e.Event]
    at: float
    command: str | None = None
    clock: float | None = None

    @property
    def first_seq(self) -> int:
        return self.table.seq - len(self.events) + 1

    @property
    def is_move(self) -> bool:
        """Whether the game itself has changed, and not only who is at the table."""
        return self.table.moved_seq >= self.first_seq

    @property
    def ends_deal(self) -> bool:
        return self.is_move and self.table.game.turn is None

    @property
    def dates_table(self) -> bool:
        """Whether this write sets the table's last-played date. Looking at an old game does not."""
        return self.first_seq == 1 or self.is_move or self.table.phase == "lobby"

    @property
    def entries(self) -> list[Entry]:
        return [
            Entry(self.at, None if n else self.command, event.model_dump_json(), self.clock)
            for n, event in enumerate(self.events)
        ]


def _after(table: Table, event: e.Event, at: float) -> Table:
    if isinstance(event, e.Opened):
        table = Table(table.id, policy_of(event.kind))
    return applied(table, event, at)


def table_after(steps: Sequence[Step]) -> Table:
    """Return the table that these first events would open."""
    return to_writes(Table(""), steps, 0)[0].table


def to_writes(
    table: Table,
    outcome: Outcome,
    at: float,
    command: str | None = None,
    *,
    clock: float | None = None,
    chance: random.Random = _SYSTEM,
) -> list[Write]:
    """Apply an outcome, which checks it against the rules. The table's own write comes first."""
    events, others = [], []
    for step in outcome:
        if isinstance(step, Opening):
            others += to_writes(Table(step.id), step.events, at, clock=clock, chance=chance)
            continue
        event = (
            e.Dealt.of(table.policy.next_deal(table, chance))
            if isinstance(step, NextDeal)
            else step
        )
        events.append(event)
        table = _after(table, event, at if clock is None else clock)
    return [Write(table, events, at, command, clock), *others]


def replay(table: Table, entries: Iterable[Entry]) -> Table:
    try:
        for entry in entries:
            at = entry.at if entry.clock is None else entry.clock
            table = _after(table, e.EVENT.validate_json(entry.body), at)
    except Exception as error:
        log.error("table %s... is damaged at event %d", table.id[:6], table.seq + 1)
        raise TableError("damaged") from error
    return table


def without_name(body: str, players: Collection[str]) -> str:
    """Return a stored event without these players' names and faces. Nothing else edits a log."""
    try:
        event = e.EVENT.validate_json(body)
    except ValueError:  # a damaged row
        return body
    blanks = {key: "" for key in ("name", "face") if getattr(event, key, "")}
    if blanks and getattr(event, "player", None) in players:
        return event.model_copy(update=blanks).model_dump_json()
    return body
