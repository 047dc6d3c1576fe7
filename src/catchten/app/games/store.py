"""What games need of a store."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from catchten.app.core.context import Context
from catchten.app.core.store import Store
from catchten.tables.summary import Listing


class Totals(NamedTuple):
    """A sum of `summary.Result`s that are alike in the first three fields."""

    against: str
    players: int
    counted: bool
    games: int
    won: int
    caught: int
    saved: int
    lost: int
    all_honours: int
    all_tricks: int
    out_first: int


class GameStore(Store, Protocol):
    async def first_and_last_game(self, table_id: str, /) -> tuple[str, str] | None:
        """Return the ids of a table's first game, which may be deleted by now, and of its latest.

        `table_id` may be that of any of its games.
        """

    async def tables_of(
        self, players: Collection[str], /, *, finished: bool, skip: int, most: int
    ) -> list[Listing]:
        """List the tables that the players sit at or host, the last played first."""

    async def table_ids(self, players: Collection[str], /) -> list[str]:
        """List every table that has the players in its log, even if they have left it."""

    async def totals(self, players: Collection[str], /) -> list[Totals]:
        """Add up the results of the players' finished games."""

    async def is_sealed(self, evening: str, number: int, /) -> bool:
        """Tell whether that round of an evening is being played."""

    async def deals_in(self, challenge: str, /) -> int:
        """Count a challenge's deals. One that does not exist has none."""

    async def deals_done(self, players: Collection[str], challenge: str, /) -> int | None:
        """Count the deals of a challenge that the players have finished, if they have begun it."""


class ServerGameStore(GameStore, Protocol):
    """Adds what matters only where there are several players."""

    async def find(self, code: str, /) -> str | None:
        """Return the id of the unfinished table that has this short code."""

    async def ids_of(self, player: str, /) -> list[str]:
        """List all the ids of a player, this one first."""


GameContext = Context[GameStore]
