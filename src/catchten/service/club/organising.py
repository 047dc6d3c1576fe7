"""What organisers do. Whoever calls these has checked that with `members.organiser`."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from catchten.club.challenges import MOST_DEALS, setup_of
from catchten.club.evenings import MOST_ROUNDS, Evening
from catchten.club.members import Member, Season
from catchten.rules import CatchTenError
from catchten.service import erase
from catchten.service.caller import Caller, hashed
from catchten.service.club import evenings, members, rounds
from catchten.service.club.club import Club
from catchten.service.club.protocols import CountedEvening
from catchten.service.club.requests import (
    ClubChange,
    EntryChange,
    Joining,
    MemberChange,
    NewEvening,
    SeasonChange,
)
from catchten.service.errors import ConflictError, NotFoundError, StoreError
from catchten.service.replies import Found
from catchten.tables import events as e
from catchten.tables import openings, seating
from catchten.tables.errors import TableError
from catchten.tables.names import clean_name
from catchten.tables.policy import policy_of
from catchten.tables.summary import Listing
from catchten.tables.table import Table

LIMITS = {"rounds": MOST_ROUNDS, "deals": MOST_DEALS, "minutes": 240}


async def change_club(club: Club, asked: ClubChange) -> None:
    if asked.open is not None:
        await club.store.change_club_settings({"is_open": asked.open})
    if asked.replace:
        key = secrets.token_urlsafe(24 if asked.replace == "organiser" else 12)
        await club.store.change_club_settings({f"{asked.replace}_key": key})


async def keep_season(club: Club, number: int, asked: SeasonChange) -> None:
    """The number after the last begins a new one."""
    if not 1 <= number <= len(await club.store.seasons()) + 1:
        raise NotFoundError("no_page")
    await club.store.keep_season(Season(number, asked.name.strip(), asked.best))


async def find_member(club: Club, member_id: str) -> Member:
    found = await club.store.members_by_id([member_id] if member_id.isalnum() else [])
    if member_id not in found or not found[member_id].name:
        raise NotFoundError("no_member")
    return found[member_id]


async def change_member(club: Club, caller: Caller, member: Member, asked: MemberChange) -> None:
    """Whoever is barred loses their seats at the club's tables, and is no organiser."""
    changes = asked.model_dump(exclude_none=True)
    if member.player in caller.players and (asked.barred or asked.organiser is False):
        raise CatchTenError("not_yourself")
    if asked.organiser and not member.linked:
        raise CatchTenError("not_linked", name=member.name)
    if asked.name is not None:
        changes["name"] = clean_name(asked.name)
    if changes.get("barred", member.barred):
        changes["organiser"] = False
    try:
        await club.store.change_member(member.id, changes or {"barred": member.barred})
    except ConflictError:
        raise CatchTenError("name_in_club", name=changes["name"]) from None
    if asked.barred:
        players = await club.store.ids_of(member.player)
        going = await club.registry.store.tables_of(players, finished=False, skip=0, most=1000)

        def remove(table: Table) -> list[e.Event]:
            barred = [e.Barred(player=one) for one in table.people if one in players]
            return [*barred, *seating.forget(table, players)]

        for listing in filter(_is_the_clubs, going):
            with suppress(NotFoundError, TableError):
                room = await club.registry.room(listing.id)
                await room.act(remove)


async def erase_member(club: Club, caller: Caller, member: Member) -> None:
    """From the club and its tables. Their private games stay theirs."""
    them = await _other_member(club, caller, member)
    for table_id in await _club_tables(club, them):
        await erase.leave_table(club.registry, them, table_id)
    await members.erase(club, member)


async def unlink_member(club: Club, caller: Caller, member: Member) -> None:
    """Whoever next joins under the name has its rating, its places and its seats in the club.

    No private game goes with them, or an organiser could take it.
    """
    them = await _other_member(club, caller, member)
    heir = hashed(f"after {member.player}")[:20]  # the same if this is cut short and asked again
    for table_id in await _club_tables(club, them):
        with suppress(NotFoundError, TableError):
            room = await club.registry.room(table_id)
            await room.act(lambda table: seating.transfer(table, them.players, heir))
        # The name now stands under the new id alone, where a later erasure will find it.
        await club.registry.store.strike_names(table_id, them.players)
    await club.store.change_member(member.id, {"player": heir, "linked": False, "organiser": False})


async def free_own_name(club: Club, caller: Caller, asked: Joining) -> None:
    """Whoever joins by the organisers' link may have no other organiser to do it for them."""
    key = (await club.store.club_settings()).organiser_key
    if await members.membership(club, caller) or not members.is_key(asked.key, key):
        return
    member = await club.store.member_named(clean_name(asked.name))
    if member and member.linked and not member.barred:
        if not asked.take_over:
            raise CatchTenError("take_over_name", name=member.name)
        await unlink_member(club, caller, member)


async def _other_member(club: Club, caller: Caller, member: Member) -> Caller:
    if member.player in caller.players:
        raise CatchTenError("not_yourself")
    return Caller(tuple(await club.store.ids_of(member.player)), caller.say)


async def _club_tables(club: Club, them: Caller) -> list[str]:
    store = club.registry.store
    return [
        table_id
        for table_id in await store.table_ids(them.players)
        if any(map(_is_the_clubs, await store.listings([table_id])))
    ]


def _is_the_clubs(listing: Listing) -> bool:
    summary = listing.summary
    return summary.published or bool(summary.evening) or policy_of(summary.kind).rated


async def close_table(club: Club, table_id: str) -> None:
    """One that has not dealt is deleted. At any other, the deal is played out and the game ends."""
    for listing in await club.registry.store.listings([table_id] if table_id.isalnum() else []):
        if not _is_the_clubs(listing):
            raise NotFoundError("no_table")
        if listing.phase == "lobby":
            await club.registry.delete(table_id)
        else:
            await (await club.registry.room(table_id)).act(seating.stop)


async def new_evening(club: Club, caller: Caller, new: NewEvening) -> Found:
    asked = new.setup.checked()
    for key, most in LIMITS.items():
        if not 1 <= getattr(new, key) <= most:
            raise CatchTenError("evening_limit", key=key, most=most)
    rules = asked.rules()
    if new.fixed_pairs and rules.players != 2 * rules.sides:
        raise CatchTenError("pairs_only")
    evening = Evening(
        **new.model_dump(exclude={"setup", "name"}),
        id=caller.new_id(),
        name=new.name.strip(),
        at=time.time(),
        season=(await club.store.seasons())[-1].number,
        setup=setup_of(rules, asked.level).model_copy(update={"timer": asked.timer}),
    )
    await club.store.add_evening(evening)
    return {"id": evening.id}


async def enter_by_name(club: Club, counted: CountedEvening, name: str) -> None:
    """For someone with no phone, who becomes a member if need be."""
    evenings.check_unended(counted.evening)
    if not await club.store.member_named(name := clean_name(name)):
        with suppress(ConflictError):
            await club.store.add_member(Member(new := openings.new_id(), new, name, linked=False))
    if member := await club.store.member_named(name):
        await evenings.change_entry(club, counted, member, EntryChange())


async def begin_round(club: Club, evening: Evening, number: int) -> None:
    """By its number, so that a second press, or a second organiser, begins no other."""
    if number < evening.begun:
        return
    evenings.check_unended(evening)
    if number > evening.begun or evening.phase == "playing":
        raise CatchTenError("not_now")
    try:
        await rounds.begin(club, evening)
    except ConflictError:
        if (await evenings.find(club, evening.id)).evening.begun <= number:
            raise StoreError("storage") from None  # asking again sorts it out


async def end_round(club: Club, evening: Evening, number: int) -> None:
    def ended(now: Evening) -> Evening:
        playing = now.phase == "playing" and number == now.begun - 1
        return now.model_copy(update={"ending": True}) if playing else now

    await _change(club, evening, ended)


async def end_evening(club: Club, evening: Evening) -> None:
    if not evening.begun:
        raise CatchTenError("not_now")
    await _change(club, evening, lambda now: now if now.phase == "ended" else now.ended_early())


async def _change(club: Club, evening: Evening, changed: Callable[[Evening], Evening]) -> None:
    try:
        await rounds.change(club, evening, changed(evening), [])
    except ConflictError:
        await _change(club, (await evenings.find(club, evening.id)).evening, changed)


async def delete_evening(club: Club, evening: Evening) -> None:
    """It leaves the league. Its tables stay with their players, and ratings as they are."""
    if not await club.store.delete_evening(evening.id):
        raise CatchTenError("not_now")
