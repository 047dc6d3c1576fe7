"""What the service needs from the place that it runs in. A store that fails raises StoreError."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, Protocol

from catchten.app.games.store import Totals
from catchten.tables.log import Entry, Write
from catchten.tables.summary import Listing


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
