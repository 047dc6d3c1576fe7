"""Joining the club, who may do what in it, and leaving it for good."""

import secrets
from contextlib import suppress
from functools import partial
from typing import Any

from catchten.club.members import Member
from catchten.rules import CatchTenError
from catchten.service.caller import Caller
from catchten.service.club.club import Club
from catchten.service.club.requests import Joining
from catchten.service.errors import ConflictError, NotFoundError
from catchten.service.identity import store_player
from catchten.service.room import Room
from catchten.tables import commands as c
from catchten.tables import decide, openings
from catchten.tables import events as e
from catchten.tables.names import clean_name
from catchten.tables.policy import CLUB
from catchten.tables.table import Table


async def membership(club: Club, caller: Caller) -> Member | None:
    """Everything that needs a club starts here."""
    if club.name is None:
        raise NotFoundError("no_club")
    found = await club.store.members_of(caller.players)
    return min(found, key=lambda one: (not one.barred, one.player != caller.id), default=None)


async def reader(club: Club, caller: Caller) -> Member | None:
    """Raises unless the caller may see the club's tables, evenings and standings."""
    member = await membership(club, caller)
    if not (member and not member.barred) and not (await club.store.club_settings()).is_open:
        raise CatchTenError("barred_from_club" if member else "invitation_only")
    return member


async def organiser(club: Club, caller: Caller) -> Member:
    member = await membership(club, caller)
    if not (member and member.organiser):
        raise CatchTenError("organisers_only")
    return member


async def admitted(club: Club, caller: Caller, name: str, *, invited: bool = False) -> Member:
    """The caller as a member in good standing. A stranger joins now, under `name`."""
    member = await membership(club, caller)
    if member and member.barred:
        raise CatchTenError("barred_from_club")
    if member:
        return member
    if not (invited or (await club.store.club_settings()).is_open):
        raise CatchTenError("invitation_only")
    name = clean_name(name)
    if (entered := await club.store.member_named(name)) and not entered.linked:
        await store_player(club.registry, caller)
        await club.store.link_member(entered, caller.id)
    with suppress(ConflictError):
        await club.store.add_member(Member(openings.new_id(), caller.id, name))
    if member := await membership(club, caller):  # perhaps by the same request, sent twice
        return member
    raise CatchTenError("name_in_club", name=entered.name if entered else name)


async def join(club: Club, caller: Caller, asked: Joining) -> None:
    """The organiser's link also lifts a bar, so that whoever runs the server is never shut out."""
    member, settings = await membership(club, caller), await club.store.club_settings()
    organises = is_key(asked.key, settings.organiser_key)
    invited = is_key(asked.key, settings.invitation_key)
    if asked.key and not (organises or invited):
        raise CatchTenError("old_club_link")
    if not (member and organises):
        member = await admitted(club, caller, asked.name, invited=organises or invited)
    if organises:
        await club.store.change_member(member.id, {"organiser": True, "barred": False})


def is_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(), key.encode())


async def player_at(club: Club, caller: Caller, table: Table) -> str:
    """An organiser keeps any score pad of an evening, as the club."""
    if club.name and table.drawn and not table.drawn.deals:
        member = await membership(club, caller)
        if member and member.organiser:
            return CLUB
    return caller.at(table)


async def checked(
    club: Club, caller: Caller, room: Room, player: str, command: c.Command
) -> c.Command:
    """At a club's public and rated tables only members sit, under their own names."""
    table = room.table
    member: Member | None
    if player == CLUB:
        await organiser(club, caller)
    elif club.name and table.drawn and not table.drawn.deals and player in table.people:
        await admitted(club, caller, "")  # one who is barred since can no longer change a score
    elif club.name and isinstance(command, c.Publish) and command.public:
        own = table.seats_of(player)[:1]
        member = await admitted(club, caller, table.seats[own[0]].name if own else "")
        if own and table.phase == "lobby":
            clean_name(member.name, (s.name for n, s in enumerate(table.seats) if n != own[0]))
            renamed = e.Renamed(player=player, seat=own[0], name=member.name)
            await room.act(partial(decide.rename, renamed=renamed))
    elif club.name and command.type == "rematch" and table.policy.rated:
        await admitted(club, caller, "")
    elif (
        club.name and isinstance(command, c.Sit | c.Claim) and (table.public or table.policy.rated)
    ):
        member = None if command.program else await admitted(club, caller, command.name)
        seats = table.seats_of(player)
        if member and (not seats or (len(seats) == 1 and not getattr(command, "also", False))):
            return command.model_copy(update={"name": member.name})
        if await club.store.member_named(clean_name(command.name)) not in (None, member):
            raise CatchTenError("name_in_club", name=command.name)  # for a program, or a guest
    return command


async def erase(club: Club, member: Member) -> None:
    """The row stays, with no name, so that the others' standings stay as they are."""
    nobody = {"name": "", "player": member.id, "organiser": False, "barred": True}
    await club.store.change_member(member.id, nobody)


async def erase_own(club: Club, caller: Caller) -> None:
    """Even if the server is no longer run as a club."""
    for member in await club.store.members_of(caller.players):
        await erase(club, member)


async def exported(club: Club, caller: Caller) -> dict[str, Any]:
    """What an export has of the caller's membership."""
    for member in await club.store.members_of(caller.players):
        facts = {"name": member.name, "organiser": member.organiser, "barred": member.barred}
        return {"club": club.name, **facts, "rating": member.rating._asdict()}
    return {}
