"""Open a database, and bring it up to date."""

import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from catchten.extras import needs_extra
from catchten.rules import CatchTenError
from catchten.server.sql import upgrade

_MIGRATION_LOCK = 41_10  # any number, so long as every node uses it


def parse_url(address: str | sa.URL) -> sa.URL:
    """Parse a database's address. Any text that is not a URL is the path of a SQLite file."""
    if isinstance(address, str) and "://" not in address:
        return sa.URL.create("sqlite", database=address)
    try:
        return sa.make_url(address)
    except (ValueError, sa.exc.ArgumentError):
        raise CatchTenError("bad_database") from None


def connect(address: str | sa.URL) -> sa.Engine:
    """Make an engine that gives up on an absent database in seconds, so that players hear of it."""
    url = parse_url(address)
    options: dict[str, Any]
    if url.get_backend_name() in ("postgres", "postgresql"):
        with needs_extra("postgres"):
            import psycopg  # noqa: F401
        url = url.set(drivername="postgresql+psycopg")
        options = {"connect_timeout": 3, "tcp_user_timeout": 5000}
    elif url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        options = {"timeout": 1.5}
        if "uri" not in url.query:
            # Only a new file is opened: closing one would drop this process's locks on it.
            with suppress(OSError):  # it is there already, or SQLite will say what is wrong
                Path(os.path.realpath(str(url.database))).touch(0o600, exist_ok=False)
    else:
        raise CatchTenError("bad_database")
    # Parameters are hidden from error messages because they hold the hands.
    remote = url.get_backend_name() != "sqlite"
    engine = sa.create_engine(
        url, hide_parameters=True, connect_args=options, pool_timeout=3, pool_pre_ping=remote
    )
    sa.event.listen(engine, "connect", _tune_postgresql if remote else _tune_sqlite)
    for tries_left in range(20, -1, -1):
        try:
            migrate(engine)
            break
        except sa.exc.OperationalError as error:
            if not tries_left or "database is locked" not in str(
                error
            ):  # by a node that is starting
                raise
            time.sleep(0.2)
    if not remote:
        _keep_private(engine)
    return engine


def _keep_private(engine: sa.Engine) -> None:
    """Hide SQLite's files, which hold the hands, from other users.

    Later files get the same mode.
    """
    with engine.connect() as connection:
        path = connection.exec_driver_sql("PRAGMA database_list").all()[0].file
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):  # it is another user's, or its file system has no modes
            Path(path + suffix).chmod(0o600)


def _tune_postgresql(connection: Any, _: object) -> None:
    """Set a connection's timeouts by statements, since PgBouncer refuses start-up options."""
    connection.execute("SET lock_timeout = 1500")
    connection.execute("SET statement_timeout = 10000")
    connection.execute("SET idle_in_transaction_session_timeout = 10000")  # a dead node's locks
    connection.commit()


def _tune_sqlite(connection: Any, _: object) -> None:
    # One damaged row is then that row's fault, and not an error of the whole database.
    connection.text_factory = partial(str, encoding="utf-8", errors="replace")
    connection.execute("PRAGMA secure_delete = ON")  # builds differ in whether it is on
    connection.execute("PRAGMA fullfsync = ON")  # on macOS, fsync alone does not reach the disk
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")  # a commit survives a power cut too


def migrate(engine: sa.Engine) -> None:
    config = Config()
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql("SET LOCAL statement_timeout = 0")
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        found = MigrationContext.configure(connection).get_current_heads()
        if not known.issuperset(found):
            raise CatchTenError("newer_database")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if found == ("1",):
            upgrade.from_schema_1(connection)
        if found and int(found[0]) <= 4:
            upgrade.from_schema_4(connection)
    if found == ("1",) and engine.dialect.name == "sqlite":
        # Its free space may hold names from before `secure_delete` was set.
        with engine.connect() as connection, suppress(sa.exc.OperationalError):
            connection.exec_driver_sql("VACUUM")
