"""A copy of all that a player has, to take away. `importing` reads it."""

import json
import zipfile
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime, tzinfo
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from catchten import records
from catchten.app.challenges.model import Attempt
from catchten.app.core.caller import Caller, hashed
from catchten.app.core.pool import Priority
from catchten.app.core.replies import File
from catchten.app.data.format import (
    CLUB,
    FRIENDS,
    PROFILE,
    RESULTS,
    REVIEWS,
    AttemptFacts,
    DuelFacts,
    Help,
    PlayedOut,
    Result,
    WonBefore,
)
from catchten.app.data.store import DataContext
from catchten.app.friends import tables
from catchten.app.games import locks
from catchten.app.players.profile import profile
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds.challenge import set_deals
from catchten.tables.kinds.pad import entries_of
from catchten.tables.log import Entry
from catchten.tables.summary import Listing
from catchten.tables.versions import IDENTITY, Copy, copy_of

GAMES_AT_ONCE = 2  # in one job, so that others' work gets its turn


class _Pipe(list[bytes]):
    """Takes what a zip file writes, until it is collected."""

    def write(self, data: bytes, /) -> int:
        self.append(data)
        return len(data)

    def flush(self) -> None:
        pass

    def close(self) -> None:
        pass

    def collect(self) -> bytes:
        data, self[:] = b"".join(self), []
        return data


class Export(File):
    media = "application/zip"


async def export(
    context: DataContext, caller: Caller, zone: str = "UTC", *, membership: Mapping[str, Any] = {}
) -> Export:
    """Give a zip of every game file and review, with the results and settings.

    Dates are in `zone`, such as Europe/Rome.
    """
    known = datetime.fromtimestamp(context.clock.now()).astimezone().tzinfo
    with suppress(LookupError, ValueError, OSError):  # a device knows only its own zone
        known = ZoneInfo(zone)
    return Export("catchten.zip", _pieces(context, caller, known, membership))


async def _pieces(
    context: DataContext, caller: Caller, zone: tzinfo | None, membership: Mapping[str, Any]
) -> AsyncIterator[bytes]:
    store, run = context.store, partial(context.pool.run, priority=Priority.BULK)
    pipe, results = _Pipe(), list[Result]()
    attempts = {one.table_id: one for one in await store.attempts_of(caller.players)}
    archive = zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED)

    def add_games(logs: Sequence[tuple[Listing, list[Entry]]]) -> None:
        for listing, entries in logs:
            results.append(result := _result(listing, caller, zone))
            folder = "games/"
            if (
                folder + (name := f"{result.date:%Y-%m-%d}-{listing.id[:8]}.toml")
                in archive.NameToInfo
            ):
                folder += f"{listing.id[-4:]}-"  # for the second of two copies that diverged
            with suppress(CatchTenError):  # a game that is damaged or sealed has no file
                copy = copy_of(listing.id, entries)
                if copy.table.seq:
                    record = copy.table.record(caller.at(copy.table), caller.say)
                    archive.writestr(folder + name, records.dumps(record))
                    result.file = folder + name
                    _add_what_the_file_lacks(result, copy, attempts.get(listing.id))

    ids = await store.table_ids(caller.players)
    for first in range(0, len(ids), GAMES_AT_ONCE):
        logs = []
        for listing in await store.listings(ids[first : first + GAMES_AT_ONCE]):
            if not listing.summary.members.isdisjoint(caller.players):
                entries = []
                with suppress(TableError):
                    entries = await _unsealed_log(context, listing)
                logs.append((listing, entries))
        await run(partial(add_games, logs))
        yield pipe.collect()
    written = set()  # linked devices may each have made the same review
    for review_id in await store.review_ids(caller.players):
        if (review := await store.review(review_id)) and hashed(review.file) not in written:
            written.add(hashed(review.file))
            await run(partial(archive.writestr, f"{REVIEWS}/{review_id[:8]}.toml", review.file))
            yield pipe.collect()
    own, friends = await profile(context, caller), await _friends(context, caller, len(ids))

    def finish() -> None:
        if kept := {key: value for key, value in own.items() if key != "id" and value}:
            archive.writestr(PROFILE, json.dumps(kept))
        if membership:
            archive.writestr(CLUB, json.dumps(membership, indent=1))
        if any(friends.values()):
            archive.writestr(FRIENDS, json.dumps(friends, indent=1))
        listed = [one.model_dump(mode="json", exclude_unset=True) for one in results]
        archive.writestr(RESULTS, json.dumps(listed, indent=1))
        archive.close()

    await run(finish)
    yield pipe.collect()


async def _friends(context: DataContext, caller: Caller, most: int) -> dict[str, list[object]]:
    """Describe the caller's tables among friends, and their browsers that are sent notices."""
    found: list[object] = []
    for first in await context.store.tables_with_friends(caller.players, most):
        games = await context.store.games_at(first, None)
        own = [one for one in games if one.summary.seats_of(caller.players)]
        _, by_person, by_pair = await tables.record(context, own)
        record = [
            {"names": [seat.name for seat in seats], "games": n, "won": won, "tens_caught": tens}
            for seats, n, won, tens in (*by_person, *by_pair)
        ]
        ids = [one.id[:IDENTITY] for one in own]
        found.append({"games": ids, "record": record, "challenges": tables.challenges_at(own)})
    browsers = await context.store.subscriptions_of(caller.id)
    return {
        "tables": found,
        "notices": [{"endpoint": one.endpoint, "language": one.language} for one in browsers],
    }


async def _unsealed_log(context: DataContext, listing: Listing) -> list[Entry]:
    """Return a table's log, or nothing for an evening's table whose round is not over."""
    if listing.summary.evening and await locks.is_sealed(
        context, (await context.rooms.get(listing.id)).table
    ):
        return []
    return await context.store.log(listing.id, 0)


def _add_what_the_file_lacks(result: Result, copy: Copy, attempt: Attempt | None) -> None:
    table = copy.table
    result.first_dealer = entries_of(table).first_dealer + 1
    if table.setup.best_of > 1:
        result.best_of = table.setup.best_of
    if table.is_slow:
        result.pace = "slow"
    if score := table.match_score:
        result.won_before = WonBefore(games=list(score.games), matches=list(score.matches))
    if branched := table.part(e.Branched):
        result.original_points = list(branched.points)
    if helped := sorted((one for one in table.helped if one[1] + 1 in result.seats), key=str):
        result.helped = [Help(deal=n + 1, seat=seat + 1, after=at) for n, seat, at in helped]
    if table.played_out:
        result.played_out = [
            PlayedOut(deal=number + 1, seat=seat + 1, after=cards)
            for number, seat, cards in sorted(table.played_out)
        ]
    if copy.taken_back:
        result.taken_back = copy.taken_back
    if attempt:
        result.challenge = AttemptFacts(
            id=attempt.challenge,
            day=date.fromisoformat(attempt.day) if attempt.day else None,
            margin=attempt.margin,
            counts=attempt.counts,
            deals=set_deals(table).count,
        )
        if duel := table.part(e.DuelEnded):
            result.challenge.duel = DuelFacts(level=duel.level, result=duel.result)


def _result(listing: Listing, caller: Caller, zone: tzinfo | None) -> Result:
    summary, marks = listing.summary, listing.summary.why_not_counted(caller.players)
    return Result(
        file=None,
        date=datetime.fromtimestamp(int(listing.updated), zone),
        kind=summary.kind,
        level=summary.setup.level,
        seats=[seat + 1 for seat in summary.seats_of(caller.players)],
        result=summary.result(caller.players),
        totals=summary.totals,
        hints_or_undo="aided" in marks,
        marks=marks,
        among_people=summary.among_people,
    )
