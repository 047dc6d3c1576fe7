"""A player's games and record, as the pages show them."""

from datetime import date
from typing import NamedTuple

from catchten.app.core.caller import Caller
from catchten.app.games import leaving
from catchten.app.games.replies import Record, Standing
from catchten.app.games.store import GameContext
from catchten.bots import LEVELS
from catchten.bots.characters import family_of
from catchten.rules.scoring import margin
from catchten.tables.kinds import policy_of
from catchten.tables.kinds.challenge import opponent_in
from catchten.tables.summary import Listing
from catchten.tables.table import Seat

PAGE = 25


class Side(NamedTuple):
    seats: list[Seat]
    total: int | None
    won: bool


class Row(NamedTuple):
    """One game in a list. It has `sides`, or if it is an attempt at set deals a `title`."""

    id: str
    result: str
    updated: float
    notes: list[str]
    sides: list[Side]
    title: str = ""
    kept: bool = False  # even if it is dropped
    link: str | None = None  # if not to the table
    droppable: bool = True


class GameList(NamedTuple):
    rows: list[Row]
    number: int
    more: bool


async def page(
    context: GameContext, caller: Caller, *, finished: bool, number: int = 1
) -> GameList:
    skip = (number - 1) * PAGE
    found = await context.store.tables_of(
        caller.players, finished=finished, skip=skip, most=PAGE + 1
    )
    return page_of(context, caller, found, number)


def page_of(
    context: GameContext, caller: Caller, games: list[Listing], number: int = 1
) -> GameList:
    """Make a page of the first of these games."""
    rows = [_row(listing, caller, context.clock.now()) for listing in games[:PAGE]]
    return GameList(rows, number, len(games) > PAGE)


async def record(context: GameContext, caller: Caller) -> Record:
    totals = [one for one in await context.store.totals(caller.players) if one.against]
    tables: dict[tuple[str, int], Standing] = {}
    places = {name: n for n, name in enumerate(LEVELS)}
    for one in sorted(totals, key=lambda one: (places.get(one.against, len(places)), one)):
        empty = Standing(against=one.against, players=one.players, games=0, won=0, uncounted=0)
        standing = tables.setdefault((one.against, one.players), empty)
        if one.counted:
            standing["games"], standing["won"] = one.games, one.won
        else:
            standing["uncounted"] = one.games
    counted = [one for one in totals if one.counted]
    return {
        "games": sum(one.games for one in counted),
        "won": sum(one.won for one in counted),
        "tens": {
            "caught": sum(one.caught for one in totals),
            "saved": sum(one.saved for one in totals),
            "lost": sum(one.lost for one in totals),
        },
        "feats": {
            "all_honours": sum(one.all_honours for one in totals),
            "all_tricks": sum(one.all_tricks for one in totals),
            "out_first": sum(one.out_first for one in totals),
        },
        "tables": list(tables.values()),
    }


def _row(listing: Listing, caller: Caller, now: float) -> Row:
    summary, say, players = listing.summary, caller.say, caller.players
    policy, finished = policy_of(summary.kind), listing.phase == "finished"
    row = Row(listing.id, summary.result(players), listing.updated, [], _sides(listing, caller))
    if summary.evening:
        return row._replace(
            result=summary.result(()),
            notes=[say("club.evening_round", round=summary.round + 1)],
            sides=[side._replace(total=None) for side in row.sides],
            link=f"e/{summary.evening}" if finished else None,
            droppable=finished,
        )
    if policy.by_margin:
        return _attempt_row(listing, caller, now)
    notes = [] if policy.counts and not policy.rated else [say.name("games.kind", summary.kind)]
    if listing.phase == "lobby":
        notes.append(say.name("setup.count", summary.setup.players))
        is_full = summary.setup.pace == "slow" and all(seat.player for seat in summary.seats)
        return row._replace(result="to_deal" if is_full else "lobby", notes=notes)
    if any(seat.bot for seat in summary.seats):
        notes.append(say("games.bots", level=summary.setup.level))
    if summary.to_play and summary.to_play not in players:
        name = summary.seats[summary.seats_of([summary.to_play])[0]].name
        notes.append(say("table.turn_of", name=name))
    if not finished and summary.deals:
        notes.append(say("place.deal", deal=summary.deals))
    if summary.winners and summary.totals[summary.winners[0]] < max(summary.totals):
        notes.append(say("games.first_out", target=summary.setup.rules().target))
    if summary.games:
        notes.append(say("match.note", games="–".join(map(str, summary.games))))
    if policy.counts and (
        reasons := [say.name("games.mark", one) for one in summary.why_not_counted(players)]
    ):
        notes.append(say("games.uncounted", why=", ".join(reasons)))
    return row._replace(
        result="your_turn" if summary.to_play in players else row.result,
        notes=notes,
        link=f"t/{listing.id}?past=true" if finished else None,
        droppable=finished or leaving.may_drop(listing),
    )


def _sides(listing: Listing, caller: Caller) -> list[Side]:
    """List the sides, with the caller's first. A lobby's people are one group, with no total."""
    summary, say, rules = listing.summary, caller.say, listing.summary.setup.rules()
    own = summary.seats_of(caller.players)
    seats = [
        seat._replace(
            name=seat.name or (say("game.you") if n in own else say("table.player", number=n + 1))
        )
        for n, seat in enumerate(summary.seats)
    ]
    if listing.phase == "lobby":
        return [Side([seat for seat in seats if seat.player], None, won=False)]
    first = rules.side_of(own[0]) if own else 0
    return [
        Side(
            [seats[n] for n in rules.seats_of(side)], summary.totals[side], side in summary.winners
        )
        for side in (*range(first, rules.sides), *range(first))
    ]


def _attempt_row(listing: Listing, caller: Caller, now: float) -> Row:
    summary, say = listing.summary, caller.say
    title = say("challenge.title")
    if summary.day:
        title = say("challenge.of_day", day=say.day(date.fromisoformat(summary.day)))
    if opponent := summary.duel.level if summary.duel else opponent_in(summary.challenge):
        title = say("duel.title", name=family_of(opponent)[0])
    side = summary.setup.rules().side_of(summary.seats_of([summary.host])[0])
    made = say("challenge.result", margin=say.number(margin(summary.totals, side), signed=True))
    notes = [made if summary.over else say("place.deal", deal=summary.deals)]
    notes = [] if opponent and summary.over else notes  # a margin does not say who won a duel
    if not summary.over and summary.counts_until is not None and now >= summary.counts_until:
        notes.append(say("games.kind.practice"))
    link = f"c/{summary.challenge}" if summary.challenge and not opponent else None
    result = summary.duel.result if summary.duel else summary.result(())
    return Row(listing.id, result, listing.updated, notes, [], title, bool(link), link)
