"""The database's tables, and how a database is opened and brought up to date."""

import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from catchten.extras import needs_extra
from catchten.tables.table import TableError

metadata = sa.MetaData()

# The log is the truth. `tables` and `seats` are indexes into it, kept in the same transaction.
events = sa.Table(
    "events",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("command", sa.String(64)),
    sa.Column("body", sa.Text, nullable=False),
    sa.UniqueConstraint("table_id", "command", name="one_command"),
    sqlite_with_rowid=False,
)
tables = sa.Table(
    "tables",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("code", sa.String(8), nullable=False, index=True),
    sa.Column("phase", sa.String(16), nullable=False),
    sa.Column("updated", sa.Double, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Index("ix_tables_phase_updated", "phase", "updated"),
)
seats = sa.Table(
    "seats",
    metadata,
    sa.Column("player", sa.String(64), primary_key=True),
    sa.Column("table_id", sa.String(32), primary_key=True, index=True),
)
reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False, index=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("file", sa.Text, nullable=False),
)
# For several servers on one database: which are alive, and who has a table open on each.
nodes = sa.Table(
    "nodes",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("seen", sa.Double, nullable=False),
)
presence = sa.Table(
    "presence",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("node", sa.String(32), primary_key=True),
    sa.Column("players", sa.Text, nullable=False),
)

_MIGRATION_LOCK = 41_10  # any number, so long as every node uses it


def parse_url(address: str) -> sa.URL:
    try:
        return sa.make_url(address)
    except (ValueError, sa.exc.ArgumentError):
        raise TableError("bad_database") from None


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
        raise TableError("bad_database")
    # Parameters are hidden from error messages because they hold the hands.
    engine = sa.create_engine(url, hide_parameters=True, connect_args=options, pool_timeout=3)
    if engine.dialect.name == "sqlite":
        sa.event.listen(engine, "connect", _tune_sqlite)
    for patience in range(20, -1, -1):
        try:
            migrate(engine)
            break
        except sa.exc.OperationalError as error:
            if not patience or "database is locked" not in str(error):  # by a node that is starting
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
            raise TableError("newer_database")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
