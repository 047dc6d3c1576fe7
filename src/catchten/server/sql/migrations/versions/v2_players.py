"""Stored players with their tokens, settings and puzzles; results; and what reviews are of."""

import hashlib
import tomllib
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column(
        "seats", sa.Column("member", sa.Boolean, nullable=False, server_default=sa.true())
    )
    op.add_column("reviews", sa.Column("seat", sa.Integer))
    op.add_column("reviews", sa.Column("deal", sa.String(64), index=True))
    op.create_table(
        "review_seats",
        sa.Column("review_id", sa.String(32), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, index=True),
    )
    op.create_table(
        "results",
        sa.Column("player", sa.String(64), primary_key=True),
        sa.Column("table_id", sa.String(32), primary_key=True, index=True),
        sa.Column("against", sa.String(16), nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("counted", sa.Boolean, nullable=False),
        sa.Column("won", sa.Boolean, nullable=False),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("caught", "saved", "lost")),
        sa.Column("graded", sa.Boolean, nullable=False, server_default=sa.false(), index=True),
        sa.Column("grades", sa.Text),
    )
    op.create_table(
        "players",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("main", sa.String(64), nullable=False, index=True),
        sa.Column("link_number", sa.Integer, nullable=False),
    )
    op.create_table(
        "tokens",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("player", sa.String(64), index=True),
        sa.Column("is_link", sa.Boolean, nullable=False),
        sa.Column("revoked_at", sa.Double, index=True),
    )
    op.create_table(
        "settings",
        sa.Column("player", sa.String(64), primary_key=True),
        sa.Column("name", sa.String(32), primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "puzzles",
        sa.Column("player", sa.String(64), primary_key=True),
        sa.Column("puzzle", sa.String(32), primary_key=True),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    # A player was the hash of a token, and that token was their private link as well.
    op.execute(
        "INSERT INTO players SELECT id, id, 0"
        " FROM (SELECT player AS id FROM seats UNION SELECT owner FROM reviews) AS known"
    )
    op.execute("INSERT INTO tokens SELECT id, id, TRUE, NULL FROM players")
    _identify_reviews(op.get_bind())


def _identify_reviews(connection: sa.Connection) -> None:
    read = sa.text("SELECT file FROM reviews WHERE id = :id")
    write = sa.text("UPDATE reviews SET deal = :deal WHERE id = :id")
    for review_id in connection.scalars(sa.text("SELECT id FROM reviews")).all():
        with suppress(ValueError, KeyError, StopIteration):  # a damaged one
            deals = tomllib.loads(connection.scalar(read, {"id": review_id}))["deals"]
            cards = " ".join(next(deal["tricks"] for deal in deals if "tricks" in deal))
            deal = hashlib.sha256(cards.encode()).hexdigest()
            connection.execute(write, {"id": review_id, "deal": deal})
