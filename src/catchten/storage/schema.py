"""The database's tables."""

import sqlalchemy as sa

metadata = sa.MetaData()

# The log is the truth. `tables`, `seats` and `results` are indexes into it, written with it.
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
    sa.Column("member", sa.Boolean, nullable=False, server_default=sa.true()),  # still
)
results = sa.Table(
    "results",
    metadata,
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
reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("owner", sa.String(64), nullable=False, index=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("file", sa.Text, nullable=False),
    sa.Column("seat", sa.Integer),
    sa.Column("deal", sa.String(64), index=True),
    sa.Column("played_out", sa.JSON(none_as_null=True)),
)
review_seats = sa.Table(
    "review_seats",
    metadata,
    sa.Column("review_id", sa.String(32), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("player", sa.String(64), nullable=False, index=True),
)
challenges = sa.Table(
    "challenges",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("at", sa.Double, nullable=False, index=True),
    sa.Column("body", sa.Text, nullable=False),
)
challenge_deals = sa.Table(
    "challenge_deals",
    metadata,
    sa.Column("challenge", sa.String(32), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("fingerprint", sa.String(32), nullable=False, index=True),
    sa.Column("benchmark", sa.Text),
)
# These two are indexes into the log as well. An attempt is `repeated` if its player, on another
# device that was linked later, has another that counts.
attempts = sa.Table(
    "attempts",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False),
    sa.Column("challenge", sa.String(32)),
    sa.Column("day", sa.String(10)),
    sa.Column("begun", sa.Double, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("done", sa.Integer, nullable=False),
    sa.Column("margin", sa.Double, nullable=False),
    *(
        sa.Column(n, sa.Boolean, nullable=False)
        for n in ("finished", "counts", "aided", "repeated")
    ),
    sa.Index("ix_attempts_player", "player", "challenge"),
    sa.Index("ix_attempts_standings", "challenge", "finished", "counts", "repeated", "margin"),
)
lines = sa.Table(
    "lines",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("margin", sa.Double, nullable=False),
    sa.Column("cards", sa.Text, nullable=False),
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
# A player's ids: `main` is the same for all that a private link has joined.
players = sa.Table(
    "players",
    metadata,
    sa.Column("id", sa.String(64), primary_key=True),
    sa.Column("main", sa.String(64), nullable=False, index=True),
    sa.Column("link_number", sa.Integer, nullable=False, default=0),
)
# A revoked token keeps its row, with no player, or it would pass for a new player's first.
tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("hash", sa.String(64), primary_key=True),
    sa.Column("player", sa.String(64), index=True),
    sa.Column("is_link", sa.Boolean, nullable=False),
    sa.Column("revoked_at", sa.Double, index=True),
)
settings = sa.Table(
    "settings",
    metadata,
    sa.Column("player", sa.String(64), primary_key=True),
    sa.Column("name", sa.String(32), primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)
puzzles = sa.Table(
    "puzzles",
    metadata,
    sa.Column("player", sa.String(64), primary_key=True),
    sa.Column("puzzle", sa.String(32), primary_key=True),
    sa.Column("solved", sa.Boolean, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
)
