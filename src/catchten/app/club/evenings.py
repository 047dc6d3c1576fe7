"""An evening as its players and its audience see it, and entering one."""

from typing import Annotated

from catchten.app.club import members
from catchten.app.club.context import PAGE, VIEWER_SECONDS, Club, Snapshot, Viewer
from catchten.app.club.members import ThisMember
from catchten.app.club.model import standings
from catchten.app.club.model.evenings import MOST_PEOPLE, Evening, Participant, obstacle
from catchten.app.club.model.members import Member
from catchten.app.club.replies import EveningPlacing, EveningState, RoundDeal, RoundState
from catchten.app.club.requests import EntryChange, OwnEntry
from catchten.app.club.store import CountedEvening
from catchten.app.core.binding import Loaded
from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller, hashed
from catchten.app.core.errors import ConflictError, NotFoundError
from catchten.app.core.routes import PageNumber
from catchten.locale import Language
from catchten.rules import CatchTenError
from catchten.rules.cards import arrange
from catchten.tables import events as e
from catchten.tables.views import setup_view

_SNAPSHOT_SECONDS = 1


async def find(club: Club, evening_id: str) -> CountedEvening:
    """Find an evening. Its id is its invitation, so whoever has that may look."""
    if club.name and evening_id.isalnum() and (found := await club.store.evening(evening_id)):
        return found
    raise NotFoundError("no_evening")


ThisEvening = Annotated[CountedEvening, Loaded(find)]


async def state(
    club: Club, browser: Browser, say: Language, evening_id: str, page: PageNumber = 1
) -> EveningState:
    """Tell how an evening stands. All its pages keep asking, so most answers need no query."""
    snapshot, member = await _snapshot(club, evening_id), await _viewer(club, browser)
    counted, skip = snapshot.counted, (page - 1) * PAGE
    evening, own = counted.evening, member and snapshot.by_member.get(member.id)
    club.note_looking(member.player if member else hashed(browser.cookie))
    return {
        "id": evening.id,
        "name": evening.name,
        "setup": setup_view(evening.setup),
        "rounds": evening.rounds,
        "deals": evening.deals,
        "minutes": evening.minutes,
        "real_cards": evening.real_cards,
        "fixed_pairs": evening.fixed_pairs,
        "automatic": evening.automatic,
        "phase": evening.phase,
        "obstacle": snapshot.obstacle.message(say.code) if snapshot.obstacle else None,
        "begun": evening.begun,
        "seconds": evening.due and round(max(0, evening.due - club.context.clock.play()), 1),
        "tables_left": counted.tables_left,
        "people": len(snapshot.entries),
        "playing": counted.playing,
        "standings": [_placing(evening, one) for one in snapshot.entries[skip : skip + PAGE]],
        "more": len(snapshot.entries) > skip + PAGE,
        "is_member": member is not None,
        "is_barred": member is not None and member.barred,
        "is_organiser": member is not None and member.organiser,
        "you": own
        and {**_placing(evening, own), "table_id": own.table_id if _now(evening, own) else None},
    }


async def _snapshot(club: Club, evening_id: str) -> Snapshot:
    """Return a cached reading. This node's changes show at once, and another's within a second."""
    now, changes = club.context.clock.steady(), (club.changes, club.context.changes)
    kept = club.snapshots.get(evening_id)
    if kept and kept.changes == changes and now - kept.at < _SNAPSHOT_SECONDS:
        return kept

    async def read() -> Snapshot:
        counted = await find(club, evening_id)
        evening, entries = counted.evening, await club.store.entries(evening_id)
        waits = evening.phase == "interval" and evening.begun < evening.rounds
        club.snapshots[evening_id] = snapshot = Snapshot(
            now,
            changes,
            counted._replace(playing=sum(one.playing for one in entries)),
            entries,
            {one.member.id: one for one in entries},
            obstacle(evening, entries) if waits else None,
        )
        return snapshot

    return await club.context.runner.once(f"evening {evening_id} {changes}", read)


async def _viewer(club: Club, browser: Browser) -> Member | None:
    context, kept = club.context, club.viewers.get(browser.cookie)
    now, changes = context.clock.steady(), context.changes
    if kept and kept.changes == changes and now - kept.at < VIEWER_SECONDS:
        return kept.member
    if member := await members.membership(club, await browser.caller()):
        club.viewers[browser.cookie] = Viewer(now, changes, member)
    return member


def _now(evening: Evening, entry: Participant) -> bool:
    """Return whether the person was drawn for the round that is being played."""
    return evening.phase == "playing" and entry.round == evening.begun - 1


def _placing(evening: Evening, entry: Participant) -> EveningPlacing:
    return {
        "member": entry.member.id,
        "name": entry.member.name,
        "rank": entry.rank,
        "score": entry.score,
        "playing": entry.playing,
        "partner": entry.partner_name or None,
        "table": entry.table if _now(evening, entry) else None,
        "resting": _now(evening, entry) and entry.table is None,
    }


async def round_state(club: Club, caller: Caller, counted: ThisEvening, number: int) -> RoundState:
    evening = counted.evening
    if not 0 <= number < evening.begun:
        raise NotFoundError("no_page")
    member, rules = await members.membership(club, caller), evening.setup.rules()
    round_, results = await club.store.round(evening.id, number)
    ids = [*filter(None, (one for table in round_.tables for one in table)), *round_.resting]
    names = {one.id: one.name for one in (await club.store.members_by_id(ids)).values()}
    closed = evening.is_closed(number)
    shown = closed or evening.real_cards
    linked = bool(member and member.organiser) if evening.real_cards else closed
    sheet = standings.sheet(evening, round_, list(results.values()))
    return {
        "sides": [rules.side_of(seat) for seat in range(rules.players)],
        "tables": [
            {
                "id": table_id if linked or (member and member.id in seats) else None,
                "names": [one and names[one] for one in seats],
                "absent": result.absent,
                "yours": member is not None and member.id in seats,
                "done": len(result.deals),
                "cut_short": any(deal.cut_short for deal in result.deals),
                "points": [deal.points for deal in result.deals if shown],
                "scores": made if shown else [],
            }
            for seats, (table_id, result), made in zip(
                round_.tables, results.items(), sheet.scores, strict=True
            )
        ],
        "resting": [names[one] for one in round_.resting],
        "resting_score": sheet.resting,
        "count": round_.count or len(round_.deals) or evening.deals,
        "void": closed and not sheet.counts,
        "deals": [
            _deal(evening, *pair) for pair in zip(round_.deals, round_.par, strict=True) if closed
        ],
    }


def _deal(evening: Evening, dealt: e.Dealt, par: tuple[float, ...]) -> RoundDeal:
    deal = dealt.deal(evening.setup.rules())
    hands = [
        [str(card) for hand in seat for card in arrange(filter(None, hand), deal.trumps)]
        for seat in deal.hands
    ]
    return {"dealer": dealt.dealer, "turned": dealt.turned, "hands": hands, "par": par}


async def enter(club: Club, caller: Caller, counted: ThisEvening, asked: OwnEntry) -> None:
    """Enter the caller from the next round on, or take them out."""
    check_unended(counted.evening)
    member = await members.admitted(club, caller, asked.name, invited=True)
    await change_entry(club, counted, member, asked)


async def change_entry(
    club: Club, counted: ThisEvening, member: ThisMember, asked: EntryChange
) -> None:
    evening = counted.evening
    check_unended(evening)
    if member.barred and asked.playing:
        raise CatchTenError("member_barred", name=member.name)
    if counted.people >= MOST_PEOPLE and not await club.store.entry(evening.id, member.id):
        raise CatchTenError("evening_full", most=MOST_PEOPLE)
    try:
        await club.store.set_playing(evening.id, member.id, asked.playing)
        if asked.partner is not None and evening.fixed_pairs:
            await club.store.set_partner(evening.id, member.id, asked.partner or None)
    except ConflictError:
        raise CatchTenError("partner_taken") from None
    finally:
        club.changed()


def check_unended(evening: Evening) -> None:
    if evening.phase == "ended":
        raise CatchTenError("evening_over")
