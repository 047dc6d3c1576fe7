"""A player's games and record, as the pages show them."""

from datetime import date
from typing import NamedTuple

from catchten.app.core.caller import Caller
from catchten.app.games import leaving
from catchten.app.games.names import marked
from catchten.app.games.replies import Record, Standing
from catchten.app.games.store import GameContext
from catchten.rules.scoring import margin
from catchten.tables.kinds import policy_of
from catchten.tables.summary import Listing

PAGE = 25


class Row(NamedTuple):
    id: str
    names: list[str]
    result: str
    totals: tuple[int, ...]
    updated: float
    notes: list[str]
    kept: bool = False  # even if it is dropped
    link: str | None = None  # if not to the table
    droppable: bool = True


class Page(NamedTuple):
    rows: list[Row]
    number: int
    more: bool


async def page(
    context: GameContext, caller: Caller, *, finished: bool, number: int = 1, size: int = PAGE
) -> Page:
    skip = (number - 1) * size
    found = await context.store.tables_of(
        caller.players, finished=finished, skip=skip, most=size + 1
    )
    return Page(
        [_row(listing, caller, context.clock.now()) for listing in found[:size]],
        number,
        len(found) > size,
    )


async def record(context: GameContext, caller: Caller) -> Record:
    totals = [one for one in await context.store.totals(caller.players) if one.against]
    tables: dict[tuple[str, int], Standing] = {}
    for one in sorted(totals):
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
            "caught": sum(one.caught for one in counted),
            "saved": sum(one.saved for one in counted),
            "lost": sum(one.lost for one in counted),
        },
        "tables": list(tables.values()),
    }


def _row(listing: Listing, caller: Caller, now: float) -> Row:
    summary, say, players = listing.summary, caller.say, caller.players
    rules, seats = summary.setup.rules(), summary.seats
    names = [
        seat.name or (say("game.you") if seat.player in players else say("table.player", number=n))
        for n, seat in enumerate(seats, 1)
    ]
    names = [
        marked(name, say) if seat.bot else name for name, seat in zip(names, seats, strict=True)
    ]
    policy = policy_of(summary.kind)
    if summary.evening:
        notes = [say("club.evening_round", round=summary.round + 1)]
        link = f"e/{summary.evening}" if listing.phase == "finished" else None
        result = summary.result(())
        return Row(
            listing.id,
            names,
            result,
            (),
            listing.updated,
            notes,
            link=link,
            droppable=listing.phase == "finished",
        )
    if policy.by_margin:
        return _attempt_row(listing, caller, now)
    notes = [] if policy.counts and not policy.rated else [say.name("games.kind", summary.kind)]
    if listing.phase == "lobby":
        seated = [name for name, seat in zip(names, seats, strict=True) if seat.player]
        notes.append(say.name("setup.count", rules.players))
        return Row(listing.id, seated, "lobby", (), listing.updated, notes)
    if any(seat.bot for seat in seats):
        notes.append(say("setup.bots", level=summary.setup.level))
    if listing.phase != "finished" and summary.deals:
        notes.append(say("place.deal", deal=summary.deals))
    if summary.winners and summary.totals[summary.winners[0]] < max(summary.totals):
        first = [names[seat] for side in summary.winners for seat in rules.seats_of(side)]
        notes.append(say("games.first_out", names=say.join(first), target=rules.target))
    if summary.games:
        notes.append(say("match.note", games="–".join(map(str, summary.games))))
    if policy.counts and (
        marks := [say.name("games.mark", m) for m in summary.why_not_counted(players)]
    ):
        notes.append(say("games.uncounted", why=", ".join(marks)))
    finished = listing.phase == "finished"
    return Row(
        listing.id,
        names,
        summary.result(players),
        summary.totals,
        listing.updated,
        notes,
        link=f"t/{listing.id}?past=true" if finished else None,
        droppable=finished or leaving.may_drop(listing),
    )


def _attempt_row(listing: Listing, caller: Caller, now: float) -> Row:
    summary, say = listing.summary, caller.say
    title = say("challenge.title")
    if summary.day:
        title = say("challenge.of_day", day=say.day(date.fromisoformat(summary.day)))
    side = summary.setup.rules().side_of(summary.seats_of([summary.host])[0])
    made = say("challenge.result", margin=say.number(margin(summary.totals, side), signed=True))
    notes = [made if summary.over else say("place.deal", deal=summary.deals)]
    if not summary.over and summary.counts_until is not None and now >= summary.counts_until:
        notes.append(say("games.kind.practice"))
    link = summary.challenge and f"c/{summary.challenge}"
    return Row(
        listing.id, [title], summary.result(()), (), listing.updated, notes, bool(link), link
    )
