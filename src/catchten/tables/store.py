"""The stored logs. The database is the referee of races: a sequence number can be written once."""

import logging
import secrets
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import sqlalchemy as sa

from catchten.tables import events as e
from catchten.tables.schema import connect, events, reviews, seats, tables
from catchten.tables.summary import Summary
from catchten.tables.table import Entry, Table, TableError

log = logging.getLogger(__name__)
CHANNEL = "catchten"
_LOG = (
    sa.select(events.c.seq, events.c.at, events.c.command, events.c.body)
    .where(events.c.table_id == sa.bindparam("table_id"), events.c.seq > sa.bindparam("after"))
    .order_by(events.c.seq)
)


class ConflictError(Exception):
    """Another writer has already added to the log."""


class Write(NamedTuple):
    """Events, and the table as it stands after them."""

    table: Table
    events: Sequence[e.Event]
    at: float
    command: str | None = None


class Listing(NamedTuple):
    id: str
    phase: str
    updated: float
    summary: Summary


class Store:
    """Every method blocks, and may be called from any thread."""

    def __init__(self, url: str) -> None:
        self.engine = connect(url)
        self.shared = self.engine.dialect.name == "postgresql"  # perhaps with other nodes
        self.node = secrets.token_hex(8)
        self._complained_at = 0.0

    def close(self) -> None:
        self.engine.dispose()

    def append(self, writes: Sequence[Write]) -> None:
        """Store all of the writes or none."""
        rows = [
            {
                "table_id": write.table.id,
                "seq": write.table.seq - len(write.events) + n,
                "at": write.at,
                "command": write.command if n == 1 else None,
                "body": event.model_dump_json(),
            }
            for write in writes
            for n, event in enumerate(write.events, 1)
        ]
        with self.transaction() as connection:
            connection.execute(events.insert(), rows)
            for write in writes:
                if write.table.phase != "playing" or not all(
                    isinstance(event, e.Played) for event in write.events
                ):
                    _index(connection, write)
            if self.shared:
                self.notify(connection, [(write.table.id, write.table.seq) for write in writes])

    def notify(self, connection: sa.Connection, heads: Sequence[tuple[str, int]]) -> None:
        """On commit, tell the other nodes each table's last sequence number; 0 for new company."""
        for first in range(0, len(heads), 200):  # a payload must stay under 8,000 bytes
            words = [f"{table_id}:{seq}" for table_id, seq in heads[first : first + 200]]
            connection.execute(sa.select(sa.func.pg_notify(CHANNEL, " ".join([self.node, *words]))))

    def ping(self) -> None:
        with self.transaction() as connection:
            connection.execute(sa.select(tables.c.id).limit(1))

    def log(self, table_id: str, after: int = 0) -> list[Entry]:
        with self.transaction() as connection:
            rows = connection.execute(_LOG, {"table_id": table_id, "after": after}).all()
        if rows and rows[-1].seq != after + len(rows):
            raise TableError("damaged")
        return [Entry(*row[1:]) for row in rows]

    def find(self, code: str) -> str | None:
        """The unfinished table that has this short code."""
        query = sa.select(tables.c.id).where(tables.c.code == code, tables.c.phase != "finished")
        with self.transaction() as connection:
            found: str | None = connection.scalar(query)
            return found

    def tables_of(self, players: Collection[str], *, left: bool = False) -> list[Listing]:
        """Latest first. With `left`, those too at which the players no longer have a seat."""
        own = sa.select(seats.c.table_id).where(seats.c.player.in_(players))
        query = sa.select(tables).where(tables.c.id.in_(own)).order_by(tables.c.updated.desc())
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        listings = []
        for row in rows:
            with suppress(ValueError):  # one damaged row must not hide the player's other games
                summary = Summary.model_validate_json(row.summary)
                listings.append(Listing(row.id, row.phase, row.updated, summary))
        return [one for one in listings if left or not one.summary.members.isdisjoint(players)]

    def older(self, phase: str, than: float) -> list[str]:
        """Some of the tables that have stood in a phase since before a time."""
        query = sa.select(tables.c.id).where(tables.c.phase == phase, tables.c.updated < than)
        with self.transaction() as connection:
            return list(connection.scalars(query.limit(5000)))

    def delete_reviews_older(self, than: float) -> None:
        with self.transaction() as connection:
            connection.execute(reviews.delete().where(reviews.c.at < than))

    def delete(self, table_id: str) -> None:
        with self.transaction() as connection:
            for column in (events.c.table_id, seats.c.table_id, tables.c.id):
                connection.execute(column.table.delete().where(column == table_id))

    def strike_names(self, table_id: str, players: Collection[str]) -> None:
        """The one change that a log ever suffers, for a player who asks to be forgotten."""
        with self.transaction() as connection:
            rows = sa.select(events.c.seq, events.c.body).where(events.c.table_id == table_id)
            for seq, body in connection.execute(rows).all():
                try:
                    event = e.EVENT.validate_json(body)
                except ValueError:  # a damaged row
                    continue
                if isinstance(event, e.Seated) and event.player in players:
                    nameless = event.model_copy(update={"name": ""}).model_dump_json()
                    row = events.update().where(events.c.table_id == table_id, events.c.seq == seq)
                    connection.execute(row, {"body": nameless})

    def keep_review(self, review_id: str, owner: str, text: str) -> None:
        row = {"id": review_id, "owner": owner, "at": time.time(), "file": text}
        with suppress(ConflictError), self.transaction() as connection:  # the id hashes the rest
            connection.execute(reviews.insert(), row)

    def review(self, review_id: str) -> str:
        query = sa.select(reviews.c.file).where(reviews.c.id == review_id)
        with self.transaction() as connection:
            if review_id.isalnum() and (text := connection.scalar(query)):
                return str(text)
        raise TableError("no_page")

    def reviews_of(self, players: Collection[str]) -> list[tuple[str, str]]:
        query = sa.select(reviews.c.id, reviews.c.file).where(reviews.c.owner.in_(players))
        with self.transaction() as connection:
            return [(row.id, row.file) for row in connection.execute(query)]

    def delete_reviews(self, players: Collection[str]) -> None:
        with self.transaction() as connection:
            connection.execute(reviews.delete().where(reviews.c.owner.in_(players)))

    @contextmanager
    def transaction(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except sa.exc.IntegrityError as error:
            raise ConflictError from error
        except sa.exc.SQLAlchemyError as error:
            if time.monotonic() - self._complained_at > 10:
                self._complained_at = time.monotonic()
                log.error("the database failed: %s", cause_of(error))
            raise TableError("storage") from None


def cause_of(error: Exception) -> str:
    """The driver's first line. Later ones can quote a row, and so a hand."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _index(connection: sa.Connection, write: Write) -> None:
    table, summary = write.table, Summary.of(write.table)
    row = {"phase": table.phase, "updated": write.at, "summary": summary.model_dump_json()}
    if isinstance(write.events[0], e.Opened):
        connection.execute(tables.insert(), {"id": table.id, "code": table.code, **row})
    else:
        connection.execute(tables.update().where(tables.c.id == table.id), row)
    if any(isinstance(event, e.Opened | e.Seated | e.HostPassed) for event in write.events):
        connection.execute(seats.delete().where(seats.c.table_id == table.id))
        members = [
            {"player": player, "table_id": table.id} for player in summary.members | table.guests
        ]
        connection.execute(seats.insert(), members)
