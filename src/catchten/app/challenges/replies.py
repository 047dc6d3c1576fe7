"""What the routes for challenges answer."""

from typing import Literal

from typing_extensions import TypedDict

from catchten.tables import messages


class Difference(TypedDict):
    """The first card of a deal that differs from the reader's. Tricks count from 1."""

    trick: int
    yours: str
    theirs: str


class DealResult(TypedDict):
    margin: float
    first_difference: Difference | None


class Placing(TypedDict):
    """One row of a challenge's standings.

    `name` is empty unless its owner gave one. `deals` are those that the reader has finished.
    `aided` is for a sender whose game had hints, undo or other bots, and `imported` for one whose
    game came from an export.
    """

    rank: int
    name: str
    margin: float
    you: bool
    sender: bool
    aided: bool
    imported: bool
    deals: list[DealResult]


class ComparedDeal(TypedDict):
    """A deal that the reader has finished. `others` has each margin, and how many people made it.

    `par` is null, and `bots` empty, until the server has played the deal with each level.
    """

    margin: float
    par: float | None
    bots: dict[str, DealResult]
    others: list[tuple[float, int]]


class OwnAttempt(TypedDict):
    """The reader's attempt.

    It `counts` unless it is practice. `rank` is null until it is in the standings. `unranked` says
    why it never will be, although it may count for the streak.
    """

    table: str
    name: str
    margin: float
    finished: bool
    counts: bool
    unranked: Literal["imported", "bots_changed"] | None
    rank: int | None
    deals: list[ComparedDeal]


class Comparison(TypedDict):
    """A challenge's results beside the reader's.

    Margins are a side's points less the mean of the other sides'. `standings` are one page of the
    `finishers`, best first. A day's deals have a `day`, and are `practice` once it is over. Those
    who finished `against_other_bots`, before or after an upgrade, are ranked apart.
    """

    id: str
    day: str | None
    practice: bool
    streak: int
    setup: messages.Setup
    seat: int
    deals: int
    finishers: int
    against_other_bots: int
    standings: list[Placing]
    more: bool
    you: OwnAttempt | None
