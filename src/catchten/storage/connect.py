"""Open a database, and bring it up to date."""

import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from catchten.extras import needs_extra
from catchten.rules import CatchTenError

_MIGRATION_LOCK = 41_10  # any number, so long as every node uses it


def parse_url(address: str) -> sa.URL:
    try:
        return sa.make_url(address)
    except (ValueError, sa.exc.ArgumentError):
        raise CatchTenError("bad_database") from None


def connect(address: str) -> sa.Engine:
    """A database that is away is given up on in seconds, so that players hear of it."""
    url = parse_url(address)
    options: dict[str, Any]
    if url.get_backend_name() in ("postgres", "postgresql"):
        with needs_extra("postgres"):
            import psycopg  # noqa: F401
        url = url.set(drivername="postgresql+psycopg")
        limits = "-c lock_timeout=1500 -c statement_timeout=10000"
        limits += " -c idle_in_transaction_session_timeout=10000"  # frees a dead node's locks
        options = {"connect_timeout": 3, "tcp_user_timeout": 5000}
        options["options"] = f"{limits} {url.query.get('options', '')}"
    elif url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        options = {"timeout": 1.5}
    else:
        raise CatchTenError("bad_database")
    # Parameters are hidden from error messages because they hold the hands.
    engine = sa.create_engine(url, hide_parameters=True, connect_args=options, pool_timeout=3)
    if engine.dialect.name == "sqlite":
        sa.event.listen(engine, "connect", _tune_sqlite)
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
    return engine


def _tune_sqlite(connection: Any, _: object) -> None:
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
        if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
            raise CatchTenError("newer_database")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
