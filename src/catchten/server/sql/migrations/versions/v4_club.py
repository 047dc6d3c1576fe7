"""The club: members, seasons, evenings, open tables and the jobs that follow from results."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("nodes", sa.Column("people", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "club",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("is_open", sa.Boolean, nullable=False),
        sa.Column("organiser_key", sa.String(64), nullable=False),
        sa.Column("invitation_key", sa.String(64), nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("player", sa.String(64), nullable=False, unique=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("as_seen", sa.Text, unique=True),
        *(
            sa.Column(name, sa.Boolean, nullable=False)
            for name in ("organiser", "barred", "linked")
        ),
        sa.Column("mu", sa.Double, nullable=False, index=True),
        sa.Column("sigma", sa.Double, nullable=False),
        sa.Column("deals", sa.Integer, nullable=False),
    )
    op.create_table(
        "seasons",
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("best", sa.Integer, nullable=False),
    )
    op.create_table(
        "evenings",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.Double, nullable=False, index=True),
        sa.Column("season", sa.Integer, nullable=False, index=True),
        sa.Column("phase", sa.String(16), nullable=False, index=True),
        sa.Column("body", sa.Text, nullable=False),
        *(sa.Column(n, sa.Integer, nullable=False) for n in ("people", "playing", "tables_left")),
    )
    op.create_table(
        "rounds",
        sa.Column("evening", sa.String(32), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "sealed_deals",
        sa.Column("fingerprint", sa.String(32), primary_key=True),
        sa.Column("evening", sa.String(32), primary_key=True),
    )
    op.create_table(
        "entries",
        sa.Column("evening", sa.String(32), primary_key=True),
        sa.Column("member", sa.String(32), primary_key=True, index=True),
        sa.Column("joined", sa.Double, nullable=False),
        sa.Column("playing", sa.Boolean, nullable=False),
        sa.Column("partner", sa.String(32)),
        sa.Column("round", sa.Integer),
        sa.Column("table_number", sa.Integer),
        sa.Column("table_id", sa.String(32)),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("rank", sa.Integer),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("league_points", sa.Double, nullable=False),
        sa.Index("ix_entries_standings", "evening", "place", "joined"),
    )
    op.create_table(
        "evening_tables",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("evening", sa.String(32), nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("result", sa.Text, nullable=False),
        sa.Index("ix_evening_tables_round", "evening", "round", "number"),
    )
    op.create_table(
        "open_tables",
        sa.Column("table_id", sa.String(32), primary_key=True),
        sa.Column("opened", sa.Double, nullable=False),
        sa.Column("waiting", sa.Boolean, nullable=False),
        sa.Column("until", sa.Double, nullable=False, index=True),
        sa.Column("rated", sa.Boolean, nullable=False),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
        sa.Column("kind", sa.String(16), nullable=False),
        sa.Column("subject", sa.String(32), nullable=False, index=True),
    )
