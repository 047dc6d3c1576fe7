"""The queries of `ChallengeStore`, and the rows that an attempt's log is indexed by."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from catchten.app.challenges.model import (
    Attempt,
    BotResults,
    Challenge,
    MarginCount,
    PlayedDeal,
    attempt_at,
    margins_of,
)
from catchten.rules import CatchTenError
from catchten.server.sql.queries import Queries, threaded, upsert
from catchten.server.sql.schema import metadata, players
from catchten.tables.log import Write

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
    sa.Column("imported", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("edition", sa.Integer, nullable=False, server_default="1"),
    sa.Index("ix_attempts_player", "player", "challenge"),
)
sa.Index(
    "ix_attempts_standings",
    *attempts.c["challenge", "edition", "finished", "counts", "repeated"],
    attempts.c.margin.desc(),
    attempts.c.begun,
)
lines = sa.Table(
    "lines",
    metadata,
    sa.Column("table_id", sa.String(32), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("margin", sa.Double, nullable=False),
    sa.Column("cards", sa.Text, nullable=False),
)
# The sums of the two above, as `MarginCount`s, so that a request costs the same however many play.
margins = sa.Table(
    "margins",
    metadata,
    sa.Column("challenge", sa.String(32), primary_key=True),
    sa.Column("edition", sa.Integer, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("margin", sa.Double, primary_key=True),
    sa.Column("people", sa.Integer, nullable=False),
)

_COUNTS = (attempts.c.counts == sa.true()) & (attempts.c.repeated == sa.false())
_RANKED = _COUNTS & (attempts.c.finished == sa.true())
_ATTEMPTS = sa.select(*(_COUNTS if key == "counts" else attempts.c[key] for key in Attempt._fields))


class ChallengeQueries(Queries):
    def keep_challenge(self, challenge: Challenge) -> Challenge:
        row = {"id": challenge.id, "at": self.now(), "body": challenge.model_dump_json()}
        insert = self.upsert(challenges).values(row).on_conflict_do_nothing()
        deals = [{"challenge": challenge.id, "number": n} for n in range(len(challenge.deals))]
        with self.transaction() as connection:
            if connection.scalar(insert.returning(challenges.c.id)):
                connection.execute(challenge_deals.insert(), deals)
                return challenge
        for first in self.challenges([challenge.id]):
            return first
        raise CatchTenError("damaged_challenge")

    def challenges(self, ids: Collection[str]) -> list[Challenge]:
        query = sa.select(challenges.c.id, challenges.c.body).where(challenges.c.id.in_(ids))
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        found = (
            self.parsed(Challenge.model_validate_json, body, "challenge", one) for one, body in rows
        )
        return list(filter(None, found))

    def deals_in(self, challenge: str) -> int:
        query = sa.select(sa.func.count()).where(challenge_deals.c.challenge == challenge)
        with self.transaction() as connection:
            return connection.scalars(query).one()

    def deals_done(self, ids: Collection[str], challenge: str) -> int | None:
        return max((one.done for one in self.attempts_of(ids, challenge)), default=None)

    def keep_bot_results(self, challenge: str, number: int, one: BotResults) -> None:
        deal = challenge_deals.c
        row = (deal.challenge == challenge) & (deal.number == number)
        with self.transaction() as connection:
            connection.execute(
                challenge_deals.update().where(row), {"benchmark": one.model_dump_json()}
            )

    def bot_results(self, challenge: str) -> dict[int, BotResults]:
        deal = challenge_deals.c
        query = sa.select(deal.number, deal.benchmark).where(deal.challenge == challenge)
        with self.transaction() as connection:
            rows = connection.execute(query.where(deal.benchmark.is_not(None))).all()
        return {
            number: one
            for number, text in rows
            if (one := self.parsed(BotResults.model_validate_json, text, "challenge", challenge))
        }

    def attempts_of(self, ids: Collection[str], challenge: str | None = None) -> list[Attempt]:
        query = _ATTEMPTS.where(attempts.c.player.in_(ids))
        if challenge is not None:
            query = query.where(attempts.c.challenge == challenge)
        with self.transaction() as connection:
            rows = connection.execute(query.order_by(attempts.c.repeated, attempts.c.begun))
            return [Attempt(*row) for row in rows]

    def standings(self, challenge: str, edition: int, skip: int, most: int) -> list[Attempt]:
        query = _ATTEMPTS.where(
            attempts.c.challenge == challenge, attempts.c.edition == edition, _RANKED
        )
        query = query.order_by(attempts.c.margin.desc(), attempts.c.begun, attempts.c.table_id)
        with self.transaction() as connection:
            return [Attempt(*row) for row in connection.execute(query.offset(skip).limit(most))]

    def lines(self, table_ids: Collection[str]) -> dict[str, list[PlayedDeal]]:
        query = sa.select(lines).where(lines.c.table_id.in_(table_ids)).order_by(lines.c.number)
        found = defaultdict(list)
        with self.transaction() as connection:
            for row in connection.execute(query):
                found[row.table_id].append(PlayedDeal(margin=row.margin, cards=row.cards.split()))
        return dict(found)

    def margins(self, challenge: str) -> list[MarginCount]:
        query = sa.select(*margins.c[MarginCount._fields]).where(margins.c.challenge == challenge)
        with self.transaction() as connection:
            return sorted(
                MarginCount(*row) for row in connection.execute(query.where(margins.c.people > 0))
            )

    def delete_challenges_older(self, than: float) -> None:
        with self.transaction() as connection:
            played = sa.exists().where(attempts.c.challenge == challenges.c.id)
            _delete(connection, (challenges.c.at < than) & ~played)


class ChallengeCalls:
    keep_challenge = threaded(ChallengeQueries.keep_challenge)
    challenges = threaded(ChallengeQueries.challenges)
    deals_in = threaded(ChallengeQueries.deals_in)
    deals_done = threaded(ChallengeQueries.deals_done)
    keep_bot_results = threaded(ChallengeQueries.keep_bot_results)
    bot_results = threaded(ChallengeQueries.bot_results)
    attempts_of = threaded(ChallengeQueries.attempts_of)
    standings = threaded(ChallengeQueries.standings)
    lines = threaded(ChallengeQueries.lines)
    margins = threaded(ChallengeQueries.margins)
    delete_challenges_older = threaded(ChallengeQueries.delete_challenges_older)


def index_attempt(connection: sa.Connection, write: Write) -> None:
    own = attempts.c.table_id == write.table.id
    with _keeping_margins(connection, write.table.id):
        row = connection.execute(sa.select(*attempts.c[Attempt._fields]).where(own)).first()
        attempt, played = attempt_at(write, Attempt(*row) if row else None)
        if row:
            connection.execute(attempts.update().where(own), attempt._asdict())
        else:
            more = {"player": write.table.host, "begun": write.at, "repeated": False}
            connection.execute(attempts.insert(), attempt._asdict() | more)
        known = row.done if row else 0
        for number, line in enumerate(played[known:], known):
            facts = {"number": number, "margin": line.margin, "cards": " ".join(line.cards)}
            connection.execute(lines.insert(), {"table_id": attempt.table_id, **facts})


@contextmanager
def _keeping_margins(connection: sa.Connection, table_id: str) -> Iterator[None]:
    """Bring `margins` in step with whatever is done inside to an attempt's rows."""

    def counted() -> Counter[tuple[str, int, int, float]]:
        own = _ATTEMPTS.where(attempts.c.table_id == table_id).with_for_update()
        if not (row := connection.execute(own).first()) or not row.challenge:
            return Counter()
        made = (
            sa.select(lines.c.margin).where(lines.c.table_id == table_id).order_by(lines.c.number)
        )
        keys = margins_of(Attempt(*row), connection.scalars(made).all())
        return Counter((row.challenge, *key) for key in keys)

    before = counted()
    yield
    (changes := counted()).subtract(before)
    insert = upsert(connection.dialect, margins)
    keys = [column.name for column in margins.primary_key]
    add = insert.on_conflict_do_update(
        index_elements=keys, set_={"people": margins.c.people + insert.excluded.people}
    )
    for key, people in sorted(changes.items()):
        if people:
            connection.execute(add, dict(zip(keys, key, strict=True), people=people))


def delete_attempt(connection: sa.Connection, table_id: str) -> None:
    gone = attempts.delete().where(attempts.c.table_id == table_id)
    with _keeping_margins(connection, table_id):
        deleted = connection.execute(gone.returning(attempts.c.challenge, attempts.c.day)).all()
    for challenge, day in deleted:
        connection.execute(lines.delete().where(lines.c.table_id == table_id))
        if challenge and not day:
            others = sa.exists().where(attempts.c.challenge == challenge)
            _delete(connection, (challenges.c.id == challenge) & ~others)


def mark_repeated(connection: sa.Connection, main: str) -> None:
    """Leave one attempt at each challenge counting, when players become one.

    It is one that was played here, and of those the furthest, or else the first.
    """
    ids = sa.select(players.c.id).where(players.c.main == main)
    query = sa.select(attempts.c.challenge, attempts.c.table_id).where(attempts.c.player.in_(ids))
    query = query.where(attempts.c.challenge.is_not(None), ~attempts.c.repeated)
    order = attempts.c.imported, attempts.c.done.desc(), attempts.c.begun
    first: dict[str, str] = {}
    for challenge, table_id in connection.execute(query.order_by(*order)).all():
        if first.setdefault(challenge, table_id) != table_id:
            with _keeping_margins(connection, table_id):
                connection.execute(
                    attempts.update().where(attempts.c.table_id == table_id), {"repeated": True}
                )


def _delete(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    ids = sa.select(challenges.c.id).where(which)
    for table in (challenge_deals, margins):
        connection.execute(table.delete().where(table.c.challenge.in_(ids)))
    connection.execute(challenges.delete().where(which))
