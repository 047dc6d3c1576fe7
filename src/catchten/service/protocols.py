"""What the service needs from the place that it runs in. A store that fails raises StoreError."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, Protocol, TypeVar

from catchten.rules import Card, View
from catchten.tables.log import Entry, Write
from catchten.tables.summary import Listing
from catchten.tables.timers import Timeouts

T = TypeVar("T")


class TableStore(Protocol):
    @property
    def shared(self) -> bool:
        """Whether others may write to it too."""

    async def append(self, writes: Sequence[Write], /) -> None:
        """Commit all of the writes or none. Raises ConflictError if a log has moved on."""

    async def log(self, table_id: str, after: int, /) -> list[Entry]: ...

    async def find(self, code: str, /) -> str | None:
        """The unfinished table that has this short code."""

    async def tables_of(self, players: Collection[str], /, *, left: bool = False) -> list[Listing]:
        """Latest first. With `left`, those too at which the players no longer have a seat."""

    async def older(self, phase: str, than: float, /) -> list[str]:
        """Some of the tables that have stood in a phase since before a time."""

    async def strike_names(self, table_id: str, players: Collection[str], /) -> None: ...

    async def delete(self, table_id: str, /) -> None: ...


class ReviewStore(Protocol):
    async def keep_review(self, review_id: str, owner: str, text: str, /) -> None:
        """Does nothing if the id is in use, since it is a hash of the rest."""

    async def review(self, review_id: str, /) -> str | None: ...

    async def reviews_of(self, players: Collection[str], /) -> list[tuple[str, str]]:
        """Each one's id and text."""

    async def delete_reviews(self, players: Collection[str], /) -> None: ...

    async def delete_reviews_older(self, than: float, /) -> None: ...


class Store(TableStore, ReviewStore, Protocol):
    pass


class BotPool(Protocol):
    """Does the work that would hold up the tables."""

    @property
    def compiling(self) -> bool: ...

    async def choose(self, level: str, view: View) -> Card:
        """A legal card, whatever becomes of the bot that was asked."""

    async def run(self, work: Callable[[], T]) -> T:
        """Raises LimitError if too much is waiting."""


class Services(NamedTuple):
    store: Store
    pool: BotPool
    timeouts: Timeouts
