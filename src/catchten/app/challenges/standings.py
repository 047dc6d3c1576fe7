"""A challenge's results beside the reader's. Of a deal not yet finished, only totals are told."""

import math
from collections.abc import Sequence

from catchten.app.challenges import attempts, bot_results, daily
from catchten.app.challenges.model import (
    IN_ALL,
    Attempt,
    Challenge,
    MarginCount,
    PlayedDeal,
    first_difference,
    margins_of,
)
from catchten.app.challenges.replies import (
    ComparedDeal,
    Comparison,
    DealResult,
    OwnAttempt,
    Placing,
)
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.caller import Caller
from catchten.app.core.routes import PageNumber
from catchten.rules.board import trick_number
from catchten.tables.views import setup_view

PAGE = 50


async def comparison(
    context: ChallengeContext, caller: Caller, challenge: daily.ThisChallenge, page: PageNumber = 1
) -> Comparison:
    """Return a page of the standings, among those who met the same edition of the bots."""
    store, skip = context.store, (page - 1) * PAGE
    own = await attempts.own_attempt(context, caller, challenge)
    edition = (own and own.edition) or challenge.edition
    listed = await store.standings(challenge.id, edition, skip, PAGE)
    every = await store.margins(challenge.id)
    made = [one for one in every if one.edition == edition]
    lines = await store.lines([one.table_id for one in (own, *listed)]) if own else {}
    yours = lines.get(own.table_id, []) if own else []

    def placing(one: Attempt) -> Placing:
        pairs = zip(yours, lines.get(one.table_id, []), strict=False)
        return {
            "rank": _rank(made, one.margin),
            "name": one.name,
            "margin": one.margin,
            "you": own is not None and one.table_id == own.table_id,
            "sender": one.table_id == challenge.sender,
            "aided": one.aided,
            "imported": one.imported,
            "deals": [_result(challenge, *pair) for pair in pairs],
        }

    finishers = sum(one.people for one in made if one.number == IN_ALL)
    calendar = await daily.calendar(context, caller) if challenge.day else None
    return {
        "id": challenge.id,
        "day": challenge.day,
        "practice": calendar is not None and str(challenge.day) < str(calendar.today),
        "streak": calendar.streak if calendar else 0,
        "setup": setup_view(challenge.setup),
        "seat": challenge.seat,
        "deals": len(challenge.deals),
        "finishers": finishers,
        "against_other_bots": sum(one.people for one in every if one.number == IN_ALL) - finishers,
        "standings": list(map(placing, listed)),
        "more": skip + PAGE < finishers,
        "you": await _own(context, challenge, own, yours, made) if own else None,
    }


def _rank(made: Sequence[MarginCount], margin: float) -> int:
    return 1 + sum(one.people for one in made if one.number == IN_ALL and one.margin > margin)


async def _own(
    context: ChallengeContext,
    challenge: Challenge,
    own: Attempt,
    lines: Sequence[PlayedDeal],
    made: Sequence[MarginCount],
) -> OwnAttempt:
    stored = await context.store.bot_results(challenge.id)
    level, edition = challenge.setup.level, own.edition or challenge.edition
    # Results that were made against these very bots are shown while newer ones are worked out.
    known = {
        n: one
        for n, one in stored.items()
        if one.is_current(challenge) or edition in one.by_edition(level)
    }
    good = [
        n for n, one in known.items() if one.is_current(challenge) or edition != challenge.edition
    ]
    if len(good) < min(len(lines) + 1, len(challenge.deals)):  # and the deal being played
        bot_results.prepare(context, challenge, len(lines) + 1)
    counted = margins_of(own, [line.margin for line in lines])
    others = [one._replace(people=one.people - (one[:3] in counted)) for one in made]

    def compared(number: int, line: PlayedDeal) -> ComparedDeal:
        bots = known[number].by_edition(level).get(edition, {}) if number in known else {}
        return {
            "margin": line.margin,
            "par": known[number].par if number in known else None,
            "bots": {name: _result(challenge, line, theirs) for name, theirs in bots.items()},
            "others": [
                (one.margin, one.people)
                for one in others
                if one.number == number and one.people > 0
            ],
        }

    late = not own.finished and context.clock.now() >= (challenge.closes or math.inf)
    return {
        "table": own.table_id,
        "name": own.name,
        "margin": own.margin,
        "finished": own.finished,
        "counts": own.counts and not late,
        "unranked": None if own.edition else "imported" if own.imported else "bots_changed",
        "rank": _rank(made, own.margin) if own.finished and own.counts and own.edition else None,
        "deals": [compared(number, line) for number, line in enumerate(lines)],
    }


def _result(challenge: Challenge, yours: PlayedDeal, theirs: PlayedDeal) -> DealResult:
    if (place := first_difference(yours, theirs)) is None:
        return {"margin": theirs.margin, "first_difference": None}
    trick = trick_number(challenge.setup.rules(), place)
    cards = yours.cards[place], theirs.cards[place]
    return {
        "margin": theirs.margin,
        "first_difference": {"trick": trick, "yours": cards[0], "theirs": cards[1]},
    }
