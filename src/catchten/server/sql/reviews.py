"""The queries of `ReviewStore`."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from catchten.app.study.store import Review
from catchten.server.sql.queries import Queries
from catchten.server.sql.schema import review_seats, reviews
from catchten.tables.events import Lock

_REVIEWS = sa.select(*(reviews.c[name] for name in Review._fields))


class ReviewQueries(Queries):
    def keep_review(self, review: Review) -> None:
        row = review._asdict() | {"lock": review.lock and review.lock.model_dump()}
        insert = self.upsert(reviews).values(at=self.now(), **row)
        changes = {"file": review.file, "seat": sa.func.coalesce(review.seat, reviews.c.seat)}
        changes |= {key: insert.excluded[key] for key in ("played_out", "lock") if row[key]}
        with self.transaction() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=changes))

    def review(self, review_id: str) -> Review | None:
        with self.transaction() as connection:
            row = connection.execute(_REVIEWS.where(reviews.c.id == review_id)).first()
        return _review_in(row) if row else None

    def review_ids(self, owners: Collection[str]) -> list[str]:
        query = sa.select(reviews.c.id).where(reviews.c.owner.in_(owners))
        with self.transaction() as connection:
            return list(connection.scalars(query))

    def reviews_with(self, deal: str) -> list[Review]:
        with self.transaction() as connection:
            rows = connection.execute(_REVIEWS.where(reviews.c.deal == deal))
            return list(map(_review_in, rows))

    def keep_review_seats(self, review_id: str, seats: Sequence[tuple[str, int]]) -> None:
        insert = self.upsert(review_seats).values(review_id=review_id).on_conflict_do_nothing()
        with self.transaction() as connection:
            for player, seat in seats:
                connection.execute(insert, {"player": player, "seat": seat})

    def review_seats(self, players: Collection[str]) -> list[tuple[str, int]]:
        query = sa.select(review_seats.c.review_id, review_seats.c.seat)
        with self.transaction() as connection:
            rows = connection.execute(query.where(review_seats.c.player.in_(players)))
            return [(review_id, seat) for review_id, seat in rows]

    def delete_reviews(self, owners: Collection[str]) -> None:
        """And the note of where the owners sat in other people's."""
        with self.transaction() as connection:
            connection.execute(review_seats.delete().where(review_seats.c.player.in_(owners)))
            _delete(connection, reviews.c.owner.in_(owners))

    def delete_reviews_older(self, than: float) -> None:
        with self.transaction() as connection:
            _delete(connection, reviews.c.at < than)


def _review_in(row: Sequence[Any]) -> Review:
    return Review._make([*row[:-1], row[-1] and Lock(**row[-1])])


def _delete(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    ids = sa.select(reviews.c.id).where(which)
    connection.execute(review_seats.delete().where(review_seats.c.review_id.in_(ids)))
    connection.execute(reviews.delete().where(which))
