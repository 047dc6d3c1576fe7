"""The database's tables, and how a database is opened and brought up to date."""

from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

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


def connect(url: str) -> sa.Engine:
    # Parameters are hidden from error messages because they hold the hands.
    engine = sa.create_engine(url, hide_parameters=True)
    if engine.dialect.name == "sqlite":
        sa.event.listen(engine, "connect", _tune_sqlite)
    migrate(engine)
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
        if not known.issuperset(MigrationContext.configure(connection).get_current_heads()):
            raise TableError("newer_database")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
