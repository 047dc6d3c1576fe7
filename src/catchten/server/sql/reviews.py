"""The queries about reviews."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from catchten.app.study.store import Review
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import metadata
from catchten.tables.events import Lock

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
    sa.Column("lock", sa.JSON(none_as_null=True)),
    sa.Column("faces", sa.JSON(none_as_null=True)),
)
review_seats = sa.Table(
    "review_seats",
    metadata,
    sa.Column("review_id", sa.String(32), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("player", sa.String(64), nullable=False, index=True),
)
_REVIEWS = sa.select(*(reviews.c[name] for name in Review._fields))


class ReviewQueries(Queries):
    def keep_review(self, review: Review, seats: Sequence[tuple[str, int]] = ()) -> None:
        row = review._asdict() | {"lock": review.lock and review.lock.model_dump()}
        insert = self.upsert(reviews).values(at=self.now(), **row)
        changes = {"file": review.file, "seat": sa.func.coalesce(review.seat, reviews.c.seat)}
        changes |= {
            key: insert.excluded[key] for key in ("played_out", "lock", "faces") if row[key]
        }
        named = self.upsert(review_seats).values(review_id=review.id).on_conflict_do_nothing()
        with self.transaction() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=changes))
            for player, seat in seats:
                connection.execute(named, {"player": player, "seat": seat})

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

    def review_seats(self, players: Collection[str]) -> list[tuple[str, int]]:
        query = sa.select(review_seats.c.review_id, review_seats.c.seat)
        with self.transaction() as connection:
            rows = connection.execute(query.where(review_seats.c.player.in_(players)))
            return [(review_id, seat) for review_id, seat in rows]

    def delete_reviews(self, owners: Collection[str]) -> None:
        """Delete the owners' reviews, and the note of where they sat in other people's."""
        with self.transaction() as connection:
            connection.execute(review_seats.delete().where(review_seats.c.player.in_(owners)))
            _delete(connection, reviews.c.owner.in_(owners))

    def delete_reviews_older(self, than: float) -> None:
        with self.transaction() as connection:
            _delete(connection, reviews.c.at < than)


class ReviewCalls:
    keep_review = threaded(ReviewQueries.keep_review)
    review = threaded(ReviewQueries.review)
    review_ids = threaded(ReviewQueries.review_ids)
    reviews_with = threaded(ReviewQueries.reviews_with)
    review_seats = threaded(ReviewQueries.review_seats)
    delete_reviews = threaded(ReviewQueries.delete_reviews)
    delete_reviews_older = threaded(ReviewQueries.delete_reviews_older)


def _review_in(row: Sequence[Any]) -> Review:
    *first, lock, faces = row
    return Review._make([*first, lock and Lock(**lock), faces])


def _delete(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    ids = sa.select(reviews.c.id).where(which)
    connection.execute(review_seats.delete().where(review_seats.c.review_id.in_(ids)))
    connection.execute(reviews.delete().where(which))
