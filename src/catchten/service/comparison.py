"""A challenge's results beside the reader's. Of a deal not yet finished, only totals are told."""

from collections.abc import Sequence

from catchten.club.challenges import Attempt, Challenge, Line, first_difference
from catchten.rules.board import trick_number
from catchten.service import benchmarks, challenges, daily
from catchten.service.caller import Caller
from catchten.service.registry import Registry
from catchten.service.replies import ComparedDeal, Comparison, DealResult, OwnAttempt, Placing
from catchten.tables.views import setup_view

PAGE = 50


async def comparison(
    registry: Registry, caller: Caller, challenge: Challenge, page: int = 1
) -> Comparison:
    store, skip = registry.store, (page - 1) * PAGE
    own = await challenges.own_attempt(registry, caller, challenge)
    listed = await store.standings(challenge.id, skip, PAGE)
    lines = await store.lines([one.table_id for one in (own, *listed)]) if own else {}
    yours = lines.get(own.table_id, []) if own else []
    standings: list[Placing] = []
    for place, one in enumerate(listed, skip + 1):
        if standings and standings[-1]["margin"] == one.margin:
            place = standings[-1]["rank"]
        elif skip and not standings:  # a tie may begin on an earlier page
            place = await store.count_above(challenge.id, one.margin) + 1
        pairs = zip(yours, lines.get(one.table_id, []), strict=False)
        standings.append(
            {
                "rank": place,
                "name": one.name,
                "margin": one.margin,
                "you": own is not None and one.table_id == own.table_id,
                "sender": one.table_id == challenge.sender,
                "aided": one.aided,
                "deals": [_result(challenge, *pair) for pair in pairs],
            }
        )
    finishers = await store.count_above(challenge.id, None)
    calendar = await daily.calendar(registry, caller) if challenge.day else None
    return {
        "id": challenge.id,
        "day": challenge.day,
        "practice": calendar is not None and challenge.day != str(calendar.today),
        "streak": calendar.streak if calendar else 0,
        "setup": setup_view(challenge.setup),
        "seat": challenge.seat,
        "deals": len(challenge.deals),
        "finishers": finishers,
        "standings": standings,
        "more": skip + PAGE < finishers,
        "you": await _own(registry, challenge, own, yours) if own else None,
    }


async def _own(
    registry: Registry, challenge: Challenge, own: Attempt, lines: Sequence[Line]
) -> OwnAttempt:
    store = registry.store
    known = await store.benchmarks(challenge.id)
    others = await store.margins(challenge.id, own.table_id) if lines else []
    if len(known) < min(len(lines) + 1, len(challenge.deals)):  # and the deal being played
        benchmarks.prepare(registry, challenge, len(lines) + 1)

    def compared(number: int, line: Line) -> ComparedDeal:
        bots = known[number].bots if number in known else {}
        return {
            "margin": line.margin,
            "par": known[number].par if number in known else None,
            "bots": {level: _result(challenge, line, theirs) for level, theirs in bots.items()},
            "others": [(margin, people) for n, margin, people in others if n == number],
        }

    ranked = own.finished and own.counts
    return {
        "table": own.table_id,
        "name": own.name,
        "margin": own.margin,
        "finished": own.finished,
        "counts": own.counts,
        "rank": await store.count_above(challenge.id, own.margin) + 1 if ranked else None,
        "deals": [compared(number, line) for number, line in enumerate(lines)],
    }


def _result(challenge: Challenge, yours: Line, theirs: Line) -> DealResult:
    if (place := first_difference(yours, theirs)) is None:
        return {"margin": theirs.margin, "first_difference": None}
    trick = trick_number(challenge.setup.rules(), place)
    cards = yours.cards[place], theirs.cards[place]
    return {
        "margin": theirs.margin,
        "first_difference": {"trick": trick, "yours": cards[0], "theirs": cards[1]},
    }
