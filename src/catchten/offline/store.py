"""The app's store on a browser's key-value store, for one player and one writer.

    log/TABLE/SEQ       an event, as `Entry`
    table/TABLE         what lists need of it, written with its events
    review/ID, challenge/ID, benchmark/ID/DEAL, player

Values are JSON. `static/disk.js` has the version of this layout.
"""

import asyncio
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Protocol

from pydantic import BaseModel

from catchten.app.challenges.model import (
    Attempt,
    BotResults,
    Challenge,
    MarginCount,
    PlayedDeal,
    attempt_at,
    margins_of,
)
from catchten.app.core.errors import NotFoundError
from catchten.app.core.store import Job
from catchten.app.friends.store import Subscription
from catchten.app.games.store import Totals
from catchten.app.players.store import Profile
from catchten.app.study.store import Grades, Review
from catchten.tables import events as e
from catchten.tables.events import Lock
from catchten.tables.log import Entry, Write
from catchten.tables.summary import Listing, Summary


class Disk(Protocol):
    """Keeps texts by key. Each method raises StoreError if the browser fails."""

    async def read(self, prefix: str, /) -> dict[str, str]:
        """Read the values whose keys have this prefix, in the order of their keys."""

    async def write(
        self, new: Mapping[str, str], changed: Mapping[str, str], deleted: Sequence[str], /
    ) -> None:
        """Write all or nothing.

        `deleted` are prefixes. Raises ConflictError if a `new` key exists.
        """


class _Table(BaseModel):
    phase: str
    begun: float
    updated: float
    hidden: bool
    summary: Summary
    attempt: dict[str, Any] | None = None
    lines: list[PlayedDeal] = []
    grading_due: int = 1  # as `graded_to`, the number of an event in the log
    graded_to: int = 0
    deal_grades: str | None = None
    first: str | None = None  # for a rematch, its table's first game
    number: int = 0

    @property
    def finished_deals(self) -> int:
        return self.summary.deals - (self.phase == "playing")

    @property
    def is_graded(self) -> bool:
        return self.graded_to >= self.grading_due


class _Player(BaseModel):
    id: str
    settings: dict[str, Any] = {}
    tries: dict[str, bool] = {}


class DeviceStore:
    """The browser's `DataStore`, which has all that one player needs.

    Changes are made one at a time, since each starts from what the last has left.
    """

    shared = False

    def __init__(self, disk: Disk, player: _Player, tables: dict[str, _Table]) -> None:
        self._disk, self._player, self._tables = disk, player, tables
        self._writing = asyncio.Lock()
        self._erased: set[str] = set()  # players, whose requests may still be under way
        self.now: Callable[[], float] = time.time
        self._postponed: dict[str, tuple[float | None, int]] = {}  # jobs, until the worker stops

    @classmethod
    async def open(cls, disk: Disk, chance: random.Random) -> "DeviceStore":
        if not (found := await disk.read("player")):
            found = {"player": _Player(id=chance.randbytes(10).hex()).model_dump_json()}
            await disk.write({}, found, [])
        tables = {}
        for key, text in (await disk.read("table/")).items():
            try:
                tables[key.removeprefix("table/")] = _Table.model_validate_json(text)
            except ValueError:  # one damaged row must not hide the other games
                continue
        return cls(disk, _Player.model_validate_json(found["player"]), tables)

    @property
    def player(self) -> str:
        return self._player.id

    # Tables

    async def append(self, writes: Sequence[Write]) -> None:
        await self.replace((), writes)

    async def replace(self, old: Collection[str], writes: Sequence[Write]) -> None:
        events = {
            f"log/{write.table.id}/{seq:06}": json.dumps(entry[:3])  # no timer runs for one player
            for write in writes
            for seq, entry in enumerate(write.entries, write.first_seq)
        }
        deleted = [prefix for one in old for prefix in (f"log/{one}/", f"table/{one}")]
        async with self._writing:
            if any(write.table.host in self._erased for write in writes):
                raise NotFoundError("no_table")
            new = {write.table.id: self._indexed(write) for write in writes}
            await self._save(new, events, deleted + (self._left_unplayed(old, new) if old else []))
            for table_id in old:
                self._tables.pop(table_id, None)

    def _left_unplayed(self, old: Collection[str], new: Mapping[str, _Table]) -> list[str]:
        """List the keys of the challenges that lose their last attempt, unless they are a day's."""
        every = self._attempts({**self._tables, **new}, None)
        gone = {one.challenge for one in every if one.table_id in old and not one.day}
        gone -= {None, *(one.challenge for one in every if one.table_id not in old)}
        return [key for one in gone for key in (f"challenge/{one}", f"benchmark/{one}/")]

    async def first_and_last_game(self, table_id: str) -> tuple[str, str] | None:
        own = self._tables.get(table_id)
        first = (own and own.first) or table_id
        later = [(table.number, one) for one, table in self._tables.items() if table.first == first]
        return (first, max(later, default=(0, table_id))[1]) if own or later else None

    def _indexed(self, write: Write) -> _Table:
        table, old = write.table, self._tables.get(write.table.id)
        facts: dict[str, Any] = {
            "phase": table.phase,
            "hidden": table.hidden,
            "summary": Summary.of(table),
        }
        if write.ends_deal:
            facts["grading_due"] = table.seq
        if write.dates_table:
            facts["updated"] = write.at
        if not old and table.previous and (last := self._tables.get(table.previous)):
            facts |= {"first": last.first or table.previous, "number": last.number + 1}
        if table.part(e.SetDeals):
            before = Attempt(**old.attempt) if old and old.attempt else None
            attempt, facts["lines"] = attempt_at(write, before)
            facts["attempt"] = attempt._asdict()
        return old.model_copy(update=facts) if old else _Table(begun=write.at, **facts)

    async def _save(
        self, tables: dict[str, _Table], events: Mapping[str, str], deleted: Sequence[str] = ()
    ) -> None:
        rows = {f"table/{one}": table.model_dump_json() for one, table in tables.items()}
        await self._disk.write(events, rows, deleted)
        self._tables |= tables

    async def log(self, table_id: str, after: int) -> list[Entry]:
        rows = list((await self._disk.read(f"log/{table_id}/")).values())
        return [Entry(*json.loads(text)) for text in rows[after:]]

    def _of(self, players: Collection[str]) -> dict[str, _Table]:
        """Return the players' tables, last played first. Other tables came in challenges' links."""
        own = (item for item in self._tables.items() if item[1].summary.host in players)
        return dict(sorted(own, key=lambda item: -item[1].updated))

    async def tables_of(
        self, players: Collection[str], *, finished: bool, skip: int, most: int
    ) -> list[Listing]:
        own = self._of(players).items()
        ids = [
            one
            for one, table in own
            if not table.hidden and (table.phase == "finished") == finished
        ]
        return await self.listings(ids[skip : skip + most])

    async def table_ids(self, players: Collection[str]) -> list[str]:
        return list(self._of(players))

    async def listings(self, table_ids: Collection[str]) -> list[Listing]:
        found = ((one, self._tables[one]) for one in table_ids if one in self._tables)
        listed = (Listing(one, table.phase, table.updated, table.summary) for one, table in found)
        return sorted(listed, key=lambda one: -one.updated)

    async def totals(self, players: Collection[str]) -> list[Totals]:
        sums: dict[tuple[str, int, bool], list[int]] = {}
        for table in self._of(players).values():
            for result in table.summary.results().values():
                so_far = sums.get(result[:3], [0] * len(Totals._fields[3:]))
                sums[result[:3]] = [a + b for a, b in zip(so_far, (1, *result[3:]), strict=True)]
        return [Totals(*alike, *summed) for alike, summed in sums.items()]

    # Friends, who share the device

    async def games_at(self, table_id: str, most: int | None) -> list[Listing]:
        first, _ = await self.first_and_last_game(table_id) or (table_id, "")
        games = await self.listings(
            [n for n, one in self._tables.items() if first in (n, one.first)]
        )
        return sorted(games, key=lambda one: -self._tables[one.id].number)[:most]

    async def tables_with_friends(self, players: Collection[str], most: int) -> list[str]:
        own = (item for item in self._of(players).items() if item[1].summary.among_friends)
        return list(dict.fromkeys(table.first or one for one, table in own))[:most]

    async def tables_waiting_for(self, players: Collection[str]) -> list[Listing]:
        own = self._of(players).items()
        return (await self.listings([one for one, table in own if table.summary.to_play]))[::-1]

    async def ids_of(self, player: str) -> list[str]:
        return [player]

    async def subscriptions_of(self, player: str) -> list[Subscription]:
        """Return none, since only a server sends notices."""
        return []

    # Grades

    def _gradable(self, players: Collection[str]) -> dict[str, _Table]:
        played = ((one, table) for one, table in self._of(players).items() if table.finished_deals)
        return {one: table for one, table in played if table.summary.graded_seats()}

    async def ungraded(self, table_id: str) -> dict[str, str | None]:
        if not (table := self._tables.get(table_id)) or table.is_graded:
            return {}
        return dict.fromkeys(table.summary.graded_seats(), table.deal_grades)

    def _jobs(self, kind: str) -> dict[str, tuple[float, int]]:
        """Return the games to grade, newest first, each with when it is due and its failures."""
        own = self._gradable([self.player]).items()
        waiting = (one for one, table in own if not table.is_graded)
        known = ((one, *self._postponed.get(one, (0, 0))) for one in waiting)
        return {
            one: (due, failures)
            for one, due, failures in known
            if due is not None and kind == "grade"
        }

    async def next_job_due(self, kind: str) -> float | None:
        return min((due for due, _ in self._jobs(kind).values()), default=None)

    async def claim_job(self, kind: str, until: float) -> Job | None:
        for table_id, (due, failures) in self._jobs(kind).items():
            if due <= self.now():
                self._postponed[table_id] = until, failures
                return Job(kind, table_id, failures)
        return None

    async def finish_job(self, job: Job) -> None:
        self._postponed.pop(job.subject, None)

    async def postpone_job(self, job: Job, until: float | None) -> None:
        self._postponed[job.subject] = until, job.failures

    async def keep_grades(self, _: str, table_id: str, deals: str | None, graded: int) -> None:
        async with self._writing:
            if (table := self._tables.get(table_id)) and table.graded_to < graded:
                kept = table.model_copy(update={"graded_to": graded, "deal_grades": deals})
                await self._save({table_id: kept}, {})

    async def grades(self, players: Collection[str], most: int) -> list[Grades]:
        set_aside = {one for one, (due, _) in self._postponed.items() if due is None}
        return [
            Grades(table.updated, table.is_graded or one in set_aside, table.deal_grades)
            for one, table in list(self._gradable(players).items())[:most]
        ]

    # Reviews

    async def keep_review(self, review: Review, _: object = ()) -> None:
        """Store a review without its seats, as nobody else's name could be struck."""
        async with self._writing:
            if old := await self.review(review.id):
                review = review._replace(
                    seat=old.seat if review.seat is None else review.seat,
                    played_out=review.played_out or old.played_out,
                    lock=review.lock or old.lock,
                    faces=review.faces or old.faces,
                )
            if review.owner not in self._erased:
                row = review._asdict() | {"lock": review.lock and review.lock.model_dump()}
                await self._disk.write({}, {f"review/{review.id}": json.dumps(row)}, [])

    async def review(self, review_id: str) -> Review | None:
        if not (text := await self._get(f"review/{review_id}")):
            return None
        row = json.loads(text)
        return Review(**row | {"lock": row.get("lock") and Lock(**row["lock"])})

    async def review_ids(self, owners: Collection[str]) -> list[str]:
        keys = await self._disk.read("review/") if self.player in owners else {}
        return [key.removeprefix("review/") for key in keys]

    async def _get(self, key: str) -> str | None:
        return (await self._disk.read(key)).get(key)

    # The player

    async def add_token(self, player: str, hashed: str, *, is_link: bool) -> None:
        """Do nothing, since the one player is stored from the start and has no tokens."""

    async def profile(self, _: str) -> Profile:
        return Profile(self._player.settings, self._player.tries, 0)

    async def save_profile(
        self, player: str, settings: Mapping[str, Any], tries: Mapping[str, bool]
    ) -> None:
        async with self._writing:
            if player == (old := self._player).id:
                first = {one: solved for one, solved in tries.items() if one not in old.tries}
                new = _Player(
                    id=player, settings={**old.settings, **settings}, tries=old.tries | first
                )
                await self._disk.write({}, {"player": new.model_dump_json()}, [])
                self._player = new

    async def erase(self, new_id: str) -> None:
        async with self._writing:
            player = _Player(id=new_id)
            await self._disk.write({}, {"player": player.model_dump_json()}, [""])
            self._erased.add(self._player.id)
            self._player, self._tables = player, {}

    # Challenges

    async def keep_challenge(self, challenge: Challenge) -> Challenge:
        async with self._writing:
            for first in await self.challenges([challenge.id]):
                return first
            await self._disk.write(
                {}, {f"challenge/{challenge.id}": challenge.model_dump_json()}, []
            )
            return challenge

    async def challenges(self, ids: Collection[str]) -> list[Challenge]:
        found = [await self._get(f"challenge/{one}") for one in ids]
        return [Challenge.model_validate_json(text) for text in found if text]

    async def deals_in(self, challenge: str) -> int:
        return sum(len(one.deals) for one in await self.challenges([challenge]))

    async def deals_done(self, players: Collection[str], challenge: str) -> int | None:
        return max((one.done for one in await self.attempts_of(players, challenge)), default=None)

    async def is_sealed(self, evening: str, number: int) -> bool:
        """Return False, since only a server has evenings."""
        return False

    async def keep_bot_results(self, challenge: str, number: int, one: BotResults) -> None:
        async with self._writing:
            if await self.challenges([challenge]):
                await self._disk.write(
                    {}, {f"benchmark/{challenge}/{number}": one.model_dump_json()}, []
                )

    async def bot_results(self, challenge: str) -> dict[int, BotResults]:
        rows = (await self._disk.read(f"benchmark/{challenge}/")).items()
        return {int(key.split("/")[2]): BotResults.model_validate_json(text) for key, text in rows}

    def _attempts(self, tables: Mapping[str, _Table], challenge: str | None) -> list[Attempt]:
        in_order = sorted(tables.values(), key=lambda table: table.begun)
        every = (Attempt(**table.attempt) for table in in_order if table.attempt)
        return [one for one in every if challenge in (None, one.challenge)]

    async def attempts_of(
        self, players: Collection[str], challenge: str | None = None
    ) -> list[Attempt]:
        return self._attempts(self._of(players), challenge)

    async def standings(self, challenge: str, edition: int, skip: int, most: int) -> list[Attempt]:
        every = self._attempts(self._tables, challenge)
        ranked = [one for one in every if one.finished and one.counts and one.edition == edition]
        return sorted(ranked, key=lambda one: -one.margin)[skip : skip + most]

    async def lines(self, table_ids: Collection[str]) -> dict[str, list[PlayedDeal]]:
        return {
            one: table.lines
            for one in table_ids
            if (table := self._tables.get(one)) and table.lines
        }

    async def margins(self, challenge: str) -> list[MarginCount]:
        made = Counter(
            key
            for one in self._attempts(self._tables, challenge)
            for key in margins_of(one, [line.margin for line in self._tables[one.table_id].lines])
        )
        return sorted(MarginCount(*key, people) for key, people in made.items())
