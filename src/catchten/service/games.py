"""Open a table, find one, take its file or a hint, and drop it."""

from contextlib import suppress
from functools import partial

from catchten import coach, records
from catchten.coach import hints, review
from catchten.coach.par import par
from catchten.service import locks, study
from catchten.service.caller import Caller
from catchten.service.errors import NotFoundError
from catchten.service.protocols import Priority
from catchten.service.registry import Registry
from catchten.service.replies import Example, Found, Hint, Par
from catchten.service.requests import NewPad, NewTable
from catchten.service.room import Room
from catchten.tables import decide, match, seating
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds import game, lesson, pad, policy_of
from catchten.tables.summary import Listing
from catchten.tables.table import CODE_SIGNS, Table


async def open_game(registry: Registry, caller: Caller, new: NewTable) -> Found:
    opening = game.against_bots if new.start else game.for_friends
    return await registry.open(caller, opening(caller.id, new.setup.checked(), new.name))


async def open_lesson(registry: Registry, caller: Caller) -> Found:
    return await registry.open(caller, lesson.opening(caller.id))


async def open_pad(registry: Registry, caller: Caller, new: NewPad) -> Found:
    events = pad.opening(caller.id, new.setup.checked(), new.names, new.dealer)
    return await registry.open(caller, events)


async def find(registry: Registry, typed: str) -> Found:
    code = "".join(sign for sign in typed.upper() if sign in CODE_SIGNS)
    if table_id := await registry.store.find(code):
        return {"id": table_id}
    raise NotFoundError("no_code")


async def visit(registry: Registry, caller: Caller, table_id: str) -> Room:
    """The room, if the caller may see it. Whatever shows a table to someone starts here."""
    room = await registry.room(table_id)
    room.table.check_visible(player := caller.at(room.table))
    if player != room.table.host and player not in room.table.people:
        await locks.check_sealed(registry, room.table)
        await locks.check(registry, caller, locks.lock_of(room.table))
    if room.table.kind == "pad":
        await _follow_corrections(registry, room)
    if (gone := room.table.rematch) and not await registry.store.listings([gone]):
        last = await latest(registry, table_id)
        instead = e.Rematched(table=None if last == table_id else last)
        await room.act(lambda table: [instead] if table.rematch == gone else [])
    return room


async def latest(registry: Registry, table_id: str) -> str:
    """The latest game of a table, from the id of any of its games."""
    found = await registry.store.first_and_last_game(table_id) if table_id.isalnum() else None
    return found[1] if found else table_id


async def in_play(registry: Registry, caller: Caller, table_id: str) -> Room:
    """Where a table's link leads: its latest game, unless the caller has yet to accept that."""
    last = await latest(registry, table_id)
    if last != table_id:
        table = (await registry.room(last)).table
        offered = table.previous == table_id and caller.at(table) in table.invited
        last = table_id if offered else last
    return await visit(registry, caller, last)


async def invitation(registry: Registry, caller: Caller, table_id: str) -> str:
    """The path of a table's link, which is the same for all its games."""
    await visit(registry, caller, table_id)
    first, _ = await registry.store.first_and_last_game(table_id) or (table_id, "")
    return f"t/{first}"


async def with_deals(registry: Registry, caller: Caller, table_id: str) -> Table:
    """The table, if the caller may also see every card of its finished deals."""
    table = (await visit(registry, caller, table_id)).table
    await locks.check_sealed(registry, table)
    return table


async def _follow_corrections(registry: Registry, room: Room, back: int = 10) -> None:
    """An earlier pad of the evening may have another winner by now."""
    if back and room.table.match_score and (previous := room.table.match_score.previous):
        with suppress(NotFoundError, TableError):
            earlier = await registry.room(previous)
            await _follow_corrections(registry, earlier, back - 1)
            carried = match.score_after(earlier.table)
            await room.act(lambda table: [] if table.match_score == carried else [carried])


async def pars(registry: Registry, caller: Caller, table_id: str) -> Par:
    game = (await with_deals(registry, caller, table_id)).game
    deals = [review.finished_deal(game, number) for number in review.reviewable(game)]
    return {"par": [await registry.pool.run(partial(par, deal), Priority.HINT) for deal in deals]}


async def game_file(registry: Registry, caller: Caller, table_id: str) -> str:
    """With only the cards that the caller has seen."""
    table = await with_deals(registry, caller, table_id)
    return records.dumps(table.record(caller.at(table), caller.say))


async def hint(registry: Registry, caller: Caller, table_id: str) -> Hint:
    _, advice = await _advice(registry, caller, table_id)
    told = hints.difference(advice)
    reason = advice.message(caller.say.code)
    return {"card": str(advice.card), "reason": reason, "example": bool(told and told.example)}


async def hint_example(registry: Registry, caller: Caller, table_id: str) -> Example:
    table, advice = await _advice(registry, caller, table_id)
    names = study.names_in(table.record(caller.at(table), caller.say), caller.say)
    work = partial(study.example, names, advice, table.game.totals, table.game.turn, caller.say)
    return await registry.pool.run(work, Priority.HINT)


async def _advice(registry: Registry, caller: Caller, table_id: str) -> tuple[Table, coach.Hint]:
    room = await visit(registry, caller, table_id)
    table = room.table
    seat = decide.seat_to_hint(table, caller.at(table))
    advice = await registry.pool.run(partial(coach.hint, table.game.view(seat)), Priority.HINT)
    await room.act(lambda now: decide.note_hint(now, seat, table.seq))
    return table, advice


async def drop(registry: Registry, caller: Caller, table_id: str) -> None:
    """Give up an unfinished game. It is deleted, unless others play it: then a bot has the seat.

    An attempt at a challenge is only hidden, or dropping it would allow a second.
    """
    for listing in await registry.store.listings([table_id] if table_id.isalnum() else []):
        members = listing.summary.members
        if members.isdisjoint(caller.players):
            return
        if listing.phase == "finished":
            raise TableError("not_now")
        if not may_drop(listing):
            raise TableError("cannot_drop")
        if listing.summary.challenge:
            await registry.hide(table_id)
        elif members <= set(caller.players):
            await registry.delete(table_id)
        else:
            room = await registry.room(table_id)
            await room.act(lambda table: seating.forget(table, caller.players))


async def remove(registry: Registry, caller: Caller, table_id: str) -> None:
    """Take a finished game out of the caller's games and record. Other people's stay as they are.

    So do standings and ratings, or this would be a way out of a bad result.
    """
    found = await registry.store.listings([table_id] if table_id.isalnum() else [])
    if not found or not (own := sorted(found[0].summary.members.intersection(caller.players))):
        return
    summary = found[0].summary
    if found[0].phase != "finished":
        raise TableError("not_now")
    if summary.challenge:
        await registry.hide(table_id)
    elif len(own) == len(summary.members) and not policy_of(summary.kind).rated:
        await registry.delete(table_id)
    else:
        room = await registry.room(table_id)
        await room.act(lambda _: [e.Hidden(hidden=True, player=player) for player in own])


def may_drop(listing: Listing) -> bool:
    return listing.phase == "lobby" or policy_of(listing.summary.kind).allows_drop


async def decline(registry: Registry, caller: Caller, table_id: str) -> None:
    room = await registry.room(table_id)
    await room.act(lambda table: seating.forget(table, table.invited & set(caller.players)))
