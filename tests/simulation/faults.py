"""Faults that the product once had, to be put back one at a time. The simulator must find each."""

from functools import wraps
from unittest.mock import patch

from catchten.app.club import members
from catchten.app.core.clock import Clock
from catchten.app.games import copies
from catchten.app.players.identity import store_player
from catchten.app.study import analysis
from catchten.app.study.routes import ROUTES
from catchten.rules import CatchTenError
from catchten.server.sql import players
from catchten.tables import seating


def a_name_is_a_key():
    """Whoever joins under the name of someone with no phone becomes her."""
    admitted = members.admitted

    async def by_name(club, caller, name, **options):
        entered = await club.store.member_named(name)
        if entered and not entered.linked and not await members.membership(club, caller):
            await store_player(club.context, caller)
            await club.store.link_member(entered, caller.id)
        return await admitted(club, caller, name, **options)

    return patch.object(members, "admitted", by_name)


def linking_leaves_two_members():
    return patch.object(players, "join_members", lambda *_: None)


def a_link_doubles_a_history():
    async def nothing(*_):
        pass

    return patch.object(copies, "remove_earlier", nothing)


def a_rematch_forgets_who_dropped_out():
    carry = seating.for_next_game

    def without_the_absent(table, player, present):
        gone = table.away - {player}
        return [one for one in carry(table, player, present) if one.player not in gone]

    return patch.object(seating, "for_next_game", without_the_absent)


def clocks_run_while_the_server_is_away():
    return patch.object(Clock, "play", lambda clock: clock.now())


def a_true_guess_is_refused():
    """The analysis board compares what it is sent with the set deals that are being played."""
    game_of, check = analysis.positions.game_of, analysis.analysis

    @wraps(check)
    async def guarded(context, caller, asked):
        for table in (room.table for room in context.rooms.loaded.values()):
            secret = table.policy.by_margin and table.game.last_deal
            if secret and sorted_hands(secret) == sorted_hands(game_of(asked).last_deal):
                raise CatchTenError("sealed_deal")
        return await check(context, caller, asked)

    def sorted_hands(deal):
        return [sorted(map(str, seat[0])) for seat in deal.hands]

    route = next(one for one in ROUTES if one.use_case is check)
    return patch.dict(vars(route), use_case=guarded)


FAULTS = {
    one.__name__: one
    for one in (
        a_name_is_a_key,
        linking_leaves_two_members,
        a_link_doubles_a_history,
        a_rematch_forgets_who_dropped_out,
        clocks_run_while_the_server_is_away,
        a_true_guess_is_refused,
    )
}
