"""The queries of `ChallengeStore`, and the rows that an attempt's log is indexed by."""

import time
from collections import defaultdict
from collections.abc import Collection

import sqlalchemy as sa

from catchten.club.challenges import Attempt, Benchmark, Challenge, Line, attempt_at
from catchten.storage.queries import Queries
from catchten.storage.schema import attempts, challenge_deals, challenges, lines, players
from catchten.tables.log import Write

_COUNTS = (attempts.c.counts == sa.true()) & (attempts.c.repeated == sa.false())
_RANKED = _COUNTS & (attempts.c.finished == sa.true())
_ATTEMPTS = sa.select(*(_COUNTS if key == "counts" else attempts.c[key] for key in Attempt._fields))


class ChallengeQueries(Queries):
    def keep_challenge(self, challenge: Challenge) -> Challenge:
        row = {"id": challenge.id, "at": time.time(), "body": challenge.model_dump_json()}
        insert = self.upsert(challenges).values(row).on_conflict_do_nothing()
        deals = [
            {"challenge": challenge.id, "number": number, "fingerprint": dealt.fingerprint}
            for number, dealt in enumerate(challenge.deals)
        ]
        with self.transaction() as connection:
            if connection.scalar(insert.returning(challenges.c.id)):
                connection.execute(challenge_deals.insert(), deals)
                return challenge
        return self.challenges([challenge.id])[0]

    def challenges(self, ids: Collection[str]) -> list[Challenge]:
        query = sa.select(challenges.c.body).where(challenges.c.id.in_(ids))
        with self.transaction() as connection:
            return list(map(Challenge.model_validate_json, connection.scalars(query)))

    def keep_benchmark(self, challenge: str, number: int, one: Benchmark) -> None:
        deal = challenge_deals.c
        row = (deal.challenge == challenge) & (deal.number == number) & deal.benchmark.is_(None)
        with self.transaction() as connection:
            connection.execute(
                challenge_deals.update().where(row), {"benchmark": one.model_dump_json()}
            )

    def benchmarks(self, challenge: str) -> dict[int, Benchmark]:
        deal = challenge_deals.c
        query = sa.select(deal.number, deal.benchmark).where(deal.challenge == challenge)
        with self.transaction() as connection:
            rows = connection.execute(query)
            return {number: Benchmark.model_validate_json(text) for number, text in rows if text}

    def attempts_of(self, ids: Collection[str], challenge: str | None = None) -> list[Attempt]:
        query = _ATTEMPTS.where(attempts.c.player.in_(ids))
        if challenge is not None:
            query = query.where(attempts.c.challenge == challenge)
        with self.transaction() as connection:
            rows = connection.execute(query.order_by(attempts.c.repeated, attempts.c.begun))
            return [Attempt(*row) for row in rows]

    def standings(self, challenge: str, skip: int, most: int) -> list[Attempt]:
        query = _ATTEMPTS.where(attempts.c.challenge == challenge, _RANKED)
        query = query.order_by(attempts.c.margin.desc(), attempts.c.begun, attempts.c.table_id)
        with self.transaction() as connection:
            return [Attempt(*row) for row in connection.execute(query.offset(skip).limit(most))]

    def count_above(self, challenge: str, margin: float | None) -> int:
        query = sa.select(sa.func.count()).where(attempts.c.challenge == challenge, _RANKED)
        if margin is not None:
            query = query.where(attempts.c.margin > margin)
        with self.transaction() as connection:
            return connection.scalar(query) or 0

    def lines(self, table_ids: Collection[str]) -> dict[str, list[Line]]:
        query = sa.select(lines).where(lines.c.table_id.in_(table_ids)).order_by(lines.c.number)
        found = defaultdict(list)
        with self.transaction() as connection:
            for row in connection.execute(query):
                found[row.table_id].append(Line(margin=row.margin, cards=row.cards.split()))
        return dict(found)

    def margins(self, challenge: str, but: str) -> list[tuple[int, float, int]]:
        alike = lines.c.number, lines.c.margin
        query = sa.select(*alike, sa.func.count()).group_by(*alike).order_by(*alike)
        query = query.join_from(attempts, lines, attempts.c.table_id == lines.c.table_id)
        query = query.where(attempts.c.challenge == challenge, attempts.c.table_id != but, _COUNTS)
        with self.transaction() as connection:
            return [(number, margin, n) for number, margin, n in connection.execute(query)]

    def unplayed(self, ids: Collection[str], deals: Collection[str]) -> str | None:
        deal = challenge_deals.c
        done = sa.exists().where(
            attempts.c.player.in_(ids),
            attempts.c.challenge == deal.challenge,
            attempts.c.done > deal.number,
        )
        query = sa.select(deal.fingerprint, deal.challenge, done).where(deal.fingerprint.in_(deals))
        with self.transaction() as connection:
            rows = connection.execute(query).all()
        seen = {fingerprint for fingerprint, _, finished in rows if finished}
        return next((one for fingerprint, one, _ in rows if fingerprint not in seen), None)

    def delete_challenges_older(self, than: float) -> None:
        with self.transaction() as connection:
            played = sa.exists().where(attempts.c.challenge == challenges.c.id)
            _delete(connection, (challenges.c.at < than) & ~played)


def index_attempt(connection: sa.Connection, write: Write) -> None:
    attempt, played = attempt_at(write.table, write.at)
    row, own = attempt._asdict(), attempts.c.table_id == attempt.table_id
    if write.first_seq == 1:
        known = 0
        more = {"player": write.table.host, "begun": write.at, "repeated": False}
        connection.execute(attempts.insert(), row | more)
    else:
        known = connection.scalar(sa.select(attempts.c.done).where(own)) or 0
        # Whether it was in time is settled by its cards, and not by a later change of name.
        changes = row if attempt.done > known else {"name": attempt.name}
        connection.execute(attempts.update().where(own), changes)
    for number, line in enumerate(played[known:], known):
        facts = {"number": number, "margin": line.margin, "cards": " ".join(line.cards)}
        connection.execute(lines.insert(), {"table_id": attempt.table_id, **facts})


def delete_attempt(connection: sa.Connection, table_id: str) -> None:
    gone = attempts.delete().where(attempts.c.table_id == table_id)
    for challenge, day in connection.execute(
        gone.returning(attempts.c.challenge, attempts.c.day)
    ).all():
        connection.execute(lines.delete().where(lines.c.table_id == table_id))
        if challenge and not day:
            others = sa.exists().where(attempts.c.challenge == challenge)
            _delete(connection, (challenges.c.id == challenge) & ~others)


def mark_repeated(connection: sa.Connection, main: str) -> None:
    """When players become one, one attempt at each challenge counts: the furthest, or the first."""
    ids, other = sa.select(players.c.id).where(players.c.main == main), attempts.alias()
    second = sa.exists().where(
        other.c.player.in_(ids),
        other.c.challenge == attempts.c.challenge,
        sa.tuple_(-other.c.done, other.c.begun) < sa.tuple_(-attempts.c.done, attempts.c.begun),
        other.c.repeated == sa.false(),
    )
    own = attempts.c.player.in_(ids)
    connection.execute(attempts.update().where(own, second), {"repeated": True})


def _delete(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    ids = sa.select(challenges.c.id).where(which)
    connection.execute(challenge_deals.delete().where(challenge_deals.c.challenge.in_(ids)))
    connection.execute(challenges.delete().where(which))
