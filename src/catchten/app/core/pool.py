"""The pool, which does the work that would hold up the tables."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple, Protocol, TypeVar

from catchten.rules import Card, View

T = TypeVar("T")


class Priority(IntEnum):
    """The kinds of heavy work, most urgent first."""

    CARD = 0
    HINT = 1  # and whatever else a player at a live table waits for
    REVIEW = 2
    BULK = 3  # uploads, exports and imports, each in small jobs


class Choice(NamedTuple):
    card: Card
    level: str  # of the bot that chose it
    warming: bool = False  # the bot that was asked for is still being compiled


class BotPool(Protocol):
    """Does the work that would hold up the tables."""

    @property
    def compiling(self) -> bool: ...

    async def choose(self, level: str, view: View, seed: int | None = None) -> Choice:
        """Choose a legal card. With a seed it is that bot's own, however long that takes."""

    async def run(self, work: Callable[[], T], priority: Priority) -> T:
        """Run `work` away from the event loop. Raises LimitError if too much is waiting."""
