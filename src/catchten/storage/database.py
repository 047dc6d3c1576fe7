"""The stored logs. The database settles races: a sequence number can be written once."""

import logging
import secrets
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress

import sqlalchemy as sa

from catchten.service.errors import ConflictError, StoreError
from catchten.storage.connect import connect
from catchten.storage.schema import events, reviews, seats, tables
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.log import Entry, Write, without_name
from catchten.tables.summary import Listing, Summary

log = logging.getLogger(__name__)
CHANNEL = "catchten"
_LOG = (
    sa.select(events.c.seq, events.c.at, events.c.command, events.c.body)
    .where(events.c.table_id == sa.bindparam("table_id"), events.c.seq > sa.bindparam("after"))
    .order_by(events.c.seq)
)


class Database:
    """The queries behind `SqlStore`. Every method blocks, and may be called from any thread."""

    def __init__(self, url: str) -> None:
        self.engine = connect(url)
        self.shared = self.engine.dialect.name == "postgresql"  # perhaps with other nodes
        self.node = secrets.token_hex(8)
        self._complained_at = 0.0

    def close(self) -> None:
        self.engine.dispose()

    def append(self, writes: Sequence[Write]) -> None:
        rows = [
            {"table_id": write.table.id, "seq": seq, "at": at, "command": command, "body": body}
            for write in writes
            for seq, (at, command, body) in enumerate(write.entries, write.first_seq)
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
        """On commit, tell the other nodes each table's last sequence number; 0 for presence."""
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
        query = sa.select(tables.c.id).where(tables.c.code == code, tables.c.phase != "finished")
        with self.transaction() as connection:
            found: str | None = connection.scalar(query)
            return found

    def tables_of(self, players: Collection[str], *, left: bool = False) -> list[Listing]:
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
        with self.transaction() as connection:
            rows = sa.select(events.c.seq, events.c.body).where(events.c.table_id == table_id)
            for seq, body in connection.execute(rows).all():
                if (nameless := without_name(body, players)) != body:
                    row = events.update().where(events.c.table_id == table_id, events.c.seq == seq)
                    connection.execute(row, {"body": nameless})

    def keep_review(self, review_id: str, owner: str, text: str) -> None:
        row = {"id": review_id, "owner": owner, "at": time.time(), "file": text}
        with suppress(ConflictError), self.transaction() as connection:
            connection.execute(reviews.insert(), row)

    def review(self, review_id: str) -> str | None:
        query = sa.select(reviews.c.file).where(reviews.c.id == review_id)
        with self.transaction() as connection:
            file: str | None = connection.scalar(query)
            return file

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
            raise StoreError("storage") from None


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
