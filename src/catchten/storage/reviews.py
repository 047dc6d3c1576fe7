"""The queries of `ReviewStore`."""

import time
from collections.abc import Collection

import sqlalchemy as sa

from catchten.service.protocols import Review
from catchten.storage.queries import Queries
from catchten.storage.schema import reviews

_REVIEWS = sa.select(*(reviews.c[name] for name in Review._fields))


class ReviewQueries(Queries):
    def keep_review(self, review: Review) -> None:
        insert = self.upsert(reviews).values(at=time.time(), **review._asdict())
        changes = {"file": review.file, "seat": sa.func.coalesce(review.seat, reviews.c.seat)}
        with self.transaction() as connection:
            connection.execute(insert.on_conflict_do_update(index_elements=["id"], set_=changes))

    def review(self, review_id: str) -> Review | None:
        with self.transaction() as connection:
            row = connection.execute(_REVIEWS.where(reviews.c.id == review_id)).first()
        return Review(*row) if row else None

    def review_ids(self, owners: Collection[str]) -> list[str]:
        query = sa.select(reviews.c.id).where(reviews.c.owner.in_(owners))
        with self.transaction() as connection:
            return list(connection.scalars(query))

    def reviews_with(self, deal: str) -> list[Review]:
        with self.transaction() as connection:
            rows = connection.execute(_REVIEWS.where(reviews.c.deal == deal))
            return [Review(*row) for row in rows]

    def delete_reviews(self, owners: Collection[str]) -> None:
        with self.transaction() as connection:
            connection.execute(reviews.delete().where(reviews.c.owner.in_(owners)))

    def delete_reviews_older(self, than: float) -> None:
        with self.transaction() as connection:
            connection.execute(reviews.delete().where(reviews.c.at < than))
