"""An evening as its players and its audience see it, and entering one."""

import time

from catchten.club import standings
from catchten.club.evenings import MOST_PEOPLE, Evening, Participant
from catchten.club.members import Member
from catchten.rules import CatchTenError
from catchten.rules.cards import arrange
from catchten.service.caller import Caller
from catchten.service.club import members
from catchten.service.club.club import PAGE, Club
from catchten.service.club.protocols import CountedEvening
from catchten.service.club.replies import EveningPlacing, EveningState, RoundDeal, RoundState
from catchten.service.club.requests import EntryChange, OwnEntry
from catchten.service.errors import ConflictError, NotFoundError
from catchten.tables import events as e
from catchten.tables.views import setup_view


async def find(club: Club, evening_id: str) -> CountedEvening:
    """Its id is its invitation, so whoever has that may look."""
    if club.name and evening_id.isalnum() and (found := await club.store.evening(evening_id)):
        return found
    raise NotFoundError("no_evening")


async def state(club: Club, caller: Caller, counted: CountedEvening, page: int) -> EveningState:
    evening, member = counted.evening, await members.membership(club, caller)
    own = member and await club.store.entry(evening.id, member.id)
    listed = await club.store.entries(evening.id, (page - 1) * PAGE, PAGE + 1)
    club.looking[caller.id] = time.monotonic()
    return {
        "id": evening.id,
        "setup": setup_view(evening.setup),
        "rounds": evening.rounds,
        "deals": evening.deals,
        "minutes": evening.minutes,
        "real_cards": evening.real_cards,
        "fixed_pairs": evening.fixed_pairs,
        "phase": evening.phase,
        "begun": evening.begun,
        "seconds": evening.due and round(max(0, evening.due - time.time()), 1),
        "tables_left": counted.tables_left,
        "people": counted.people,
        "playing": counted.playing,
        "standings": [_placing(evening, one) for one in listed[:PAGE]],
        "more": len(listed) > PAGE,
        "is_member": member is not None,
        "is_barred": member is not None and member.barred,
        "is_organiser": member is not None and member.organiser,
        "you": own
        and {**_placing(evening, own), "table_id": own.table_id if _now(evening, own) else None},
    }


def _now(evening: Evening, entry: Participant) -> bool:
    """Whether they were drawn for a round that is being played."""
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


async def round_state(club: Club, caller: Caller, evening: Evening, number: int) -> RoundState:
    if not 0 <= number < evening.begun:
        raise NotFoundError("no_page")
    member, rules = await members.membership(club, caller), evening.setup.rules()
    drawn, results = await club.store.round(evening.id, number)
    ids = [*filter(None, (one for table in drawn.tables for one in table)), *drawn.resting]
    names = {one.id: one.name for one in (await club.store.members_by_id(ids)).values()}
    closed = evening.is_closed(number)
    shown = closed or evening.real_cards
    linked = bool(member and member.organiser) if evening.real_cards else closed
    scores = standings.scores(evening, drawn, list(results.values()))
    return {
        "sides": [rules.side_of(seat) for seat in range(rules.players)],
        "tables": [
            {
                "id": table_id if linked or (member and member.id in seats) else None,
                "names": [one and names[one] for one in seats],
                "yours": member is not None and member.id in seats,
                "done": len(result.deals),
                "cut_short": any(deal.cut_short for deal in result.deals),
                "points": [deal.points for deal in result.deals if shown],
                "scores": [list(map(standings.rounded, deal)) for deal in made if shown],
            }
            for seats, (table_id, result), made in zip(
                drawn.tables, results.items(), scores, strict=True
            )
        ],
        "resting": [names[one] for one in drawn.resting],
        "deals": [
            _deal(evening, *pair) for pair in zip(drawn.deals, drawn.par, strict=True) if closed
        ],
    }


def _deal(evening: Evening, dealt: e.Dealt, par: tuple[float, ...]) -> RoundDeal:
    deal = dealt.deal(evening.setup.rules())
    hands = [
        [str(card) for hand in seat for card in arrange(filter(None, hand), deal.trumps)]
        for seat in deal.hands
    ]
    return {"dealer": dealt.dealer, "turned": dealt.turned, "hands": hands, "par": par}


async def enter(club: Club, caller: Caller, counted: CountedEvening, asked: OwnEntry) -> None:
    """The caller plays from the next round on, or no longer does."""
    check_unended(counted.evening)
    member = await members.admitted(club, caller, asked.name, invited=True)
    await change_entry(club, counted, member, asked)


async def change_entry(
    club: Club, counted: CountedEvening, member: Member, asked: EntryChange
) -> None:
    evening = counted.evening
    check_unended(evening)
    if member.barred and asked.playing:
        raise CatchTenError("member_barred", name=member.name)
    if counted.people >= MOST_PEOPLE and not await club.store.entry(evening.id, member.id):
        raise CatchTenError("evening_full", most=MOST_PEOPLE)
    await club.store.set_playing(evening.id, member.id, asked.playing)
    if asked.partner is not None and evening.fixed_pairs:
        try:
            await club.store.set_partner(evening.id, member.id, asked.partner or None)
        except ConflictError:
            raise CatchTenError("partner_taken") from None


def check_unended(evening: Evening) -> None:
    if evening.phase == "ended":
        raise CatchTenError("evening_over")
