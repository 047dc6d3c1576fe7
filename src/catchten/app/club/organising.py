"""What organisers do. Whoever calls these has checked that with `members.organiser`."""

from collections.abc import Callable
from contextlib import suppress

from catchten.app.challenges.model import setup_of
from catchten.app.club import evenings, members, rounds
from catchten.app.club.context import Club
from catchten.app.club.evenings import ThisEvening
from catchten.app.club.members import ThisMember
from catchten.app.club.model.evenings import MOST_ROUNDS, Evening
from catchten.app.club.model.members import Member, Season
from catchten.app.club.requests import (
    ClubChange,
    EntryChange,
    EveningChange,
    MemberChange,
    NewEntry,
    NewEvening,
    SeasonChange,
)
from catchten.app.core.caller import Caller
from catchten.app.core.errors import ConflictError, NotFoundError, StoreError
from catchten.app.core.replies import Found
from catchten.app.data import erase
from catchten.app.players import identity
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.commands import NewSetup
from catchten.tables.errors import TableError
from catchten.tables.kinds import policy_of
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.summary import Listing
from catchten.tables.table import Table

LIMITS = {"rounds": MOST_ROUNDS, "deals": MOST_DEALS, "minutes": 240}


async def change_club(club: Club, asked: ClubChange) -> None:
    if asked.open is not None:
        await club.store.change_club_settings({"is_open": asked.open})
    if asked.replace:
        key = identity.new_token(club.context, 24 if asked.replace == "organiser" else 12)
        await club.store.change_club_settings({f"{asked.replace}_key": key})


async def keep_season(club: Club, number: int, asked: SeasonChange) -> None:
    """Change a season, or begin a new one if the number is that after the last."""
    seasons = await club.store.seasons()
    if not 1 <= number <= len(seasons) + 1:
        raise NotFoundError("no_page")
    best = asked.best or seasons[:number][-1].best
    await club.store.keep_season(Season(number, asked.name.strip(), best))


async def change_member(
    club: Club, caller: Caller, member: ThisMember, asked: MemberChange
) -> None:
    """Change a member. One who is barred loses their seats at the club's tables and their role."""
    changes = asked.model_dump(exclude_none=True)
    if member.player in caller.players and (asked.barred or asked.organiser is False):
        raise CatchTenError("not_yourself")
    if asked.organiser and not member.linked:
        raise CatchTenError("not_linked", name=member.name)
    if asked.name is not None:
        changes["name"] = members.club_name(asked.name)
    if changes.get("barred", member.barred):
        changes["organiser"] = False
    try:
        await members.change(club, member, changes or {"barred": member.barred})
    except ConflictError:
        raise CatchTenError("name_in_club", name=changes["name"]) from None
    if asked.barred:
        players = await club.store.ids_of(member.player)

        def remove(table: Table) -> list[e.Event]:
            """Bar the players here.

            A finished game stays as it was, but they get no seat in the next.
            """
            known = {*table.people, *(one.player for one in table.held)} - set(table.barred)
            barred: list[e.Event] = [e.Barred(player=one) for one in players if one in known]
            if table.phase == "finished":
                return [] if table.rematch or table.part(e.EveningRound) else barred
            return [*barred, *seating.forget(table, players)] if barred else []

        for table_id in await club_tables(club, Caller(tuple(players), caller.say)):
            with suppress(NotFoundError, TableError):
                await (await club.context.rooms.get(table_id)).act(remove)


async def erase_member(club: Club, caller: Caller, member: ThisMember) -> None:
    """Erase a member from the club and its tables. Their private games stay theirs."""
    them = await other_member(club, caller, member)
    for table_id in await club_tables(club, them):
        await erase.leave_table(club.context, them, table_id)
    await members.erase(club, member)


async def other_member(club: Club, caller: Caller, member: Member) -> Caller:
    if member.player in caller.players:
        raise CatchTenError("not_yourself")
    return Caller(tuple(await club.store.ids_of(member.player)), caller.say)


async def club_tables(club: Club, them: Caller) -> list[str]:
    store = club.store
    ids = await store.table_ids(them.players)
    found = [one for n in range(0, len(ids), 500) for one in await store.listings(ids[n : n + 500])]
    return [one.id for one in found if _is_the_clubs(one)]


def _is_the_clubs(listing: Listing) -> bool:
    summary = listing.summary
    return summary.published or bool(summary.evening) or policy_of(summary.kind).rated


async def close_table(club: Club, table_id: str) -> None:
    """Close a club's table: delete it if it has not dealt, or else play its deal out and end it."""
    for listing in await club.store.listings([table_id] if table_id.isalnum() else []):
        if not _is_the_clubs(listing):
            raise NotFoundError("no_table")
        if listing.phase == "lobby":
            await club.context.rooms.delete(table_id)
        else:
            await (await club.context.rooms.get(table_id)).act(seating.stop)


async def new_evening(club: Club, caller: Caller, new: NewEvening) -> Found:
    evening = Evening(
        **new.model_dump(exclude={"setup", "name"}),
        id=club.context.new_id(caller),
        name=new.name.strip(),
        at=club.context.clock.now(),
        season=(await club.store.seasons())[-1].number,
        setup=_setup_of(new.setup),
    )
    await club.store.add_evening(_checked(evening))
    return {"id": evening.id}


def _setup_of(asked: NewSetup) -> e.Setup:
    return setup_of(asked.checked().rules(), asked.level).model_copy(update={"timer": asked.timer})


def _checked(evening: Evening) -> Evening:
    for key, most in LIMITS.items():
        if not 1 <= getattr(evening, key) <= most:
            raise CatchTenError("evening_limit", key=key, most=most)
    rules = evening.setup.rules()
    if evening.fixed_pairs and rules.players != 2 * rules.sides:
        raise CatchTenError("pairs_only")
    return evening


async def change_evening(club: Club, counted: ThisEvening, asked: EveningChange) -> None:
    changes = asked.model_dump(exclude_none=True)
    if asked.name is not None:
        changes["name"] = asked.name.strip()
    if asked.setup:
        changes["setup"] = _setup_of(asked.setup)

    def changed(now: Evening) -> Evening:
        evenings.check_unended(now)
        after = _checked(now.model_copy(update=changes))
        fixed = ("setup", "real_cards", "fixed_pairs")
        if now.begun and any(getattr(now, key) != getattr(after, key) for key in fixed):
            raise CatchTenError("evening_begun")
        if after.rounds < now.begun:
            raise CatchTenError("rounds_begun", rounds=now.begun)
        if now.closing and after.rounds != now.rounds:
            raise CatchTenError("evening_over")
        return after.after_round(now.due) if now.phase == "interval" else after

    await _change(club, counted.evening, changed)


async def enter_by_name(club: Club, caller: Caller, counted: ThisEvening, asked: NewEntry) -> None:
    """Enter someone who has no phone. They become a member, unless they are said to be one."""
    evenings.check_unended(counted.evening)
    name, new = members.club_name(asked.name), club.context.new_id(caller)
    with suppress(ConflictError):
        await club.store.add_member(Member(new, new, name, linked=False))
    if member := await club.store.member_named(name):
        if member.id != new and not asked.same_person:
            raise CatchTenError("is_it_member", name=member.name)
        await evenings.change_entry(club, counted, member, EntryChange())


async def begin_round(club: Club, counted: ThisEvening, number: int) -> None:
    """Begin the round of this number, so that a second press or organiser begins no other."""
    if number < (evening := counted.evening).begun:
        return
    evenings.check_unended(evening)
    if number > evening.begun or evening.phase == "playing" or number >= evening.rounds:
        raise CatchTenError("not_now")
    try:
        await rounds.begin(club, evening)
    except ConflictError:
        if (await evenings.find(club, evening.id)).evening.begun <= number:
            raise StoreError("storage") from None  # asking again sorts it out


async def end_round(club: Club, counted: ThisEvening, number: int) -> None:
    def ended(now: Evening) -> Evening:
        playing = now.phase == "playing" and number == now.begun - 1
        return now.model_copy(update={"ending": True}) if playing else now

    await _change(club, counted.evening, ended)


async def end_evening(club: Club, counted: ThisEvening) -> None:
    if not counted.evening.begun:
        raise CatchTenError("not_now")
    await _change(
        club, counted.evening, lambda now: now if now.phase == "ended" else now.ended_early()
    )


async def _change(club: Club, evening: Evening, changed: Callable[[Evening], Evening]) -> None:
    try:
        await rounds.change(club, evening, changed(evening), [])
    except ConflictError:
        await _change(club, (await evenings.find(club, evening.id)).evening, changed)


async def delete_evening(club: Club, evening_id: str) -> None:
    """Delete an evening, from the league too. Its players keep their tables and ratings."""
    if evening_id not in await club.store.damaged_evenings():
        await evenings.find(club, evening_id)
    if not await club.store.delete_evening(evening_id):
        raise CatchTenError("not_now")
    club.changed()
