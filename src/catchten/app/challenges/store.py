"""What is stored for challenges."""

from collections.abc import Collection
from typing import Protocol

from catchten.app.challenges.model import Attempt, Benchmark, Challenge, Line, MarginCount


class ChallengeStore(Protocol):
    """Attempts are tables, so `TableStore` writes and deletes them.

    A challenge is deleted with its last attempt, unless it is a day's.
    """

    async def keep_challenge(self, challenge: Challenge, /) -> Challenge:
        """The first that was kept under its id stays, and is returned."""

    async def challenges(self, ids: Collection[str], /) -> list[Challenge]: ...

    async def keep_benchmark(self, challenge: str, number: int, one: Benchmark, /) -> None:
        """It replaces one that other editions of the bots made."""

    async def benchmarks(self, challenge: str, /) -> dict[int, Benchmark]: ...

    async def attempts_of(
        self, players: Collection[str], /, challenge: str | None = None
    ) -> list[Attempt]:
        """Of several at one challenge, the one that may count comes first."""

    async def standings(
        self, challenge: str, edition: int, skip: int, most: int, /
    ) -> list[Attempt]:
        """The finished attempts that count, against one edition of the bots, best first."""

    async def lines(self, table_ids: Collection[str], /) -> dict[str, list[Line]]: ...

    async def margins(self, challenge: str, /) -> list[MarginCount]:
        """How many of the attempts that count made each margin, in each deal and in all."""

    async def delete_challenges_older(self, than: float, /) -> None:
        """Of those at which no attempt is left."""
