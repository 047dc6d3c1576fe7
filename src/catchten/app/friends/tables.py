"""A table that lasts: its record and earlier games, the next game, and challenges among its people.

Such a table is only its chain of games. Nothing else is stored of it.
"""

from collections.abc import Collection, Sequence
from typing import Annotated, NamedTuple

from catchten.app.challenges import daily, making
from catchten.app.challenges.model import Attempt
from catchten.app.challenges.requests import NewChallenge
from catchten.app.core.binding import Loaded
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.replies import Found, Page
from catchten.app.core.routes import PageNumber
from catchten.app.friends import model
from catchten.app.friends.store import FriendContext
from catchten.app.games import access, history
from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables.apply import MOST_CHALLENGES
from catchten.tables.commands import NewSetup
from catchten.tables.kinds import game
from catchten.tables.summary import Listing
from catchten.tables.table import Seat

_RECENT = 3  # games, in which a list of tables looks for a challenge
_SPARE = 5  # tables that are looked at beyond those wanted, since the player may have left some


class Results(NamedTuple):
    """What a table's people made of the same deals: the best first, and None for no result."""

    challenge: str
    margins: list[tuple[Seat, float | None]]
    to_play: bool  # for the reader


class TableRow(NamedTuple):
    """A table in a list. It is `idle` if its last game is over."""

    id: str
    others: list[Seat]
    idle: bool
    challenged: bool  # the reader has yet to play its latest challenge


async def _own_games(context: FriendContext, caller: Caller, table_id: str) -> list[Listing]:
    """List a table's games, if the caller has played among friends there and still has a seat."""
    games = await context.store.games_at(table_id, None) if table_id.isalnum() else []
    if not games:
        raise NotFoundError("no_table")
    if any(one.summary.among_friends and one.summary.seats_of(caller.players) for one in games):
        now = (await access.visit(context, caller, games[0].id)).table
        if caller.at(now) in (now.owner, *now.people, *(one.player for one in now.held)):
            return games
    raise CatchTenError("not_your_table")


OwnGames = Annotated[list[Listing], Loaded(_own_games)]


async def record(context: FriendContext, games: Sequence[Listing]) -> model.Record:
    summaries = [one.summary for one in games if one.summary.among_friends]
    mains = {one: min(await context.store.ids_of(one)) for one in model.players_in(summaries)}
    return model.record_of(summaries, mains)


def challenges_at(games: Sequence[Listing]) -> list[str]:
    """List the latest challenges that were sent to a table, the newest first."""
    return [one for listing in games for one in listing.summary.challenges[::-1]][:MOST_CHALLENGES]


async def page(
    context: FriendContext, caller: Caller, games: OwnGames, page: PageNumber = 1
) -> Page:
    """Show a table's record, its people's results on the same deals, and its games."""
    store, made = context.store, await record(context, games)
    seated = model.players_in([games[0].summary])
    # Whoever shares a device has no results of their own, and whoever has gone shows none.
    people = [s for one, s in made.people.items() if not one.name and s.player in seated]
    ids = {seat: await store.ids_of(seat.player or "") for seat in people}

    async def results(challenge: str) -> Results:
        found = {seat: _margin(await store.attempts_of(ids[seat], challenge)) for seat in people}
        ranked = sorted(found.items(), key=lambda one: (one[1] is None, -(one[1] or 0)))
        return Results(challenge, ranked, await _is_to_play(context, caller.players, challenge))

    sent = [one for one in challenges_at(games) if await store.deals_in(one)]
    shown = [one for one in games if one.summary.hidden_from.isdisjoint(caller.players)]
    return Page(
        "friends/table",
        table_id=games[0].id,
        phase=games[0].phase,
        record=made,
        today=await results(str(await daily.today(context))) if len(people) > 1 else None,
        challenges=[await results(one) for one in sent],
        games=history.page_of(context, caller, shown[(page - 1) * history.PAGE :], page),
    )


def _margin(attempts: Sequence[Attempt]) -> float | None:
    return next((one.margin for one in attempts[:1] if one.finished and one.counts), None)


async def _is_to_play(context: FriendContext, players: Collection[str], challenge: str) -> bool:
    return not any(one.finished for one in await context.store.attempts_of(players, challenge))


async def play_again(context: FriendContext, caller: Caller, games: OwnGames) -> Found:
    """Find the table's game in play, or else open its next, with everybody in their seats."""
    room = await context.rooms.get(games[0].id)
    await room.act(lambda table: game.meet_again(table, caller.at(table)))
    return {"id": room.table.rematch or room.table.id}


async def send_challenge(context: FriendContext, caller: Caller, games: OwnGames) -> Found:
    """Make a challenge of new deals by the table's rules, and show it to the table's people."""
    new = NewChallenge(setup=NewSetup(**vars(games[0].summary.setup)))
    made = await making.of_new_deals(context, caller, new)
    room = await context.rooms.get(games[0].id)
    sent = e.ChallengeSent(challenge=made["id"])
    await room.act(lambda table: [] if sent.challenge in table.challenges else [sent])
    return made


async def rows(context: FriendContext, caller: Caller, most: int) -> list[TableRow]:
    """List the tables at which the caller still has a seat among friends, the last played first."""
    found = []
    for first in await context.store.tables_with_friends(caller.players, most + _SPARE):
        games = await context.store.games_at(first, _RECENT)
        if not games or not (own := (last := games[0].summary).seats_of(caller.players)):
            continue
        others = [s for n, s in enumerate(last.seats) if s.player and own != [n]]
        sent = [one for one in challenges_at(games)[:1] if await context.store.deals_in(one)]
        challenged = bool(sent) and await _is_to_play(context, caller.players, sent[0])
        if others:
            found.append(TableRow(games[0].id, others, games[0].phase == "finished", challenged))
        if len(found) == most:
            break
    return found
