"""The queries of `ChallengeStore`, and the rows that an attempt's log is indexed by."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from catchten.app.challenges.model import (
    Attempt,
    Benchmark,
    Challenge,
    Line,
    MarginCount,
    attempt_at,
    margins_of,
)
from catchten.rules import CatchTenError
from catchten.server.sql.queries import Queries, upsert
from catchten.server.sql.schema import (
    attempts,
    challenge_deals,
    challenges,
    lines,
    margins,
    players,
)
from catchten.tables.log import Write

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

    def keep_benchmark(self, challenge: str, number: int, one: Benchmark) -> None:
        deal = challenge_deals.c
        row = (deal.challenge == challenge) & (deal.number == number)
        with self.transaction() as connection:
            connection.execute(
                challenge_deals.update().where(row), {"benchmark": one.model_dump_json()}
            )

    def benchmarks(self, challenge: str) -> dict[int, Benchmark]:
        deal = challenge_deals.c
        query = sa.select(deal.number, deal.benchmark).where(deal.challenge == challenge)
        with self.transaction() as connection:
            rows = connection.execute(query.where(deal.benchmark.is_not(None))).all()
        return {
            number: one
            for number, text in rows
            if (one := self.parsed(Benchmark.model_validate_json, text, "challenge", challenge))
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

    def lines(self, table_ids: Collection[str]) -> dict[str, list[Line]]:
        query = sa.select(lines).where(lines.c.table_id.in_(table_ids)).order_by(lines.c.number)
        found = defaultdict(list)
        with self.transaction() as connection:
            for row in connection.execute(query):
                found[row.table_id].append(Line(margin=row.margin, cards=row.cards.split()))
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


def index_attempt(connection: sa.Connection, write: Write) -> None:
    attempt, played = attempt_at(write.table, write.at)
    row, own = attempt._asdict(), attempts.c.table_id == attempt.table_id
    with _keeping_margins(connection, attempt.table_id):
        if write.first_seq == 1:
            known = 0
            more = {"player": write.table.host, "begun": write.at, "repeated": False}
            connection.execute(attempts.insert(), row | more)
        else:
            known = connection.scalar(sa.select(attempts.c.done).where(own)) or 0
            # Whether it was in time is settled by its cards, and not by a later change of name.
            changes = (
                row if attempt.done > known else {key: row[key] for key in ("name", "edition")}
            )
            connection.execute(attempts.update().where(own), changes)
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
    """When players become one, one attempt at each challenge counts.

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
