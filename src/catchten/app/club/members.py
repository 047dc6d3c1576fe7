"""Joining the club, who may do what in it, and leaving it for good."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

from catchten.app.club.context import Club
from catchten.app.club.model.members import Member
from catchten.app.core.binding import Loaded
from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.errors import ConflictError, NotFoundError
from catchten.app.core.room import Room
from catchten.app.data.erase import erase as erase_all
from catchten.app.data.export import Export, export
from catchten.rules import CatchTenError
from catchten.tables import commands as c
from catchten.tables import decide, seating
from catchten.tables import events as e
from catchten.tables.names import clean_name, is_numbered_bot
from catchten.tables.table import CLUB, Table


async def membership(club: Club, caller: Caller) -> Member | None:
    """Return the member that the caller is, if any. Raises if the server has no club."""
    if club.name is None:
        raise NotFoundError("no_club")
    found = await club.store.members_of(caller.players)
    return min(found, key=lambda one: (not one.barred, one.player != caller.id), default=None)


async def find(club: Club, member_id: str) -> Member:
    found = await club.store.members_by_id([member_id] if member_id.isalnum() else [])
    if member_id not in found or not found[member_id].name:
        raise NotFoundError("no_member")
    return found[member_id]


ThisMember = Annotated[Member, Loaded(find)]


async def reader(club: Club, caller: Caller) -> Member | None:
    """Return the caller's membership. Raises unless they may see the club's pages."""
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
    """Return the caller as a member who is not barred. A stranger joins now, under `name`."""
    member = await membership(club, caller)
    if member and member.barred:
        raise CatchTenError("barred_from_club")
    if member:
        return member
    if not (invited or (await club.store.club_settings()).is_open):
        raise CatchTenError("invitation_only")
    name = club_name(name)
    with suppress(ConflictError):
        await club.store.add_member(Member(club.context.new_id(), caller.id, name))
    if member := await membership(club, caller):  # perhaps by the same request, sent twice
        return member
    taken = await club.store.member_named(name)
    raise CatchTenError("name_in_club", name=taken.name if taken else name)


def club_name(name: str) -> str:
    """Clean a name, and refuse one that a member cannot have."""
    if is_numbered_bot(name := clean_name(name)):
        raise CatchTenError("name_of_bot", name=name)
    return name


async def change(club: Club, member: Member, changes: Mapping[str, Any]) -> None:
    try:
        await club.store.change_member(member.id, changes)
    finally:
        club.context.changed()


async def player_at(club: Club, caller: Caller, table: Table) -> str:
    """Return the id that the caller acts under. At an evening's pad an organiser is the club."""
    if club.name and table.kind == "evening_pad":
        member = await membership(club, caller)
        if member and member.organiser:
            return CLUB
    return caller.at(table)


async def checked(
    club: Club, caller: Caller, room: Room, player: str, command: c.Command
) -> c.Command:
    """Check a command: at public and rated tables only members sit, under their own names."""
    table = room.table
    member: Member | None
    if player == CLUB:
        await organiser(club, caller)
    elif club.name and table.kind == "evening_pad" and player in table.people:
        await admitted(club, caller, "")  # one who is barred since can no longer change a score
    elif club.name and isinstance(command, c.Publish) and command.public:
        own = table.seats_of(player)[:1]
        member = await admitted(club, caller, table.seats[own[0]].name if own else "")
        if own and table.phase == "lobby":
            clean_name(member.name, seating.names_beside(table, own[0]))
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
    """Erase a member's name. The row stays, so that the others' standings do not change."""
    nobody = {"name": "", "player": member.id, "organiser": False, "barred": True}
    await change(club, member, nobody)


async def erase_own(club: Club, caller: Caller, browser: Browser) -> None:
    """Delete all that the caller has, and their membership, even if this is a club no longer."""
    for member in await club.store.members_of(caller.players):
        await erase(club, member)
    await erase_all(club.context, caller, browser)


async def export_own(club: Club, caller: Caller, zone: str = "UTC") -> Export:
    """Give a zip of all that the caller has. Dates are in `zone`, such as Europe/Rome."""
    facts: dict[str, Any] = {}
    for member in (await club.store.members_of(caller.players))[:1]:
        facts = {"club": club.name, "name": member.name, "organiser": member.organiser}
        facts |= {"barred": member.barred, "rating": member.rating._asdict()}
    return await export(club.context, caller, zone, membership=facts)
