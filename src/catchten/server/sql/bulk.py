"""Write many rows in one step of the database.

The driver's own way takes a step for each row, and after each its thread waits for the GIL. On a
busy server, a thousand rows would then hold SQLite's one write lock for most of a second.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json

Rows = Sequence[Mapping[str, Any]]


def insert(connection: sa.Connection, table: sa.Table, rows: Rows) -> None:
    """Insert rows that all have the same columns."""
    if rows:
        source = _source(connection.dialect.name, table, tuple(rows[0]))
        connection.execute(table.insert().from_select(list(rows[0]), source), _sent(rows))


def update(connection: sa.Connection, table: sa.Table, rows: Rows) -> None:
    """Change rows that all have the same columns, among them the table's primary key."""
    if rows:
        new = _source(connection.dialect.name, table, tuple(rows[0])).subquery().c
        same = (key == new[key.name] for key in table.primary_key)
        values = {name: new[name] for name in rows[0] if not table.c[name].primary_key}
        connection.execute(table.update().where(*same).values(values), _sent(rows))


def _sent(rows: Rows) -> dict[str, str]:
    return {"rows": to_json(rows).decode()}


@cache
def _source(dialect: str, table: sa.Table, names: tuple[str, ...]) -> sa.Select[Any]:
    """Return a query that reads these columns from the JSON array in the parameter `rows`."""
    text = sa.bindparam("rows", type_=sa.Text)
    if dialect == "postgresql":
        typed = sa.literal_column(f"NULL::{table.name}", sa.Text)
        rows = sa.func.json_populate_recordset(typed, sa.cast(text, sa.JSON)).table_valued(*names)
        return sa.select(rows)
    each = sa.func.json_each(text).table_valued("value").c.value
    return sa.select(*(sa.func.json_extract(each, f"$.{name}").label(name) for name in names))
