"""Challenges and the attempts at them; the cards of a review that were played out."""

import sqlalchemy as sa
from alembic import op

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("reviews", sa.Column("played_out", sa.JSON(none_as_null=True)))
    op.create_table(
        "challenges",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.Double, nullable=False, index=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "challenge_deals",
        sa.Column("challenge", sa.String(32), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("fingerprint", sa.String(32), nullable=False, index=True),
        sa.Column("benchmark", sa.Text),
    )
    flags = ("finished", "counts", "aided", "repeated")
    op.create_table(
        "attempts",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False),
        sa.Column("challenge", sa.String(32)),
        sa.Column("day", sa.String(10)),
        sa.Column("begun", sa.Double, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("done", sa.Integer, nullable=False),
        sa.Column("margin", sa.Double, nullable=False),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in flags),
        sa.Index("ix_attempts_player", "player", "challenge"),
        sa.Index("ix_attempts_standings", "challenge", "finished", "counts", "repeated", "margin"),
    )
    op.create_table(
        "lines",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("margin", sa.Double, nullable=False),
        sa.Column("cards", sa.Text, nullable=False),
    )
    # Grades were lists, and now have keys. They are worked out again from the logs.
    op.execute("UPDATE results SET graded = FALSE, grades = NULL")
    # Newcomers now start against `casual`. Those who have played keep the bots that they had.
    op.execute(
        """INSERT INTO settings SELECT DISTINCT main, 'setup', '{"level": "expert"}' FROM players"""
        " WHERE id IN (SELECT player FROM seats)"
        " AND main NOT IN (SELECT player FROM settings WHERE name = 'setup')"
    )
