"""What exporting, importing and erasing need of a store."""

from collections.abc import Collection
from typing import Protocol

from catchten.app.core.context import Context
from catchten.app.friends.store import FriendStore
from catchten.app.players.store import IdentityStore
from catchten.app.study.store import Review, StudyStore


class DataStore(StudyStore, FriendStore, Protocol):
    """Holds all that one player alone can have, so it is all that a device needs."""


class ServerDataStore(DataStore, IdentityStore, Protocol):
    """Adds what it takes to delete one player's things, or old ones, from among everybody's."""

    async def strike_names(self, table_id: str, players: Collection[str], /) -> None:
        """Take the players' names out of a table's log."""

    async def reviews_with(self, deal: str, /) -> list[Review]:
        """List the reviews of one game, which is known by its first `deal`."""

    async def review_seats(self, players: Collection[str], /) -> list[tuple[str, int]]:
        """List the reviews in which the players are named, each with the seat."""

    async def delete_reviews(self, owners: Collection[str], /) -> None: ...

    async def delete_player(self, player: str, /) -> list[str]:
        """Delete a player's ids and profile, leaving no trace. Returns the tokens revoked."""

    async def older(self, phase: str, than: float, /) -> list[str]:
        """List some of the tables that have stood in a phase since before a date."""

    async def delete_reviews_older(self, than: float, /) -> None: ...

    async def delete_challenges_older(self, than: float, /) -> None:
        """Delete old challenges that have no attempts."""


DataContext = Context[DataStore]
