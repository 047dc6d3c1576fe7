"""Beginning and ending an evening's rounds. Any node may do so, and any step may be repeated."""

import random
import time
from collections import Counter
from contextlib import suppress
from functools import partial

from catchten.club import draw
from catchten.club.evenings import Evening, Participant, Round, opening
from catchten.coach.par import par
from catchten.rules import CatchTenError
from catchten.rules.deal import shuffled
from catchten.service.club.club import Club
from catchten.service.club.protocols import CountedEvening
from catchten.service.errors import ConflictError, NotFoundError
from catchten.service.protocols import Priority
from catchten.tables import events as e
from catchten.tables import openings, seating
from catchten.tables.errors import TableError
from catchten.tables.log import Write, to_writes
from catchten.tables.table import Table


async def begin(club: Club, evening: Evening) -> None:
    """Raises ConflictError if the evening has changed meanwhile."""
    store, run = club.store, partial(club.registry.pool.run, priority=Priority.HINT)
    entries = [one for one in await store.entries(evening.id) if one.playing]
    past = [drawn for drawn, _ in await store.rounds(evening.id)]
    drawn = await run(partial(_draw, evening, entries, past))
    after = evening.next_round(time.time())

    def tables() -> list[Write]:
        members, now = {one.member.id: one.member for one in entries}, time.time()
        return [
            to_writes(Table(openings.new_id()), opening(after, drawn, number, members), now)[0]
            for number in range(len(drawn.tables))
        ]

    await store.begin_round(evening, after, drawn, await run(tables))


def _draw(evening: Evening, entries: list[Participant], past: list[Round]) -> Round:
    rules, partners = evening.setup.rules(), {one.member.id: one.partner for one in entries}
    chance = random.Random()
    groups = draw.paired(partners, chance) if evening.fixed_pairs else [(one,) for one in partners]
    if groups and evening.real_cards:
        if None in groups[-1]:  # they would sit out every round
            name = next(one.member.name for one in entries if one.member.id == groups[-1][0])
            raise CatchTenError("no_partner", name=name)
        rests = Counter(one for drawn in past for one in drawn.resting)
        groups = draw.filling_tables(groups, rules, rests, chance)
    if not groups:
        raise CatchTenError("too_few_people", fewest=rules.players if evening.real_cards else 1)
    tables = draw.draw(groups, rules, [drawn.tables for drawn in past], chance)
    resting = sorted(partners.keys() - {one for table in tables for one in table})
    deals = [] if evening.real_cards else _deals(evening)
    pars = [par(dealt.deal(rules)) for dealt in deals]
    return Round(deals=deals, par=pars, tables=tables, resting=resting)


def _deals(evening: Evening) -> list[e.Dealt]:
    """The operating system shuffles, and the deal passes to the left."""
    rules, chance = evening.setup.rules(), random.SystemRandom()
    first = chance.randrange(rules.players)
    dealers = [(first + number) % rules.players for number in range(evening.deals)]
    return [e.Dealt.of(shuffled(rules, dealer, chance)) for dealer in dealers]


async def change(club: Club, before: Evening, after: Evening, absent: list[str]) -> None:
    if after.phase == "ended" and after.real_cards:
        for _, results in await club.store.rounds(after.id):
            for table_id in results:
                with suppress(NotFoundError, TableError):
                    room = await club.registry.room(table_id)
                    await room.act(lambda table: [] if table.stopped else [e.Stopped()])
    await club.store.change_evening(before, after, absent)


async def advance(club: Club, counted: CountedEvening) -> None:
    """Do what is due."""
    evening, now = counted.evening, time.time()
    with suppress(ConflictError):
        if evening.phase == "playing" and (not counted.tables_left or evening.must_stop(now)):
            await _close(club, evening)
        elif evening.phase == "interval" and evening.due and now >= evening.due:
            try:
                await begin(club, evening)
            except CatchTenError as error:
                if error.code not in ("too_few_people", "no_partner"):
                    raise
                await change(club, evening, evening.model_copy(update={"due": None}), [])


async def _close(club: Club, evening: Evening) -> None:
    """A table that is stopped plays its deal out, so the round closes at a later call."""
    drawn, results = await club.store.round(evening.id, evening.begun - 1)
    going = False
    for table_id in (one for one in results if not results[one].finished):
        if not evening.real_cards:
            with suppress(NotFoundError, TableError):  # a damaged table must not hold up the rest
                await (await club.registry.room(table_id)).act(seating.stop)
                going = True
    if not going:
        seated = zip(drawn.tables, results.values(), strict=True)
        absent = [str(seats[seat]) for seats, result in seated for seat in result.absent]
        after = evening.after_round(time.time() + club.registry.services.timeouts.interval)
        await change(club, evening, after, absent)
