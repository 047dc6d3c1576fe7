"""What every set of queries has: a database, and transactions on it."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from catchten.app.core.errors import ConflictError, StoreError

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

# SQLite's primary result codes and PostgreSQL's classes of error that waiting does not mend.
_SQLITE_FAULTS = (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_TOOBIG, sqlite3.SQLITE_MISMATCH)
_POSTGRESQL_FAULTS = ("09", "21", "22", "27", "42", "54", "P0", "XX")


class StatementError(Exception):
    """The database works, but refused one statement. Only what needed it has failed."""


def _is_about_statement(error: sa.exc.SQLAlchemyError) -> bool:
    cause = getattr(error, "orig", None)
    if isinstance(cause, sqlite3.Error):
        return getattr(cause, "sqlite_errorcode", 0) & 0xFF in _SQLITE_FAULTS
    return (getattr(cause, "sqlstate", None) or "").startswith(_POSTGRESQL_FAULTS)


class Queries:
    """The base of the SQL stores. Every method blocks, and may be called from any thread."""

    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.now: Callable[[], float] = time.time
        # Called with the kind of row, the error and the row's id.
        self.on_damage: Callable[[str, Exception, str], None] = lambda *_: None
        self._autocommitting = engine.execution_options(isolation_level="AUTOCOMMIT")
        self.shared = engine.dialect.name == "postgresql"  # perhaps with other nodes
        self.node = secrets.token_hex(8)
        self._complained_at = -float("inf")

    def upsert(self, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
        return upsert(self.engine.dialect, table)

    @contextmanager
    def transaction(self, *, autocommit: bool = False) -> Iterator[sa.Connection]:
        """Open a transaction. A single statement can `autocommit`, which saves two round trips."""
        try:
            with (self._autocommitting if autocommit else self.engine).begin() as connection:
                yield connection
        except sa.exc.IntegrityError as error:
            raise ConflictError from error
        except sa.exc.SQLAlchemyError as error:
            self.complain("the database failed", error)
            if _is_about_statement(error):
                raise StatementError from None
            raise StoreError("storage") from None

    def parsed(self, read: Callable[[str], T], text: str, kind: str, row: str) -> T | None:
        """Parse a row.

        A damaged one is reported and gives None, so the others can still be used.
        """
        try:
            return read(text)
        except (ValueError, TypeError) as error:
            self.on_damage(kind, error, row)
            return None

    def complain(self, what: str, error: Exception) -> None:
        if time.monotonic() - self._complained_at > 10:
            self._complained_at = time.monotonic()
            log.error("%s: %s", what, cause_of(error))


def threaded(
    query: Callable[Concatenate[Any, P], T],
) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]:
    """Make a query into a method of `SqlStore`, which runs it in a thread."""

    async def method(store: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(query, store.database, *args, **kwargs)

    return method


def cause_of(error: Exception) -> str:
    """Return the driver's first line. Later ones can quote a row, and so a hand."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def upsert(dialect: sa.Dialect, table: sa.Table) -> postgresql.Insert | sqlite.Insert:
    """Make an insert that can say what to do on a conflict."""
    return postgresql.insert(table) if dialect.name == "postgresql" else sqlite.insert(table)
