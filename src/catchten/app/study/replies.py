"""What the routes for study answer."""

from typing_extensions import TypedDict

from catchten.coach.analysis import CardValue
from catchten.coach.hints import Words
from catchten.tables import messages


class Par(TypedDict):
    """The points that each side's cards were worth, for each finished deal."""

    par: list[tuple[float, ...]]


class Hint(Words):
    """A card and the reason for it. `example` says whether there is a deal to show.

    `uncounts` is true for the hint that takes a game against bots out of the player's wins.
    """

    card: str
    example: bool
    uncounts: bool


class Frame(TypedDict):
    """A deal before one of its cards, with the hands that are known."""

    deal: messages.Deal
    hands: list[list[str]]
    legal: list[str]


class Player(TypedDict):
    """Who has a seat. `bot` is a bot's level, and `face` the one that a person chose."""

    name: str
    bot: str | None
    face: str


class Study(TypedDict):
    """A deal laid out for a review or a puzzle. `you` is the reader's seat."""

    players: list[Player]
    you: int | None
    setup: messages.Rules
    totals: tuple[int, ...] | None  # before the deal; null if the target is far off
    position: str  # the query of its link to the analysis board
    tricks: list[messages.Trick]
    frames: list[Frame]


class Continuation(TypedDict):
    """A deal from `card` to its end. `points` are by side."""

    card: str
    study: Study
    points: list[int]


class Example(TypedDict):
    """One imagined deal, played on from the better card and from the other; or no `lines`."""

    reason: str
    lines: list[Continuation]


class Solution(TypedDict):
    """A puzzle's solution: the reason for each card in `answers`, and against each `wrong` one."""

    wrong: dict[str, Words]
    answers: dict[str, Words]
    gain: float
    obvious: str
    to_win: bool  # then `gain` is in chances of the game, 0 to 1


class Tried(Solution):
    """A solution, and whether the player's first try `solved` the puzzle, whenever that was.

    That try made a `change` to their puzzle `rating`.
    """

    solved: bool
    rating: int
    change: int


class Analysis(TypedDict):
    """A position's values as `seat` knows it: the seat to play, or else one whose hand is known."""

    study: Study
    hand_number: int  # of the separate hand in play
    seat: int | None
    expected: float | None
    cards: list[CardValue]
    holders: dict[str, list[float]]
    unknown: list[str]  # the cards that the seat to play might hold besides its known ones
    sampled_position: str | None  # with the unknown cards, if any, dealt at random
    points: list[int] | None  # once the deal is over


class Level(TypedDict):
    """A player's place on the ladder, where 1 is `beginner`, from so many graded `deals`.

    Nine times in ten it lies between `low` and `high`. All three are null while deals are few.
    """

    level: float | None
    low: float | None
    high: float | None
    deals: int


class DatedLevel(TypedDict):
    at: float
    level: float
    low: float
    high: float


class TableProgress(TypedDict):
    """A player's progress at one size of table.

    `levels` are in order, and begin once one is sure enough to name, which will take about
    `deals_needed`. `kinds` of choice have the points that they lose a deal. `ready_for` is the
    level of bots that the coach suggests.
    """

    players: int
    sides: int
    deals: int
    deals_needed: int | None
    levels: list[DatedLevel]
    kinds: dict[str, float]
    theme: str  # of the puzzles on the costliest kind
    ready_for: str | None


class Progress(TypedDict):
    """A player's progress. `waiting` games have deals that are not graded yet."""

    waiting: int
    tables: list[TableProgress]


class Text(TypedDict):
    text: str
