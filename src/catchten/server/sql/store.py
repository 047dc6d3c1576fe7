"""The service's `Store` on a database: writes go in batches, and queries run in threads."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from catchten.server.sql.database import Database
from catchten.server.sql.writer import BatchWriter
from catchten.tables.log import Write

P = ParamSpec("P")
T = TypeVar("T")


def _threaded(
    query: Callable[Concatenate[Database, P], T],
) -> Callable[Concatenate["SqlStore", P], Coroutine[Any, Any, T]]:
    async def method(store: "SqlStore", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(query, store.database, *args, **kwargs)

    return method


class SqlStore:
    def __init__(self, database: Database) -> None:
        self.database, self.shared = database, database.shared
        self.writer = BatchWriter(database)

    async def append(self, writes: Sequence[Write]) -> None:
        await self.writer.append(writes)

    async def close(self) -> None:
        await self.writer.close()
        self.database.close()

    log = _threaded(Database.log)
    find = _threaded(Database.find)
    tables_of = _threaded(Database.tables_of)
    table_ids = _threaded(Database.table_ids)
    listings = _threaded(Database.listings)
    totals = _threaded(Database.totals)
    older = _threaded(Database.older)
    strike_names = _threaded(Database.strike_names)
    replace = _threaded(Database.replace)
    advance_clock = _threaded(Database.advance_clock)
    first_and_last_game = _threaded(Database.first_and_last_game)
    next_job_due = _threaded(Database.next_job_due)
    claim_job = _threaded(Database.claim_job)
    finish_job = _threaded(Database.finish_job)
    postpone_job = _threaded(Database.postpone_job)
    jobs_set_aside = _threaded(Database.jobs_set_aside)
    ungraded = _threaded(Database.ungraded)
    keep_grades = _threaded(Database.keep_grades)
    grades = _threaded(Database.grades)

    keep_challenge = _threaded(Database.keep_challenge)
    challenges = _threaded(Database.challenges)
    keep_benchmark = _threaded(Database.keep_benchmark)
    benchmarks = _threaded(Database.benchmarks)
    attempts_of = _threaded(Database.attempts_of)
    standings = _threaded(Database.standings)
    lines = _threaded(Database.lines)
    margins = _threaded(Database.margins)
    delete_challenges_older = _threaded(Database.delete_challenges_older)

    keep_review = _threaded(Database.keep_review)
    review = _threaded(Database.review)
    review_ids = _threaded(Database.review_ids)
    reviews_with = _threaded(Database.reviews_with)
    keep_review_seats = _threaded(Database.keep_review_seats)
    review_seats = _threaded(Database.review_seats)
    delete_reviews = _threaded(Database.delete_reviews)
    delete_reviews_older = _threaded(Database.delete_reviews_older)
    tokens = _threaded(Database.tokens)
    add_token = _threaded(Database.add_token)
    merge = _threaded(Database.merge)
    owner = _threaded(Database.owner)
    set_owner = _threaded(Database.set_owner)
    revoke = _threaded(Database.revoke)
    revoke_others = _threaded(Database.revoke_others)
    revoked_since = _threaded(Database.revoked_since)
    profile = _threaded(Database.profile)
    save_profile = _threaded(Database.save_profile)
    delete_player = _threaded(Database.delete_player)

    club_settings = _threaded(Database.club_settings)
    change_club_settings = _threaded(Database.change_club_settings)
    members_of = _threaded(Database.members_of)
    members_by_id = _threaded(Database.members_by_id)
    member_named = _threaded(Database.member_named)
    find_members = _threaded(Database.find_members)
    rated_members = _threaded(Database.rated_members)
    add_member = _threaded(Database.add_member)
    change_member = _threaded(Database.change_member)
    link_member = _threaded(Database.link_member)
    keep_pass = _threaded(Database.keep_pass)
    member_with_pass = _threaded(Database.member_with_pass)
    ids_of = _threaded(Database.ids_of)
    rate = _threaded(Database.rate)
    seasons = _threaded(Database.seasons)
    keep_season = _threaded(Database.keep_season)

    add_evening = _threaded(Database.add_evening)
    evening = _threaded(Database.evening)
    damaged_evenings = _threaded(Database.damaged_evenings)
    evenings_in = _threaded(Database.evenings_in)
    change_evening = _threaded(Database.change_evening)
    begin_round = _threaded(Database.begin_round)
    delete_evening = _threaded(Database.delete_evening)
    round = _threaded(Database.round)
    rounds = _threaded(Database.rounds)
    is_sealed = _threaded(Database.is_sealed)
    entries = _threaded(Database.entries)
    entry = _threaded(Database.entry)
    set_playing = _threaded(Database.set_playing)
    set_partner = _threaded(Database.set_partner)
    recount = _threaded(Database.recount)
    league_points = _threaded(Database.league_points)

    waiting_tables = _threaded(Database.waiting_tables)
    open_tables = _threaded(Database.open_tables)
    rated_tables = _threaded(Database.rated_tables)
    keep_listed = _threaded(Database.keep_listed)
    people_elsewhere = _threaded(Database.people_elsewhere)
