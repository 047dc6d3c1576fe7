"""A table's log: what is written to it, and the table that it replays to."""

import logging
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.policy import Opening, Outcome
from catchten.tables.table import Table

log = logging.getLogger(__name__)


class Entry(NamedTuple):
    """An event as it is stored."""

    at: float
    command: str | None
    body: str


class Write(NamedTuple):
    """Events, and the table as it stands after them."""

    table: Table
    events: Sequence[e.Event]
    at: float
    command: str | None = None

    @property
    def first_seq(self) -> int:
        return self.table.seq - len(self.events) + 1

    @property
    def entries(self) -> list[Entry]:
        return [
            Entry(self.at, None if n else self.command, event.model_dump_json())
            for n, event in enumerate(self.events)
        ]


def to_writes(table: Table, outcome: Outcome, at: float, command: str | None = None) -> list[Write]:
    """Apply an outcome, which checks it against the rules. The table's own write comes first."""
    events = [item for item in outcome if not isinstance(item, Opening)]
    writes = [Write(table.after_all(events, at), events, at, command)]
    for item in outcome:
        if isinstance(item, Opening):
            writes += to_writes(Table(item.id), item.events, at)
    return writes


def replay(table: Table, entries: Iterable[Entry]) -> Table:
    try:
        for entry in entries:
            table = table.after(e.EVENT.validate_json(entry.body), entry.at)
    except Exception:
        log.error("table %s... is damaged at event %d", table.id[:6], table.seq + 1)
        raise TableError("damaged") from None
    return table


def without_name(body: str, players: Collection[str]) -> str:
    """The one change that a log ever suffers, for players who ask to be forgotten."""
    try:
        event = e.EVENT.validate_json(body)
    except ValueError:  # a damaged row
        return body
    if (
        isinstance(event, e.Seated | e.Claimed | e.Renamed | e.Transferred)
        and event.player in players
    ):
        return event.model_copy(update={"name": ""}).model_dump_json()
    return body
