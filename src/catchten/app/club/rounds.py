"""Beginning and ending an evening's rounds. Any node may do so, and any step may be repeated."""

import random
from collections import Counter
from contextlib import suppress
from functools import partial

from catchten.app.club.context import Club
from catchten.app.club.model import draw
from catchten.app.club.model.evenings import Evening, Participant, Round, obstacle, opening
from catchten.app.club.store import CountedEvening
from catchten.app.core.errors import ConflictError, NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.core.room import Room
from catchten.coach.par import par
from catchten.rules.deal import shuffled
from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.errors import TableError
from catchten.tables.log import Write

_LOOK_EVERY = 5  # seconds, for tables that nobody is at


async def begin(club: Club, evening: Evening) -> None:
    """Draw the next round and open its tables. Raises ConflictError if the evening has changed."""
    context, store = club.context, club.store
    entries = [one for one in await store.entries(evening.id) if one.playing]
    if why_not := obstacle(evening, entries):
        raise why_not
    past = [round_ for round_, _ in await store.rounds(evening.id)]
    round_ = await context.pool.run(
        partial(_draw, evening, entries, past, context.chance), Priority.HINT
    )
    after = evening.next_round(context.clock.play())

    def tables() -> list[Write]:
        members = {one.member.id: one.member for one in entries}
        return [
            context.rooms.first_write(context.new_id(), opening(after, round_, number, members))
            for number in range(len(round_.tables))
        ]

    try:
        await store.begin_round(
            evening, after, round_, await context.pool.run(tables, Priority.HINT)
        )
    finally:
        club.changed()


def _draw(
    evening: Evening, entries: list[Participant], past: list[Round], chance: random.Random
) -> Round:
    rules, partners = evening.setup.rules(), {one.member.id: one.partner for one in entries}
    lot = random.Random(chance.getrandbits(64))  # the search takes too many for the system's source
    groups = draw.paired(partners, lot) if evening.fixed_pairs else [(one,) for one in partners]
    if evening.real_cards:
        rests = Counter(one for round_ in past for one in round_.resting)
        groups = draw.filling_tables(groups, rules, rests, lot)
    tables = draw.draw(groups, rules, [round_.tables for round_ in past], lot)
    resting = sorted(partners.keys() - {one for table in tables for one in table})
    deals = [] if evening.real_cards else _deals(evening, chance)
    pars = [par(dealt.deal(rules)) for dealt in deals]
    return Round(deals=deals, par=pars, tables=tables, resting=resting, count=evening.deals)


def _deals(evening: Evening, chance: random.Random) -> list[e.Dealt]:
    """Shuffle a round's deals, with the deal passing to the left."""
    rules = evening.setup.rules()
    first = chance.randrange(rules.players)
    dealers = [(first + number) % rules.players for number in range(evening.deals)]
    return [e.Dealt.of(shuffled(rules, dealer, chance)) for dealer in dealers]


async def change(club: Club, before: Evening, after: Evening, absent: list[str]) -> None:
    if after.phase == "ended" and after.real_cards:
        for _, results in await club.store.rounds(after.id):
            for room in await _rooms(club, list(results)):
                await room.act(lambda table: [] if table.stopped else [e.Stopped()])
    try:
        await club.store.change_evening(before, after, absent)
    finally:
        club.changed()


async def _rooms(club: Club, table_ids: list[str]) -> list[Room]:
    """Load the tables' rooms, leaving out any that is damaged so that it holds nothing up."""
    rooms = []
    for table_id in table_ids:
        with suppress(NotFoundError, TableError):
            rooms.append(await club.context.rooms.get(table_id))
    return rooms


async def advance(club: Club, counted: CountedEvening) -> float | None:
    """Do what is due. Returns the seconds until something may be, if only time can bring that."""
    evening, now = counted.evening, club.context.clock.play()
    left = (evening.due or 0) - now
    with suppress(ConflictError):
        if evening.phase == "playing" and (not counted.tables_left or evening.must_stop(now)):
            await _close(club, evening)
            return _LOOK_EVERY
        if evening.phase == "playing" and not evening.real_cards:
            await _stop_deserted(club, evening)
            return min(left, _LOOK_EVERY)
        due = evening.phase == "interval" and evening.due and left <= 0
        if due and not obstacle(evening, await club.store.entries(evening.id)):
            await begin(club, evening)
    return left if left > 0 else None


async def _stop_deserted(club: Club, evening: Evening) -> None:
    """Stop the tables that nobody came to, and those that everybody left once no other plays on.

    Not while no player at all is heard from, since then it is the hall's network that has failed.
    """
    context, wait = club.context, club.context.timeouts.absence
    now = context.clock.play()
    if now < max(evening.began + wait, club.looked_at.get(evening.id, 0) + min(wait, _LOOK_EVERY)):
        return
    club.looked_at[evening.id] = now
    if not await _is_any_player_heard(club, evening):
        return
    _, results = await club.store.round(evening.id, evening.begun - 1)
    going = await context.store.listings([one for one in results if not results[one].finished])
    since = context.clock.now() - wait  # a table with a later event is in use on some node
    ids = [one.id for one in going if one.id in context.rooms.loaded or one.updated <= since]
    rooms = [room for room in await _rooms(club, ids) if not room.listeners]
    left = [
        room for room in rooms if set(room.table.people) <= room.table.away | room.table.awaited
    ]
    for room in left:
        if len(left) == len(going) or set(room.table.people) <= room.table.awaited:
            await room.act(seating.stop)


async def _is_any_player_heard(club: Club, evening: Evening) -> bool:
    """Return whether any player's page is connected. Others may be on another network."""
    for room in club.context.rooms.loaded.values():
        round_ = room.table.part(e.EveningRound)
        if round_ and round_.evening == evening.id and set(room.here) & set(room.table.people):
            return True
    entries = await club.store.entries(evening.id) if club.looking else []
    return any(one.playing and one.member.player in club.looking for one in entries)


async def _close(club: Club, evening: Evening) -> None:
    """Close the round if its tables are done, or else stop them, so that a later call can."""
    context = club.context
    round_, results = await club.store.round(evening.id, evening.begun - 1)
    going = [] if evening.real_cards else [one for one in results if not results[one].finished]
    if rooms := await _rooms(club, going):
        for room in rooms:
            await room.act(seating.stop)
        return
    now, absent, came = context.clock.play(), set[str | None](), set[str | None]()
    for seats, result in zip(round_.tables, results.values(), strict=True):
        for seat, one in enumerate(seats):
            (absent if seat in result.absent else came).add(one)
    # Whoever had no time to come is still drawn for the next round.
    gone = (
        absent - came
        if now >= evening.began + context.timeouts.absence or not evening.ending
        else ()
    )
    club.looked_at.pop(evening.id, None)
    after = evening.after_round(now + context.timeouts.interval)
    await change(club, evening, after, sorted(map(str, gone)))
