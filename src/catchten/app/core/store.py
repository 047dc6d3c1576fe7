"""What every feature needs of a store. A store that cannot be used raises StoreError."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, Protocol

from catchten.tables.log import Entry, Write
from catchten.tables.summary import Listing

# The subject of a job is a table to `grade` or `rate`, or whose player is to be told of a `turn`;
# an evening to `recount`, or whose `round` has begun; or a player whose games may have `copies`.
JobKind = Literal["grade", "rate", "turn", "recount", "round", "copies"]


class Job(NamedTuple):
    """Work that a commit has left to be done."""

    kind: str
    subject: str
    failures: int


class Store(Protocol):
    """Keeps the tables' logs, and the jobs that commits to them call for."""

    @property
    def shared(self) -> bool:
        """Return whether other servers may write to it too."""

    async def append(self, writes: Sequence[Write], /) -> None:
        """Commit all of the writes or none. Raises ConflictError if a log has moved on."""

    async def replace(self, old: Collection[str], writes: Sequence[Write], /) -> None:
        """Delete these tables and commit the writes, all or nothing."""

    async def log(self, table_id: str, after: int, /) -> list[Entry]:
        """Return a table's events, without the first `after` of them."""

    async def listings(self, table_ids: Collection[str], /) -> list[Listing]:
        """Return the listings of those tables that exist, the last played first."""

    async def next_job_due(self, kind: JobKind, /) -> float | None:
        """Return the date from which a job of this kind can be claimed, if there is one."""

    async def claim_job(self, kind: JobKind, until: float, /) -> Job | None:
        """Return a job that is due. Nobody else gets it before `until`."""

    async def finish_job(self, job: Job, /) -> None: ...

    async def postpone_job(self, job: Job, until: float | None, /) -> None:
        """Store a job's failures and its next date. With no date it is set aside."""


class UpkeepStore(Store, Protocol):
    """Adds what a server needs to keep its clock and its rooms."""

    async def advance_clock(self, play: float, /) -> float:
        """Store the time on the play clock, unless a later one is stored. Returns the later."""

    async def revoked_since(self, when: float, /) -> list[str]:
        """Return the hashes of the tokens that were revoked after a date."""
