"""What the use cases answer. The client's types are generated from these."""

from typing import Any, Literal

from typing_extensions import TypedDict

from catchten.coach.analysis import CardValue
from catchten.tables import messages


class Found(TypedDict):
    id: str


class Par(TypedDict):
    """For each finished deal, the points that each side's cards were worth."""

    par: list[tuple[float, ...]]


class Hint(TypedDict):
    """`example` says whether there is a deal to show."""

    card: str
    reason: str
    example: bool


class Frame(TypedDict):
    """A deal before one of its cards, with the hands that are known."""

    deal: messages.Deal
    hands: list[list[str]]
    legal: list[str]


class Study(TypedDict):
    """A deal laid out for a review or a puzzle. `sides` are by seat, and `you` is the reader's."""

    names: tuple[str, ...]
    you: int | None
    setup: messages.Rules
    sides: list[int]
    totals: tuple[int, ...] | None  # before the deal; null if the target is far off
    position: str  # the query of its link to the analysis board
    tricks: list[messages.Trick]
    frames: list[Frame]


class Line(TypedDict):
    """A deal from `card` to its end. `points` are by side."""

    card: str
    study: Study
    points: list[int]


class Example(TypedDict):
    """One imagined deal, played on from the better card and from the other; or no `lines`."""

    reason: str
    lines: list[Line]


class Solution(TypedDict):
    """`answers` has each good card with its reason, and `wrong` why each other is worse."""

    wrong: dict[str, str]
    answers: dict[str, str]
    gain: float
    obvious: str
    to_win: bool  # then `gain` is in chances of the game, 0 to 1


class Tried(Solution):
    """`solved` is how the player's first try at this puzzle went, whenever that was."""

    solved: bool


class Analysis(TypedDict):
    """`seat` is the one whose knowledge is used: that to play, or else one whose hand is known."""

    study: Study
    hand_number: int  # of the separate hand in play
    seat: int | None
    expected: float | None
    cards: list[CardValue]
    holders: dict[str, list[float]]
    unknown: list[str]  # the cards that the seat to play might hold besides its known ones
    sampled_position: str | None  # with the unknown cards, if any, dealt at random
    points: list[int] | None  # once the deal is over


class Profile(TypedDict):
    """`id` tells one player's settings from another's; it is null until there are any."""

    id: str | None
    settings: dict[str, Any]
    solved: list[str]
    missed: list[str]


class Standing(TypedDict):
    """`against` is a bot level, "people" or "programs". `uncounted` games are not among `games`."""

    against: str
    players: int
    games: int
    won: int
    uncounted: int


class Tens(TypedDict):
    caught: int
    saved: int
    lost: int


class Record(TypedDict):
    """Over the games that the player played to the end, alone at a seat and unaided."""

    games: int
    won: int
    tens: Tens
    tables: list[Standing]


class Level(TypedDict):
    """Points lost a deal after so many `deals`, their 95% interval, and the nearest bots.

    A level of "below" is well below the weakest bot.
    """

    at: float
    deals: int
    loss: float
    low: float
    high: float
    nearest: str
    at_least: str
    at_most: str


class TableProgress(TypedDict):
    """`bots` and `kinds` of choice have the points that they lose a deal. `levels` are in order.

    `ready_for` is the level of bots that the coach suggests, once it is sure enough.
    """

    ruleset: str
    players: int
    sides: int
    deals: int
    bots: dict[str, float]
    levels: list[Level]
    kinds: dict[str, float]
    ready_for: str | None


class Progress(TypedDict):
    """`waiting` games are not graded yet. A level takes `deals_needed`."""

    waiting: int
    deals_needed: int
    tables: list[TableProgress]


class Difference(TypedDict):
    """The first card of a deal that differs from the reader's. Tricks count from 1."""

    trick: int
    yours: str
    theirs: str


class DealResult(TypedDict):
    margin: float
    first_difference: Difference | None


class Placing(TypedDict):
    """`name` is empty unless its owner gave one. `deals` are those that the reader has finished.

    `aided` is for a sender whose game had hints, undo or other bots, and `imported` for one
    whose game came from an export.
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
    """It `counts` unless it is practice. `rank` is null until it is in the standings.

    `unranked` says why it never will be, although it may count for the streak.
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
    """Margins are a side's points less the mean of the other sides'.

    `standings` are one page of the `finishers`, best first. A day's deals have a `day`, and are
    `practice` once it is over. Those who finished `against_other_bots`, before or after an
    upgrade, are ranked apart.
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


class Failure(TypedDict):
    file: str
    message: str


class Imported(TypedDict):
    """Games and reviews that were `added`, were `known` already, or `failed`.

    An `updated` game has replaced an earlier state of itself. `diverged` has the files of added
    games that went on differently here and there, so that both were kept.
    """

    added: int
    updated: int
    known: int
    diverged: list[str]
    failed: list[Failure]


class Text(TypedDict):
    text: str
