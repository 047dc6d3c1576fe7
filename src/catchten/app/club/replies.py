"""What the club's use cases answer. Rounds, tables and deals count from 0."""

from typing_extensions import TypedDict

from catchten.app.club.model.evenings import Phase
from catchten.tables import messages


class OpenTable(TypedDict):
    """A table in the lobby, with the `names` of the people seated."""

    id: str
    setup: messages.Setup
    names: list[str]
    rated: bool
    yours: bool


class Lobby(TypedDict):
    """The open tables, and how many `people` have a table, the lobby or an evening open."""

    tables: list[OpenTable]
    people: int


class EveningPlacing(TypedDict):
    """One row of an evening's standings.

    `name` is empty if it was erased, and `rank` null until they have played. `table` is theirs in
    the round that is being played. `resting` is for one who sits that out.
    """

    member: str
    name: str
    rank: int | None
    score: float
    playing: bool
    partner: str | None  # a name
    table: int | None
    resting: bool


class OwnPlacing(EveningPlacing):
    table_id: str | None


class EveningState(TypedDict):
    """How an evening stands.

    `begun` counts the rounds so far. `seconds` are left of the round, or of the interval.
    `standings` are one page of its `people`, of whom some are `playing`. `obstacle` says why the
    next round cannot begin.
    """

    id: str
    name: str
    setup: messages.Setup
    rounds: int
    deals: int
    minutes: int
    real_cards: bool
    fixed_pairs: bool
    automatic: bool
    phase: Phase
    obstacle: str | None
    begun: int
    seconds: float | None
    tables_left: int
    people: int
    playing: int
    standings: list[EveningPlacing]
    more: bool
    is_member: bool
    is_barred: bool
    is_organiser: bool
    you: OwnPlacing | None


class RoundTable(TypedDict):
    """One table of a round.

    `names` are by seat, with null for a bot. `points` are by deal and side, `scores` by seat. Until
    the round is over, only real cards have either. Only those who may open it get its `id`. The
    people in the seats `absent` never came.
    """

    id: str | None
    names: list[str | None]
    absent: list[int]
    yours: bool
    done: int  # deals
    cut_short: bool  # the last of them
    points: list[tuple[int, ...]]
    scores: list[list[float]]


class RoundDeal(TypedDict):
    """One deal of a round. `hands` are by seat, and `par` by side."""

    dealer: int
    turned: str
    hands: list[list[str]]
    par: tuple[float, ...]


class RoundState(TypedDict):
    """A round's tables and deals.

    `deals` are empty until every table has played them. `sides` are by seat. It has `count` deals,
    and is `void` if it ended before any had been played.
    """

    sides: list[int]
    tables: list[RoundTable]
    resting: list[str]
    resting_score: float
    count: int
    void: bool
    deals: list[RoundDeal]
