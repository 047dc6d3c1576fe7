"""The format of an export, for both writing and reading it.

games/DAY-ID.toml    a game file for each game
reviews/ID.toml      a game file for each review
results.json         a list of `Result`s, which hold what the game files do not
profile.json         the settings and tried puzzles, as a `ProfileChange`
club.json            the membership of a club, which is only for its owner to read
friends.json         likewise, the records of tables among friends, and who is sent notices
"""

import datetime
import re
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, Field, field_serializer

from catchten.app.core.caller import hashed
from catchten.tables.events import Pace
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.versions import MOST_TAKEN_BACK

RESULTS, PROFILE, CLUB, REVIEWS = "results.json", "profile.json", "club.json", "reviews"
FRIENDS = "friends.json"
_Word = Annotated[str, Field(pattern="^[a-z_]{1,20}$")]
_Version = Annotated[str, Field(pattern="^[0-9a-f]{12}$")]
_Count = Annotated[int, Field(ge=0, le=1_000_000)]


class WonBefore(BaseModel):
    games: list[_Count]
    matches: list[_Count]


class PlayedOut(BaseModel):
    deal: _Count
    seat: _Count
    after: _Count


class Help(BaseModel):
    """A hint `after` so many cards; or with null an undo, which helps the whole deal."""

    deal: _Count
    seat: _Count
    after: _Count | None


class DuelFacts(BaseModel):
    level: _Word
    result: Literal["won", "lost", "drawn"]


class AttemptFacts(BaseModel):
    id: Annotated[str, Field(pattern="^[0-9a-f-]{1,20}$")] | None = None
    day: datetime.date | None = None
    margin: float = 0
    counts: bool = False
    deals: Annotated[int, Field(ge=0, le=MOST_DEALS)] = 0
    duel: DuelFacts | None = None


class Result(BaseModel):
    """One game in `results.json`. Seats and deals count from 1, as in game files.

    A key with a default may be missing, and a new key must have one.
    """

    file: str | None
    date: AwareDatetime
    kind: _Word
    level: str
    seats: list[int]
    result: str
    totals: tuple[int, ...]
    hints_or_undo: bool
    marks: Annotated[list[_Word], Field(max_length=10)] = []
    among_people: bool | None = None
    first_dealer: int = 1
    best_of: Literal[1, 3, 5] = 1
    pace: Pace = "live"
    won_before: WonBefore | None = None
    original_points: list[_Count] | None = None
    played_out: Annotated[list[PlayedOut], Field(max_length=2400)] = []
    helped: Annotated[list[Help], Field(max_length=12_000)] = []
    challenge: AttemptFacts = AttemptFacts()
    taken_back: Annotated[list[_Version], Field(max_length=MOST_TAKEN_BACK)] = []

    @field_serializer("date")
    def _with_offset(self, date: datetime.datetime) -> str:
        return date.isoformat()  # pydantic would write UTC as Z

    @property
    def game(self) -> str:
        """Return the game's identity, as `games/copies.py` knows it."""
        found = re.search(r"([0-9a-f]{8})\.toml$", self.file or "")
        return found[1] if found else hashed(self.file or "")[:8]

    @property
    def is_unbegun(self) -> bool:
        """Return whether it is an attempt with no finished deal, and so with no cards to import."""
        return self.kind in ("challenge", "evening") and not any(self.totals)
