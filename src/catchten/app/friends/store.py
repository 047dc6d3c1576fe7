"""What playing with friends needs of a store."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from catchten.app.challenges.store import ChallengeStore
from catchten.app.core.context import Context
from catchten.app.players.store import ProfileStore
from catchten.tables.summary import Listing


class Subscription(NamedTuple):
    """A browser that wants to be told. `token` is the hash of its cookie's.

    `site` is the address that it asked at, and `told` names the last notice that it was sent.
    """

    endpoint: str
    p256dh: str
    auth: str
    token: str
    language: str
    site: str
    told: str = ""


class FriendStore(ChallengeStore, ProfileStore, Protocol):
    async def ids_of(self, player: str, /) -> list[str]:
        """List all the ids of a player, this one first."""

    async def games_at(self, table_id: str, most: int | None, /) -> list[Listing]:
        """List a table's games, from the id of any of them, the latest first."""

    async def tables_with_friends(self, players: Collection[str], most: int, /) -> list[str]:
        """List the players' tables among friends, by their first games, the last played first."""

    async def tables_waiting_for(self, players: Collection[str], /) -> list[Listing]:
        """List the slow tables that wait for the players' cards, the longest wait first."""

    async def subscriptions_of(self, player: str, /) -> list[Subscription]:
        """List those of a player's browsers, by any of the player's ids."""


class ServerFriendStore(FriendStore, Protocol):
    """Adds what it takes to keep slow tables going, and to tell their players."""

    async def moving_tables(self) -> list[str]:
        """List the slow tables that have something to do by themselves."""

    async def keep_subscription(self, subscription: Subscription, /) -> None:
        """Store a subscription. It is deleted when its token is revoked."""

    async def delete_subscription(self, endpoint: str, /) -> None: ...

    async def note_told(self, endpoint: str, notice: str, /) -> None: ...

    async def subscriptions_at(self, evening: str, /) -> list[tuple[str, Subscription]]:
        """List the subscriptions of those who have an unfinished table at an evening, with it."""


FriendContext = Context[FriendStore]
ServerFriendContext = Context[ServerFriendStore]
