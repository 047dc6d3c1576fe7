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
    sa.Column("clock", sa.Double),  # the play clock's time; if null, it was the same as `at`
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
    # For a rematch: the id of its table's first game, and how many games have come before it.
    sa.Column("first", sa.String(32), index=True),
    sa.Column("number", sa.Integer, nullable=False, server_default="0"),
    sa.Column("among_friends", sa.Boolean, nullable=False, server_default=sa.false()),
    # At a slow table: the player whose card it waits for, or MOVING.
    sa.Column("to_play", sa.String(64), index=True),
    sa.Index("ix_tables_phase_updated", "phase", "updated"),
)

MOVING = "nobody"  # it has a card to play or a deal to begin by itself

# One row, with the time on the play clock.
clock = sa.Table(
    "clock",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("play", sa.Double, nullable=False),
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
    *(
        sa.Column(name, sa.Integer, nullable=False, server_default="0")
        for name in ("all_honours", "all_tricks", "out_first")
    ),
)
# The log is `due` to be graded up to one event, and has been `graded` up to another. `deals` has
# the player's grades as JSON.
grades = sa.Table(
    "grades",
    metadata,
    sa.Column("player", sa.String(64), primary_key=True),
    sa.Column("table_id", sa.String(32), primary_key=True, index=True),
    sa.Column("due", sa.Integer, nullable=False),
    sa.Column("graded", sa.Integer, nullable=False, server_default="0"),
    sa.Column("deals", sa.Text),
)
# For several servers on one database: which are alive, and who has a table open on each.
nodes = sa.Table(
    "nodes",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("seen", sa.Double, nullable=False),
    sa.Column("people", sa.Integer, nullable=False, server_default="0"),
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
    sa.Column("owner", sa.Boolean, nullable=False, server_default=sa.false()),  # of the computer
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
subscriptions = sa.Table(
    "subscriptions",
    metadata,
    sa.Column("endpoint", sa.Text, primary_key=True),
    sa.Column("token", sa.String(64), nullable=False, index=True),
    *(
        sa.Column(n, sa.Text, nullable=False)
        for n in ("p256dh", "auth", "language", "site", "told")
    ),
    sa.Column("at", sa.Double, nullable=False),
)
# One row, with the key that signs this server's notices.
push_key = sa.Table(
    "push_key",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("key", sa.Text, nullable=False),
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
# The club. It has one row of settings, whose keys are kept as they are, to be shown again.
club = sa.Table(
    "club",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("is_open", sa.Boolean, nullable=False),
    sa.Column("organiser_key", sa.String(64), nullable=False),
    sa.Column("invitation_key", sa.String(64), nullable=False),
)
members = sa.Table(
    "members",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("player", sa.String(64), nullable=False, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("as_seen", sa.Text, unique=True),  # the name, for comparing; null once erased
    *(sa.Column(name, sa.Boolean, nullable=False) for name in ("organiser", "barred", "linked")),
    sa.Column("mu", sa.Double, nullable=False, index=True),
    sa.Column("sigma", sa.Double, nullable=False),
    sa.Column("deals", sa.Integer, nullable=False),
    sa.Column("moves", sa.Integer, nullable=False, server_default="0"),
    sa.Column("pass_key", sa.String(64), index=True),  # the hash of the key of their latest link
)
seasons = sa.Table(
    "seasons",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("best", sa.Integer, nullable=False),
)
evenings = sa.Table(
    "evenings",
    metadata,
    sa.Column("id", sa.String(32), primary_key=True),
    sa.Column("at", sa.Double, nullable=False, index=True),
    sa.Column("season", sa.Integer, nullable=False, index=True),
    sa.Column("phase", sa.String(16), nullable=False, index=True),
    sa.Column("body", sa.Text, nullable=False),
    *(sa.Column(n, sa.Integer, nullable=False) for n in ("people", "playing", "tables_left")),
)
rounds = sa.Table(
    "rounds",
    metadata,
    sa.Column("evening", sa.String(32), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
)
# The columns from `place` on are worked out from `evening_tables`, so that a page is one query.
entries = sa.Table(
    "entries",
    metadata,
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
# These three are written with the log. An evening's results outlast their tables.
evening_tables = sa.Table(
    "evening_tables",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("evening", sa.String(32), nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("result", sa.Text, nullable=False),
    sa.Index("ix_evening_tables_round", "evening", "round", "number"),
)
# Unfinished tables that are public or rated. One that is `waiting` is in the lobby `until` then.
open_tables = sa.Table(
    "open_tables",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("opened", sa.Double, nullable=False),
    sa.Column("waiting", sa.Boolean, nullable=False),
    sa.Column("until", sa.Double, nullable=False, index=True),
    sa.Column("rated", sa.Boolean, nullable=False),
)
# Work to be done from the date `due`, or set aside if that is null. A recount and a rating delete
# their own rows in the transaction that does them, and so happen once.
jobs = sa.Table(
    "jobs",
    metadata,
    sa.Column("id", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),
    sa.Column("kind", sa.String(16), nullable=False),
    sa.Column("subject", sa.String(64), nullable=False, index=True),
    sa.Column("due", sa.Double, server_default="0"),
    sa.Column("failures", sa.Integer, nullable=False, server_default="0"),
    sa.Index("ix_jobs_due", "kind", "due"),
)
