"""What the service needs from the place that it runs in. A store that fails raises StoreError."""

import random
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from catchten.club.challenges import Attempt, Benchmark, Challenge, Line, MarginCount
from catchten.rules import Card, View
from catchten.service.clock import Clock
from catchten.service.runner import Runner
from catchten.tables.events import Lock
from catchten.tables.log import Entry, Write
from catchten.tables.summary import Listing
from catchten.tables.timers import Timeouts

T = TypeVar("T")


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


class TableStore(Protocol):
    @property
    def shared(self) -> bool:
        """Whether others may write to it too."""

    async def append(self, writes: Sequence[Write], /) -> None:
        """Commit all of the writes or none. Raises ConflictError if a log has moved on."""

    async def replace(self, old: Collection[str], writes: Sequence[Write], /) -> None:
        """Delete these tables and commit the writes, all or nothing."""

    async def advance_clock(self, play: float, /) -> float:
        """Store the time on the play clock, unless a later one is stored. Returns the later."""

    async def first_and_last_game(self, table_id: str, /) -> tuple[str, str] | None:
        """The ids of a table's first game, which may be deleted by now, and of its latest.

        `table_id` may be that of any of its games.
        """

    async def is_sealed(self, evening: str, number: int, /) -> bool:
        """Whether that round of an evening is being played."""

    async def log(self, table_id: str, after: int, /) -> list[Entry]: ...

    async def find(self, code: str, /) -> str | None:
        """The unfinished table that has this short code."""

    async def tables_of(
        self, players: Collection[str], /, *, finished: bool, skip: int, most: int
    ) -> list[Listing]:
        """Those that the players sit at or host, the last played first."""

    async def table_ids(self, players: Collection[str], /) -> list[str]:
        """Every table that has their name in its log, even if they have left it."""

    async def listings(self, table_ids: Collection[str], /) -> list[Listing]: ...

    async def totals(self, players: Collection[str], /) -> list[Totals]: ...

    async def older(self, phase: str, than: float, /) -> list[str]:
        """Some of the tables that have stood in a phase since before a time."""

    async def strike_names(self, table_id: str, players: Collection[str], /) -> None: ...


class Review(NamedTuple):
    """`seat` is the owner's. `deal` identifies its first played deal, and so its game.

    `played_out` is that of its table, and `lock` follows from where the table came from.
    """

    id: str
    owner: str
    file: str
    seat: int | None
    deal: str
    played_out: Sequence[Sequence[int]] | None = None
    lock: Lock | None = None


class ReviewStore(Protocol):
    async def keep_review(self, review: Review, /) -> None:
        """Replaces one of that id, whose `seat`, `played_out` and `lock` stay if this has none."""

    async def review(self, review_id: str, /) -> Review | None: ...

    async def review_ids(self, owners: Collection[str], /) -> list[str]: ...

    async def reviews_with(self, deal: str, /) -> list[Review]: ...

    async def keep_review_seats(self, review_id: str, seats: Sequence[tuple[str, int]], /) -> None:
        """Which players are named in it, and at which seats."""

    async def review_seats(self, players: Collection[str], /) -> list[tuple[str, int]]: ...

    async def delete_reviews(self, owners: Collection[str], /) -> None: ...

    async def delete_reviews_older(self, than: float, /) -> None: ...


class Token(NamedTuple):
    """`ids` are its player's, the main one first; none if it was revoked.

    A token that `is_link` may be in many browsers. Any other is in one.
    """

    ids: tuple[str, ...]
    is_link: bool


class Profile(NamedTuple):
    """`tries` say of each puzzle whether the first try solved it, in the order of trying."""

    settings: dict[str, Any]
    tries: dict[str, bool]
    link_number: int


class PlayerStore(Protocol):
    """Tokens are known by their hashes alone."""

    async def tokens(self, hashes: Collection[str], /) -> dict[str, Token]: ...

    async def add_token(self, player: str, hashed: str, /, *, is_link: bool) -> None:
        """Stores the player too, if need be. A token that is known stays as it is."""

    async def merge(self, player: str, others: Collection[str], /) -> None:
        """The others' ids, tokens and progress become the player's, whose settings prevail."""

    async def ids_of(self, player: str, /) -> list[str]:
        """All the ids of a player, this one first."""

    async def owner(self) -> str | None:
        """The main id of the player whose computer this is."""

    async def set_owner(self, player: str, /) -> None: ...

    async def revoke(self, hashes: Collection[str], /) -> None: ...

    async def revoke_others(self, player: str, kept: str, /) -> list[str]:
        """Revoke every token but one, and count the link as replaced. Returns those revoked."""

    async def revoked_since(self, when: float, /) -> list[str]: ...

    async def profile(self, player: str, /) -> Profile: ...

    async def save_profile(
        self, player: str, settings: Mapping[str, Any], tries: Mapping[str, bool], /
    ) -> None:
        """Set these settings, and add these tries, unless the puzzle has one."""

    async def delete_player(self, player: str, /) -> list[str]:
        """Leave no trace of whatever was deleted. Returns the tokens revoked."""


class Grades(NamedTuple):
    """A finished game. Once it is `graded`, it has `deals` as JSON, unless it was damaged."""

    at: float
    graded: bool
    deals: str | None


class GradeStore(Protocol):
    async def ungraded(self, table_id: str, /) -> list[str]:
        """The players whose results at a table have yet to be graded."""

    async def keep_grades(self, player: str, table_id: str, deals: str | None, /) -> None: ...

    async def grades(self, players: Collection[str], most: int, /) -> list[Grades]:
        """Newest first."""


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


# The subject of a job is a table to `grade` or `rate`, an evening to `recount`, or a player among
# whose games there may be `copies`.
JobKind = Literal["grade", "rate", "recount", "copies"]


class Job(NamedTuple):
    kind: str
    subject: str
    failures: int


class JobStore(Protocol):
    """Jobs are added by the commits that call for them."""

    async def next_job_due(self, kind: JobKind, /) -> float | None:
        """The date from which a job of this kind can be claimed; None if there is none."""

    async def claim_job(self, kind: JobKind, until: float, /) -> Job | None:
        """A job that is due. Nobody else gets it before `until`."""

    async def finish_job(self, job: Job, /) -> None: ...

    async def postpone_job(self, job: Job, until: float | None, /) -> None:
        """Store its failures too. With no date it is set aside."""


class Store(TableStore, ReviewStore, PlayerStore, GradeStore, ChallengeStore, JobStore, Protocol):
    pass


class Priority(IntEnum):
    """Of heavy work, most urgent first."""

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
        """A legal card. With a seed it is that bot's, however long it takes; without, any bot's."""

    async def run(self, work: Callable[[], T], priority: Priority) -> T:
        """Raises LimitError if too much is waiting."""


class Services(NamedTuple):
    store: Store
    pool: BotPool
    timeouts: Timeouts
    clock: Clock
    runner: Runner
    chance: random.Random  # shuffles the cards and makes ids and tokens
