"""What a migration cannot do in SQL alone: the index rows of a database of schema 1."""

import json
from contextlib import suppress

import sqlalchemy as sa

from catchten.storage.index import result_rows
from catchten.storage.schema import events, results, seats, tables
from catchten.tables.errors import TableError
from catchten.tables.log import Entry, replay
from catchten.tables.summary import Summary
from catchten.tables.table import Table


def from_schema_1(connection: sa.Connection) -> None:
    """Its summaries tell all, unless the game is unfinished or a bot may have stood in."""
    stood_in = sa.select(events.c.table_id).where(events.c.body.startswith('{"type":"away"'))
    doubtful = set(connection.scalars(stood_in))
    listed = sa.select(tables.c.id, tables.c.phase, tables.c.summary).order_by(tables.c.id)
    summaries = tables.update().where(tables.c.id == sa.bindparam("table"))
    last = ""
    while rows := connection.execute(listed.where(tables.c.id > last).limit(1000)).all():
        last, found = rows[-1].id, {}
        for table_id, phase, text in rows:
            with suppress(ValueError, KeyError):  # a damaged row stays as it is
                old = json.loads(text)
                found[table_id] = Summary(
                    **old, marks=frozenset((seat, "aided") for seat in old["aided"])
                )
            if phase != "finished" or table_id in doubtful:
                with suppress(TableError):
                    found[table_id] = _replayed(connection, table_id)
        if changed := [{"table": one, "summary": s.model_dump_json()} for one, s in found.items()]:
            connection.execute(summaries, changed)
        if scored := [row for one, summary in found.items() for row in result_rows(one, summary)]:
            connection.execute(results.insert(), scored)
        sitting = sa.select(seats.c.player, seats.c.table_id).where(seats.c.table_id.in_(found))
        for player, table_id in connection.execute(sitting).all():
            if player not in found[table_id].members:
                row = seats.update().where(seats.c.player == player, seats.c.table_id == table_id)
                connection.execute(row, {"member": False})


def _replayed(connection: sa.Connection, table_id: str) -> Summary:
    log = sa.select(events.c.at, events.c.command, events.c.body).order_by(events.c.seq)
    rows = connection.execute(log.where(events.c.table_id == table_id))
    return Summary.of(replay(Table(table_id), (Entry(*row) for row in rows)))
