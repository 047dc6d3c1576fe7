"""The stored logs. The database settles races: a sequence number can be written once."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json

from catchten.app.games.store import Totals
from catchten.server.sql import index
from catchten.server.sql.challenges import ChallengeQueries, delete_attempt
from catchten.server.sql.connect import connect
from catchten.server.sql.evenings import EveningQueries
from catchten.server.sql.friends import FriendQueries
from catchten.server.sql.grades import GradeQueries
from catchten.server.sql.jobs import JobQueries
from catchten.server.sql.lobby import LobbyQueries
from catchten.server.sql.members import MemberQueries
from catchten.server.sql.players import PlayerQueries
from catchten.server.sql.reviews import ReviewQueries
from catchten.server.sql.schema import (
    MOVING,
    clock,
    events,
    grades,
    open_tables,
    results,
    seats,
    tables,
)
from catchten.tables.errors import TableError
from catchten.tables.log import Entry, Write, without_name
from catchten.tables.summary import Listing, Summary

CHANNEL = "catchten"
_FIELDS = ", ".join(f"json_extract(value, '$.{column.name}')" for column in events.c)
_INSERT = f"INSERT INTO events SELECT {_FIELDS} FROM json_each(?)"
_NOTIFY = f"SELECT pg_notify('{CHANNEL}', unnest(%s::text[]))"
_INSERT_AND_NOTIFY = (
    "WITH written AS (INSERT INTO events"
    f" SELECT * FROM json_populate_recordset(NULL::events, %s::json)) {_NOTIFY}"
)
_LOG = (
    sa.select(events.c.seq, events.c.at, events.c.command, events.c.body, events.c.clock)
    .where(events.c.table_id == sa.bindparam("table_id"), events.c.seq > sa.bindparam("after"))
    .order_by(events.c.seq)
)
_TO = sa.bindparam("to", type_=sa.Double)
_ADVANCE = (
    clock.update()
    .values(play=sa.case((clock.c.play < _TO, _TO), else_=clock.c.play))
    .returning(clock.c.play)
)
# `tables.updated` is not written for every live card, so such a game is dated by its log.
_LAST_EVENT = sa.select(events.c.at).where(events.c.table_id == tables.c.id)
_PLAYED_AT = sa.case(
    (
        (tables.c.phase == "playing") & tables.c.to_play.is_(None),
        _LAST_EVENT.order_by(events.c.seq.desc()).limit(1).scalar_subquery(),
    ),
    else_=tables.c.updated,
).label("played_at")
_LISTINGS = sa.select(tables.c.id, tables.c.phase, _PLAYED_AT, tables.c.summary).order_by(
    _PLAYED_AT.desc(), tables.c.id
)


class Database(
    ReviewQueries,
    PlayerQueries,
    GradeQueries,
    ChallengeQueries,
    FriendQueries,
    MemberQueries,
    EveningQueries,
    LobbyQueries,
    JobQueries,
):
    """All the queries behind `SqlStore`. Those about tables are here."""

    def __init__(self, url: str | sa.URL) -> None:
        super().__init__(connect(url))

    def close(self) -> None:
        self.engine.dispose()

    def append(self, writes: Sequence[Write]) -> None:
        """Commit writes in one statement, as the thread waits for the GIL after each one."""
        rows = to_json(index.event_rows(writes)).decode()
        indexed = list(filter(index.is_touched, writes))
        with self.transaction(autocommit=not indexed) as connection:
            if self.shared:
                notices = self._notices([(write.table.id, write.table.seq) for write in writes])
                connection.exec_driver_sql(_INSERT_AND_NOTIFY, (rows, notices))
            else:
                connection.exec_driver_sql(_INSERT, (rows,))
            index.update(connection, indexed)

    def replace(self, old: Collection[str], writes: Sequence[Write]) -> None:
        """Replace tables.

        The new go in first, so that no challenge is deleted with its last attempt.
        """
        with self.transaction() as connection:
            index.insert(connection, writes)
            for table_id in old:
                for part in (events, seats, results, grades, open_tables):
                    connection.execute(part.delete().where(part.c.table_id == table_id))
                connection.execute(tables.delete().where(tables.c.id == table_id))
                delete_attempt(connection, table_id)

    def play_clock(self) -> float:
        """Return the stored reading of the play clock. In a new database it starts as the date."""
        with self.transaction() as connection:
            connection.execute(
                self.upsert(clock).on_conflict_do_nothing(), {"id": 1, "play": self.now()}
            )
            return float(connection.scalars(sa.select(clock.c.play)).one())

    def advance_clock(self, play: float) -> float:
        with self.transaction(autocommit=True) as connection:
            return float(connection.scalars(_ADVANCE, {"to": play}).one())

    def first_and_last_game(self, table_id: str) -> tuple[str, str] | None:
        with self.transaction() as connection:
            own = connection.execute(
                sa.select(tables.c.first).where(tables.c.id == table_id)
            ).first()
            first = (own and own.first) or table_id
            later = sa.select(tables.c.id).where(tables.c.first == first)
            last = connection.scalar(later.order_by(tables.c.number.desc()).limit(1))
        return (first, last or table_id) if own or last else None

    def notify(self, connection: sa.Connection, heads: Sequence[tuple[str, int]]) -> None:
        """On commit, tell the other nodes each table's last sequence number; 0 for presence."""
        connection.exec_driver_sql(_NOTIFY, (self._notices(heads),))

    def _notices(self, heads: Sequence[tuple[str, int]]) -> list[str]:
        """Pack the tables' sequence numbers into notices, each under PostgreSQL's 8,000 bytes."""
        words = [f"{table_id}:{seq}" for table_id, seq in heads]
        return [" ".join([self.node, *words[n : n + 200]]) for n in range(0, len(words), 200)]

    def log(self, table_id: str, after: int = 0) -> list[Entry]:
        with self.transaction() as connection:
            rows = connection.execute(_LOG, {"table_id": table_id, "after": after}).all()
        if rows and rows[-1].seq != after + len(rows):
            raise TableError("damaged")
        return [Entry(*row[1:]) for row in rows]

    def find(self, code: str) -> str | None:
        query = sa.select(tables.c.id).where(tables.c.code == code, tables.c.phase != "finished")
        with self.transaction() as connection:
            found: str | None = connection.scalar(query)
            return found

    def tables_of(
        self, players: Collection[str], *, finished: bool, skip: int, most: int
    ) -> list[Listing]:
        own = sa.select(seats.c.table_id).where(seats.c.player.in_(players), seats.c.member)
        query = _LISTINGS.where(tables.c.id.in_(own)).offset(skip).limit(most)
        # As an expression, so that SQLite does not walk everyone's games by their phase.
        return self._listed(query.where((tables.c.phase == "finished").self_group() == finished))

    def table_ids(self, players: Collection[str]) -> list[str]:
        own = sa.select(seats.c.table_id).where(seats.c.player.in_(players))
        query = sa.select(tables.c.id).where(tables.c.id.in_(own)).order_by(tables.c.updated.desc())
        with self.transaction() as connection:
            return list(connection.scalars(query))

    def listings(self, table_ids: Collection[str]) -> list[Listing]:
        return self._listed(_LISTINGS.where(tables.c.id.in_(table_ids)))

    def games_at(self, table_id: str, most: int | None) -> list[Listing]:
        first, _ = self.first_and_last_game(table_id) or (table_id, "")
        query = _LISTINGS.where((tables.c.id == first) | (tables.c.first == first))
        return self._listed(query.order_by(None).order_by(tables.c.number.desc()).limit(most))

    def tables_with_friends(self, players: Collection[str], most: int) -> list[str]:
        own = sa.select(seats.c.table_id).where(seats.c.player.in_(players), seats.c.member)
        first = sa.func.coalesce(tables.c.first, tables.c.id)
        query = sa.select(first).where(tables.c.id.in_(own), tables.c.among_friends).group_by(first)
        with self.transaction() as connection:
            latest = query.order_by(sa.func.max(tables.c.updated).desc())
            return list(connection.scalars(latest.limit(most)))

    def tables_waiting_for(self, players: Collection[str]) -> list[Listing]:
        return self._listed(_LISTINGS.where(tables.c.to_play.in_(players)))[::-1]

    def moving_tables(self) -> list[str]:
        with self.transaction() as connection:
            return list(
                connection.scalars(sa.select(tables.c.id).where(tables.c.to_play == MOVING))
            )

    def _listed(self, query: sa.Select[str, str, Any, str]) -> list[Listing]:
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        return [
            Listing(table_id, phase, at or 0, summary)
            for table_id, phase, at, text in rows
            if (summary := self.parsed(Summary.model_validate_json, text, "summary", table_id))
        ]

    def totals(self, players: Collection[str]) -> list[Totals]:
        alike = results.c.against, results.c.players, results.c.counted
        summed = (
            sa.cast(results.c.won, sa.Integer),
            *results.c["caught", "saved", "lost", "all_honours", "all_tricks", "out_first"],
        )
        query = sa.select(*alike, sa.func.count(), *map(sa.func.sum, summed)).group_by(*alike)
        own: sa.ColumnElement[bool] = results.c.player.in_(players)
        if len(players) > 1:  # a game between two browsers that were linked later is nobody's win
            both = sa.select(results.c.table_id).where(own).group_by(results.c.table_id)
            own &= results.c.table_id.not_in(both.having(sa.func.count() > 1).correlate(None))
        with self.transaction() as connection:
            rows = connection.execute(query.where(own))
            return [Totals(*row) for row in rows]

    def older(self, phase: str, than: float) -> list[str]:
        query = sa.select(tables.c.id).where(tables.c.phase == phase, tables.c.updated < than)
        if phase == "lobby":  # a later game's lobby has who sits at its table, and who may not
            query = query.where(tables.c.first.is_(None))
        with self.transaction() as connection:
            return list(connection.scalars(query.limit(5000)))

    def strike_names(self, table_id: str, players: Collection[str]) -> None:
        with self.transaction() as connection:
            rows = sa.select(events.c.seq, events.c.body).where(events.c.table_id == table_id)
            for seq, body in connection.execute(rows).all():
                if (nameless := without_name(body, players)) != body:
                    row = events.update().where(events.c.table_id == table_id, events.c.seq == seq)
                    connection.execute(row, {"body": nameless})
