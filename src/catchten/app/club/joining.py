"""The links that let someone into the club, and moving a membership to another browser.

A name is no key: a membership passes only by a link that an organiser has made.
"""

import secrets
from contextlib import suppress
from functools import partial

from catchten.app.club import members, organising
from catchten.app.club.context import Club
from catchten.app.club.model.members import Member
from catchten.app.club.requests import Joining
from catchten.app.core.caller import Caller, hashed
from catchten.app.core.errors import NotFoundError
from catchten.app.games import copies
from catchten.app.players import identity
from catchten.rules import CatchTenError
from catchten.tables import seating
from catchten.tables.errors import TableError
from catchten.tables.names import clean_name

PASS = "me-"  # begins the key of a member's link, so that the page asks for no name


async def join(club: Club, caller: Caller, asked: Joining) -> None:
    """Follow a club's link. That for organisers lifts a bar too, so the host is never shut out."""
    member, settings = await members.membership(club, caller), await club.store.club_settings()
    organises = _is_key(asked.key, settings.organiser_key)
    invited = organises or _is_key(asked.key, settings.invitation_key)
    if asked.key and not invited:
        await _follow_pass(club, caller, asked)
        return
    if organises and not member:
        await _take_own_name(club, caller, asked)
    if not (member and organises):
        member = await members.admitted(club, caller, asked.name, invited=invited)
    if organises:
        await members.change(club, member, {"organiser": True, "barred": False})


def _is_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(), key.encode())


async def _follow_pass(club: Club, caller: Caller, asked: Joining) -> None:
    member = await club.store.member_with_pass(hashed(asked.key))
    own = await members.membership(club, caller)
    if member and own and own.id == member.id:  # the same request, sent twice
        return
    if not member or member.linked or member.barred:
        raise CatchTenError("old_club_link")
    if own and own.barred:
        raise CatchTenError("barred_from_club")
    if not asked.take_over:
        names = {"name": member.name, **({"own": own.name} if own else {})}
        raise CatchTenError("become_one" if own else "become_member", **names)
    await _link(club, caller, member)


async def _take_own_name(club: Club, caller: Caller, asked: Joining) -> None:
    """Let an organiser take over a member's name, as there may be no other organiser to ask."""
    member = await club.store.member_named(clean_name(asked.name))
    if member and not member.barred:
        if not asked.take_over:
            raise CatchTenError("take_over_name", name=member.name)
        await _link(club, caller, await _unlinked(club, caller, member))


async def _link(club: Club, caller: Caller, member: Member) -> None:
    await identity.store_player(club.context, caller)
    await club.store.link_member(member, caller.id)
    club.context.changed()
    now = await members.membership(club, caller)
    if not now or now.id != member.id:  # somebody else was first
        raise CatchTenError("old_club_link")
    await copies.remove_earlier(club.context, caller.id)


async def move(club: Club, caller: Caller, member: Member) -> str:
    """Cut a member off from their browser, and return the key that gives them to another, once."""
    if member.barred:
        raise CatchTenError("member_barred", name=member.name)
    await _unlinked(club, caller, member)
    key = PASS + identity.new_token(club.context, 18)
    await club.store.keep_pass(member.id, hashed(key))
    return key


async def _unlinked(club: Club, caller: Caller, member: Member) -> Member:
    """Move a member to a new player id, with their seats at the club's tables.

    No private game goes with them, or an organiser could take it.
    """
    if not member.linked:
        return member
    them = await organising.other_member(club, caller, member)
    # The same if this is cut short and asked for again, and another at each later move.
    heir = hashed(f"move {member.moves} {member.id} {member.player}")[:20]
    await _transfer_seats(club, them, heir)
    moved = member._replace(player=heir, linked=False, organiser=False, moves=member.moves + 1)
    keys = ("player", "linked", "organiser", "moves")
    await members.change(
        club, member, {"pass_key": None, **{key: getattr(moved, key) for key in keys}}
    )
    await _transfer_seats(club, them, heir)  # a round may have begun meanwhile
    return moved


async def _transfer_seats(club: Club, them: Caller, heir: str) -> None:
    for table_id in await organising.club_tables(club, them):
        with suppress(NotFoundError, TableError):
            room = await club.context.rooms.get(table_id)
            await room.act(partial(seating.transfer, players=them.players, to=heir))
        # The name now stands under the new id alone, where a later erasure will find it.
        await club.store.strike_names(table_id, them.players)
