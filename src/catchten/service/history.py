"""A player's games, as the pages list them."""

from typing import NamedTuple

from catchten.service.caller import Caller
from catchten.service.registry import Registry
from catchten.service.stats import Stats
from catchten.tables.policy import policy_of
from catchten.tables.summary import Listing


class Row(NamedTuple):
    id: str
    names: list[str]
    result: str
    totals: tuple[int, ...]
    updated: float
    notes: list[str]


class History(NamedTuple):
    going: list[Row]
    past: list[Row]
    stats: Stats


async def history(registry: Registry, caller: Caller) -> History:
    listings = await registry.store.tables_of(caller.players)
    return History(
        going=[_row(listing, caller) for listing in listings if listing.phase != "finished"],
        past=[_row(listing, caller) for listing in listings if listing.phase == "finished"],
        stats=Stats.of(listings, caller.players),
    )


def _row(listing: Listing, caller: Caller) -> Row:
    summary, say, players = listing.summary, caller.say, caller.players
    names = [seat.name or say("game.you") for seat in summary.seats if seat.name or seat.player]
    notes = [] if policy_of(summary.kind).counts else [say.name("games.kind", summary.kind)]
    notes += [say("games.aided")] * summary.was_aided(players)
    if summary.winners and summary.totals[summary.winners[0]] < max(summary.totals):
        notes.append(say("games.first_out", target=summary.setup.rules().target))
    if listing.phase == "lobby":
        return Row(listing.id, names, "lobby", (), listing.updated, notes)
    return Row(listing.id, names, summary.result(players), summary.totals, listing.updated, notes)
