"""The play clock, jobs that are claimed, lasting tables, locks, links, grades and notices."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def _number(name: str, default: int) -> sa.Column[int]:
    return sa.Column(name, sa.Integer, nullable=False, server_default=str(default))


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def upgrade() -> None:
    for table, column in (
        ("events", sa.Column("clock", sa.Double)),
        ("tables", sa.Column("first", sa.String(32), index=True)),
        ("tables", _number("number", 0)),
        ("tables", _flag("among_friends")),
        ("tables", sa.Column("to_play", sa.String(64), index=True)),
        ("reviews", sa.Column("lock", sa.JSON(none_as_null=True))),
        ("reviews", sa.Column("faces", sa.JSON(none_as_null=True))),
        ("attempts", _flag("imported")),
        ("attempts", _number("edition", 1)),
        *(("results", _number(feat, 0)) for feat in ("all_honours", "all_tricks", "out_first")),
        ("players", _flag("owner")),
        ("members", _number("moves", 0)),
        ("members", sa.Column("pass_key", sa.String(64), index=True)),
        ("jobs", sa.Column("due", sa.Double, server_default="0")),
        ("jobs", _number("failures", 0)),
    ):
        op.add_column(table, column)
    with op.batch_alter_table("jobs") as jobs:
        jobs.alter_column("subject", type_=sa.String(64), existing_nullable=False)
    op.create_index("ix_jobs_due", "jobs", ["kind", "due"])
    op.drop_table("sealed_deals")
    op.drop_index("ix_challenge_deals_fingerprint")
    op.drop_column("challenge_deals", "fingerprint")
    op.drop_index("ix_attempts_standings")
    ranked = ["challenge", "edition", "finished", "counts", "repeated"]
    op.create_index("ix_attempts_standings", "attempts", [*ranked, sa.text("margin DESC"), "begun"])
    op.create_table(
        "clock",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("play", sa.Double, nullable=False),
    )
    op.create_table(
        "margins",
        sa.Column("challenge", sa.String(32), primary_key=True),
        sa.Column("edition", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("margin", sa.Double, primary_key=True),
        sa.Column("people", sa.Integer, nullable=False),
    )
    texts = "p256dh", "auth", "language", "site", "told"
    op.create_table(
        "subscriptions",
        sa.Column("endpoint", sa.Text, primary_key=True),
        sa.Column("token", sa.String(64), nullable=False, index=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("key", sa.Text, nullable=False),
    )
    # Grades now have each level's loss too. They are worked out again from the logs.
    op.drop_index("ix_results_graded")
    op.drop_column("results", "graded")
    op.drop_column("results", "grades")
    op.create_table(
        "grades",
        sa.Column("player", sa.String(64), primary_key=True),
        sa.Column("table_id", sa.String(32), primary_key=True, index=True),
        sa.Column("due", sa.Integer, nullable=False),
        _number("graded", 0),
        sa.Column("deals", sa.Text),
    )
    # The play clock goes on from the last event, so the upgrade itself costs nobody any time.
    op.execute("INSERT INTO clock SELECT 1, at FROM events ORDER BY at DESC LIMIT 1")
    op.execute("UPDATE attempts SET imported = TRUE, edition = 0 WHERE challenge IS NULL")
    counted = "counts AND NOT repeated AND challenge IS NOT NULL"
    op.execute(
        "INSERT INTO margins SELECT challenge, 1, number, lines.margin, count(*)"
        f" FROM attempts JOIN lines USING (table_id) WHERE {counted}"
        " GROUP BY challenge, number, lines.margin"
    )
    op.execute(
        "INSERT INTO margins SELECT challenge, 1, -1, margin, count(*)"
        f" FROM attempts WHERE finished AND {counted} GROUP BY challenge, margin"
    )
    op.execute(
        "INSERT INTO jobs (kind, subject) SELECT DISTINCT 'copies', coalesce(main, player)"
        " FROM seats LEFT JOIN players ON players.id = player WHERE member"
        " GROUP BY coalesce(main, player), substr(table_id, 1, 8)"
        " HAVING count(DISTINCT table_id) > 1"
    )
