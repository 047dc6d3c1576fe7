"""The rows that are derived from the logs, so that lists and records need no replay."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import sqlalchemy as sa

from catchten.app.club.model.results import TableResult
from catchten.server.sql import bulk
from catchten.server.sql.challenges import index_attempt
from catchten.server.sql.grades import index_grades
from catchten.server.sql.jobs import add_job
from catchten.server.sql.schema import (
    MOVING,
    evening_tables,
    events,
    open_tables,
    results,
    seats,
    tables,
)
from catchten.tables import events as e
from catchten.tables import pace
from catchten.tables.log import Entry, Write, replay
from catchten.tables.summary import Summary
from catchten.tables.table import Table
from catchten.tables.versions import IDENTITY

_UNINDEXED = (
    *(e.Played, e.Said, e.Readied, e.Arrived, e.PlayingOut),
    *(e.UndoAsked, e.UndoAgreed, e.UndoRefused),
)
_NewRows = defaultdict[sa.Table, list[dict[str, object]]]
_FIRST_LISTED = 60  # seconds in the lobby, for its host to open it
_SEATING = (e.Opened, e.Seated, e.Transferred, e.HostPassed, e.Claimed, e.Hidden, e.Held, e.Barred)


def event_rows(writes: Iterable[Write]) -> list[dict[str, object]]:
    return [
        {"table_id": write.table.id, "seq": seq, **entry._asdict()}
        for write in writes
        for seq, entry in enumerate(write.entries, write.first_seq)
    ]


def insert(connection: sa.Connection, writes: Sequence[Write]) -> None:
    """Write new tables as part of a larger transaction."""
    bulk.insert(connection, events, event_rows(writes))
    update(connection, writes)


def replayed(connection: sa.Connection, table_id: str) -> Table:
    """Replay a table from its log, to work one of its rows out again. Raises TableError."""
    log = sa.select(*events.c[Entry._fields]).where(events.c.table_id == table_id)
    rows = connection.execute(log.order_by(events.c.seq))
    return replay(Table(table_id), (Entry(*row) for row in rows))


def is_touched(write: Write) -> bool:
    """Return whether a write changes any row beside its events. Most cards do not."""
    plain = all(isinstance(one, _UNINDEXED) for one in write.events)
    return write.ends_deal or write.table.is_slow or not plain


def update(connection: sa.Connection, writes: Sequence[Write]) -> None:
    """Bring the rows up to date with writes that are touched. New tables' rows go in together."""
    new: _NewRows = defaultdict(list)
    for write in writes:
        if write.first_seq > 1 or write.table.previous:  # it may need a row that is waiting
            _insert_new(connection, new)
        _update(connection, write, new)
    _insert_new(connection, new)


def _insert_new(connection: sa.Connection, new: _NewRows) -> None:
    while new:
        bulk.insert(connection, *new.popitem())


def _update(connection: sa.Connection, write: Write, new: _NewRows) -> None:
    table = write.table
    moved = write.is_move
    summary, opened = Summary.of(table), write.first_seq == 1
    row: dict[str, object] = {"phase": table.phase, "summary": summary.model_dump_json()}
    row["among_friends"] = summary.among_friends
    row["to_play"] = MOVING if pace.is_moving(table) else summary.to_play
    if write.dates_table:
        row["updated"] = write.at
    if opened:
        row |= {"id": table.id, "code": table.code, "first": None, "number": 0}
        if table.previous:
            before = sa.select(tables.c.first, tables.c.number).where(tables.c.id == table.previous)
            first, number = connection.execute(before).first() or (None, 0)
            row |= {"first": first or table.previous, "number": number + 1}
        new[tables].append(row)
    else:
        connection.execute(tables.update().where(tables.c.id == table.id), row)
    if reseated := any(isinstance(event, _SEATING) for event in write.events):
        if not opened:
            connection.execute(seats.delete().where(seats.c.table_id == table.id))
        members = () if table.hidden else summary.members
        new[seats] += [
            {"player": one, "table_id": table.id, "member": one in members}
            for one in sorted({*members, *table.guests})
        ]
    for event in () if opened else write.events:
        if isinstance(event, e.Seated) and event.player and _has_copies(connection, table.id):
            add_job(connection, "copies", event.player)  # they may have imported this very game
    began = moved or any(isinstance(one, e.Configured) for one in write.events)
    if (summary.to_play and began) or (reseated and not opened and pace.to_deal(table)):
        add_job(connection, "turn", table.id)
    if table.phase == "finished":
        _set_results(connection, table.id, summary)
    if table.policy.graded and (reseated or write.ends_deal) and table.game.scores:
        index_grades(connection, table.id, summary.graded_seats(), table.seq)
    if table.part(e.SetDeals):
        index_attempt(connection, write)
    if (evening := table.part(e.EveningRound)) and opened:
        place = {"evening": evening.evening, "round": evening.round, "number": evening.table}
        new[evening_tables].append({"table_id": table.id, **place, **_evening_result(table)})
        if evening.table == 0:
            add_job(connection, "round", evening.evening)
    elif evening and write.ends_deal:
        own = evening_tables.update().where(evening_tables.c.table_id == table.id)
        connection.execute(own, _evening_result(table))
        add_job(connection, "recount", evening.evening)
    published = any(isinstance(event, e.Published) for event in write.events)
    if not evening and (table.public or table.policy.rated or published):
        _set_open(connection, write)
    if table.policy.rated and table.phase == "finished" and moved:  # which it can be only once
        add_job(connection, "rate", table.id)


def _has_copies(connection: sa.Connection, table_id: str) -> bool:
    game = table_id[:IDENTITY]
    alike = tables.c.id.between(game.ljust(20, "0"), game.ljust(20, "f"))
    return bool(
        connection.scalar(sa.select(tables.c.id).where(alike, tables.c.id != table_id).limit(1))
    )


def _evening_result(table: Table) -> dict[str, object]:
    return {"result": TableResult.of(table).model_dump_json()}


def _set_open(connection: sa.Connection, write: Write) -> None:
    table, own = write.table, open_tables.c.table_id == write.table.id
    if table.phase == "finished" or not (table.public or table.policy.rated):
        connection.execute(open_tables.delete().where(own))
        return
    free = table.phase == "lobby" and not all(seat.player for seat in table.seats)
    row = {
        "waiting": table.public and free and bool(table.people),
        "rated": table.policy.rated and table.phase != "lobby",
    }
    if not connection.execute(open_tables.update().where(own), row).rowcount:
        times = {"opened": write.at, "until": write.at + _FIRST_LISTED}
        connection.execute(open_tables.insert(), {"table_id": table.id, **times, **row})


def _set_results(connection: sa.Connection, table_id: str, summary: Summary) -> None:
    connection.execute(results.delete().where(results.c.table_id == table_id))
    if rows := result_rows(table_id, summary):
        connection.execute(results.insert(), rows)


def result_rows(table_id: str, summary: Summary) -> list[dict[str, object]]:
    found = summary.results().items()
    return [{"player": player, "table_id": table_id, **one._asdict()} for player, one in found]
