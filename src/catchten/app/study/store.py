"""What study needs of a store: reviews, and the grades of finished deals."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Protocol

from catchten.app.core.context import Context
from catchten.app.players.store import ProfileStore
from catchten.tables.events import Lock


class Review(NamedTuple):
    """A copy of a game's finished deals. `seat` is the owner's.

    `deal` identifies its first played deal, and so its game. `played_out` and `faces` are its
    table's, and `lock` follows from where the table came from.
    """

    id: str
    owner: str
    file: str
    seat: int | None
    deal: str
    played_out: Sequence[Sequence[int]] | None = None
    lock: Lock | None = None
    faces: Sequence[str] | None = None


class Grades(NamedTuple):
    """A game, with its `deals` so far as JSON. It is `graded` once no finished deal waits."""

    at: float
    graded: bool
    deals: str | None


class StudyStore(ProfileStore, Protocol):
    async def keep_review(self, review: Review, seats: Sequence[tuple[str, int]] = (), /) -> None:
        """Store a review, and which players are named at which of its `seats`.

        It replaces one of that id, whose optional fields stay where this has none.
        """

    async def review(self, review_id: str, /) -> Review | None: ...

    async def review_ids(self, owners: Collection[str], /) -> list[str]: ...

    async def ungraded(self, table_id: str, /) -> dict[str, str | None]:
        """Return the players at a table for whom a deal waits, each with their grades so far."""

    async def keep_grades(
        self, player: str, table_id: str, deals: str | None, graded: int, /
    ) -> None:
        """Store a player's grades, made from so many events, unless it has some made from more."""

    async def grades(self, players: Collection[str], most: int, /) -> list[Grades]:
        """List the players' games that have a finished deal, newest first."""


StudyContext = Context[StudyStore]
