"""What a table's socket sends. The client's types are generated from these."""

from typing import Literal

from pydantic import ConfigDict
from typing_extensions import TypedDict  # pydantic refuses that of `typing` before Python 3.12

from catchten.tables.events import Pace
from catchten.tables.model import RuleFields

Phase = Literal["lobby", "playing", "between", "finished"]


class Rules(RuleFields):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    sides: int


class Setup(Rules):
    level: str
    timer: int
    hints: bool
    best_of: Literal[1, 3, 5]
    pace: Pace


class Trick(TypedDict):
    """`plays` are seat and card. `best` and `taker` are so far; `ten` is set at its end."""

    plays: list[tuple[int, str]]
    size: int
    best: str | None
    taker: int | None
    ten: Literal["caught", "saved"] | None


class Deal(TypedDict):
    """The face-up part of a deal. Lists are by seat, but for `honours_out`.

    `points` are by side, and are what the complete tricks have already made sure of.
    """

    number: int
    dealer: int
    turned: str
    turn: int | None
    hand_number: int
    tricks_done: int
    tricks_in_all: int
    trick: Trick | None
    last_trick: Trick | None
    cards_left: list[int]
    tricks_taken: list[int]
    points: tuple[int, ...]
    honours: list[list[str]]
    honours_out: list[str]
    voids: list[list[str]]


class Seat(TypedDict):
    name: str
    side: int
    person: bool
    bot: str | None
    host: bool
    present: bool
    away: bool
    ready: bool
    invited: bool
    program: bool
    face: str
    hints: bool


class CountStep(TypedDict):
    name: str
    points: tuple[int, ...]
    totals: tuple[int, ...]
    ahead: tuple[int, ...]


class Lesson(TypedDict):
    name: str
    tip: str
    card: str | None


class PadDeal(TypedDict):
    """`honours` has the side that scored each, or null if it was not dealt."""

    dealer: int
    tricks: list[int]
    long_trick: int | None
    honours: dict[str, int | None]
    points: tuple[int, ...]


class Pad(TypedDict):
    """The pad's deals, and what the entry form needs to know of the rules.

    `struck` says that a deal was struck out since the last entry, which `restore` would bring back.
    """

    deals: list[PadDeal]
    struck: bool
    dealer: int
    tricks: int
    cards: int
    undealt: bool
    long_trick: bool


class Match(TypedDict):
    """Games and whole matches won by each side, this game included once it is over.

    `winner` is the side that has now won the match.
    """

    games: list[int]
    matches: list[int]
    winner: int | None


class Attempt(TypedDict):
    """`challenge` is its id; null if that is on another server. `day` is that of daily deals.

    It is `late` if its time has run out, so that the rest is practice.
    """

    challenge: str | None
    day: str | None
    duel: str | None  # the level that it is against
    deals: int
    late: bool


class Round(TypedDict):
    """An evening's table: the round's `number`, its own, and the `seconds` left on the clock."""

    evening: str
    number: int
    table: int
    deals: int
    seconds: float


class Waiting(TypedDict):
    """Whom the table waits for, and for how many seconds more; null if for as long as it takes.

    A slow table waits for the `card` of someone who is not there, which may be `overdue`.
    """

    reason: Literal["vote", "deal", "return", "rematch", "people", "card", "overdue"]
    seats: list[int]
    seconds: float | None


class Changing(TypedDict):
    """What everyone sees, and any card or the clock may change."""

    seq: int
    deal: Deal | None
    tricks: list[Trick]
    seconds_left: float | None
    waiting: Waiting | None
    rematch_seconds: float  # seconds for which seats are still held at it
    lesson: Lesson | None
    pad: Pad | None
    attempt: Attempt | None
    round: Round | None
    original_points: list[int] | None  # of the real deal, if the first is played on from one


class Steady(TypedDict):
    """What everyone sees, and no card in the middle of a deal changes."""

    kind: str
    code: str
    phase: Phase
    setup: Setup
    seats: list[Seat]
    spectators: int
    screen: bool
    totals: tuple[int, ...]
    points: tuple[tuple[int, ...], ...]
    sheet: dict[str, tuple[int, ...]] | None
    count_out: list[CountStep]
    winners: tuple[int, ...]
    undo: int | None
    rewound_seq: int
    said: tuple[int, int, str] | None
    rematch: str | None
    hints: bool
    allows_seat_hints: bool
    allows_undo: bool
    allows_joining: bool
    allows_slow_pace: bool
    among_friends: bool
    substituted: tuple[int, int, str] | None
    hinted: tuple[int, int] | None
    has_target: bool
    match: Match | None
    public: bool
    quick_game: bool
    rated: bool
    stopped: bool


class Table(Changing, Steady):
    """What everyone sees. `undo` is the seat that asks, and `screen` says that a big one is on.

    `said`, `hinted` and `substituted` are the latest of each: a `seq`, a seat, and perhaps a word.
    `tricks` are those taken in this deal. A live table without `hints` has none.
    A table `among_friends` has a page with its record.
    """


class Why(TypedDict):
    """Why the other cards of the hand may not be played."""

    code: str
    suit: str


class SeatClaim(TypedDict):
    seat: int
    name: str


class You(TypedDict):
    """`hands` has, for each of the player's seats, each card with its points.

    Only the host is told of `claims`, and of the names of those `removed`.
    `settled` says why `play_out` is on offer, and `playing_out` that it was taken.
    A program that is to play gets the deal's `plays` so far; a person must remember them.
    """

    seats: list[int]
    host: bool
    can_deal: bool
    hands: dict[int, list[tuple[str, int]]]
    legal: list[str]
    why: Why | None
    can_undo: bool
    must_vote: bool
    barred: bool
    claim: Literal["asked", "refused"] | None
    claims: list[SeatClaim]
    removed: list[str]
    settled: Literal["decided", "no_effect"] | None
    playing_out: bool
    can_challenge: bool
    plays: list[tuple[int, str]] | None


class Update(TypedDict):
    type: Literal["table"]
    table: Table
    you: You
    warming: bool


class Ack(TypedDict):
    type: Literal["ack"]
    id: str


class Pong(TypedDict):
    type: Literal["pong"]


class Refusal(TypedDict):
    code: str
    fields: dict[str, str | int]
    message: str


class Refused(Refusal):
    type: Literal["error"]
    id: str | None


Message = Update | Ack | Pong | Refused
