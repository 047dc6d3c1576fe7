"""What challenges need of a store."""

from collections.abc import Collection
from typing import Protocol

from catchten.app.challenges.model import Attempt, BotResults, Challenge, MarginCount, PlayedDeal
from catchten.app.core.context import Context
from catchten.app.games.store import GameStore


class ChallengeStore(GameStore, Protocol):
    """Keeps challenges and the bots' results in them.

    Attempts are tables, and are written and deleted as such. A challenge is deleted with its last
    attempt, unless it is a day's.
    """

    async def keep_challenge(self, challenge: Challenge, /) -> Challenge:
        """Store a challenge, unless one has its id already. Returns the one that is stored."""

    async def challenges(self, ids: Collection[str], /) -> list[Challenge]: ...

    async def keep_bot_results(self, challenge: str, number: int, one: BotResults, /) -> None:
        """Store the bots' results in a deal, in place of any earlier ones."""

    async def bot_results(self, challenge: str, /) -> dict[int, BotResults]:
        """Return the bots' results, by the number of the deal."""

    async def attempts_of(
        self, players: Collection[str], /, challenge: str | None = None
    ) -> list[Attempt]:
        """List the players' attempts. Of several at a challenge, the one that may count leads."""

    async def standings(
        self, challenge: str, edition: int, skip: int, most: int, /
    ) -> list[Attempt]:
        """List the finished attempts that count, against one edition of the bots, best first."""

    async def lines(self, table_ids: Collection[str], /) -> dict[str, list[PlayedDeal]]:
        """Return the finished deals of each attempt that has any."""

    async def margins(self, challenge: str, /) -> list[MarginCount]:
        """Count how many of the attempts that count made each margin, in each deal and in all."""


ChallengeContext = Context[ChallengeStore]
