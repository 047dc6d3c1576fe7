"""What the club's use cases share."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from catchten.app.club.model.evenings import Participant
from catchten.app.club.model.members import Member
from catchten.app.club.store import ClubStore, CountedEvening
from catchten.app.core.context import Context
from catchten.rules import CatchTenError

PAGE = 50
VIEWER_SECONDS = 20  # for which a cookie stays the same member, unless this node knows better


class Snapshot(NamedTuple):
    """An evening as it was read `at` a time, for everyone who asks within a moment."""

    at: float
    changes: tuple[int, int]
    counted: CountedEvening
    entries: list[Participant]
    by_member: dict[str, Participant]
    obstacle: CatchTenError | None


class Viewer(NamedTuple):
    """The member whom a cookie was found to be, `at` a time."""

    at: float
    changes: int
    member: Member


@dataclass
class Club:
    """A server with no club has no `name`, and only its lobby can be used.

    `looking` has the time at which each player last asked for the lobby or an evening.
    """

    name: str | None
    context: Context[ClubStore]
    looking: dict[str, float] = field(default_factory=dict)
    people: int = 0  # on all nodes, a few seconds ago
    seating: asyncio.Lock = field(default_factory=asyncio.Lock)
    snapshots: dict[str, Snapshot] = field(default_factory=dict)  # by evening
    viewers: dict[str, Viewer] = field(default_factory=dict)  # by cookie
    looked_at: dict[str, float] = field(default_factory=dict)  # for deserted tables, by evening
    changes: int = 0

    @property
    def store(self) -> ClubStore:
        return self.context.store

    def changed(self) -> None:
        """Note a change to an evening: its snapshot is stale, and something may be due."""
        self.changes += 1
        self.context.runner.wake()

    def note_looking(self, player: str) -> None:
        if not self.looking:
            self.context.runner.wake()
        self.looking[player] = self.context.clock.steady()
