"""What the routes for playing with friends answer."""

from typing_extensions import TypedDict

from catchten.tables.messages import Update


class Turn(TypedDict):
    """A table that waits for the reader's card, the other people's `names`, and `since` when."""

    id: str
    names: list[str]
    since: float


class Turns(TypedDict):
    tables: list[Turn]


class Missed(TypedDict):
    """The table as it stood after each card and each deal, from the last that the reader saw."""

    updates: list[Update]
