"""What is stored for study."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from catchten.tables.events import Lock


class Review(NamedTuple):
    """`seat` is the owner's. `deal` identifies its first played deal, and so its game.

    `played_out` is that of its table, and `lock` follows from where the table came from.
    """

    id: str
    owner: str
    file: str
    seat: int | None
    deal: str
    played_out: Sequence[Sequence[int]] | None = None
    lock: Lock | None = None


class ReviewStore(Protocol):
    async def keep_review(self, review: Review, /) -> None:
        """Replaces one of that id, whose `seat`, `played_out` and `lock` stay if this has none."""

    async def review(self, review_id: str, /) -> Review | None: ...

    async def review_ids(self, owners: Collection[str], /) -> list[str]: ...

    async def reviews_with(self, deal: str, /) -> list[Review]: ...

    async def keep_review_seats(self, review_id: str, seats: Sequence[tuple[str, int]], /) -> None:
        """Which players are named in it, and at which seats."""

    async def review_seats(self, players: Collection[str], /) -> list[tuple[str, int]]: ...

    async def delete_reviews(self, owners: Collection[str], /) -> None: ...

    async def delete_reviews_older(self, than: float, /) -> None: ...


class Grades(NamedTuple):
    """A finished game. Once it is `graded`, it has `deals` as JSON, unless it was damaged."""

    at: float
    graded: bool
    deals: str | None


class GradeStore(Protocol):
    async def ungraded(self, table_id: str, /) -> list[str]:
        """The players whose results at a table have yet to be graded."""

    async def keep_grades(self, player: str, table_id: str, deals: str | None, /) -> None: ...

    async def grades(self, players: Collection[str], most: int, /) -> list[Grades]:
        """Newest first."""
