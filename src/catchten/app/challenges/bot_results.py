"""Par, and each bot level in the player's seat, for a challenge's deals. They are made once."""

from contextlib import suppress
from functools import partial

from catchten import bots
from catchten.app.challenges.model import BotResults, Challenge, PlayedDeal, later_editions
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.errors import PASSING
from catchten.app.core.pool import Priority
from catchten.coach.par import par
from catchten.rules import Deal
from catchten.rules.scoring import margin
from catchten.tables.kinds.challenge import card_of_line, view_and_seed

_MOST_AT_ONCE = 4  # challenges; the others' pages ask again


def prepare(context: ChallengeContext, challenge: Challenge, deals: int) -> None:
    """Start on those of the first `deals` that are missing, and do not wait."""
    runner = context.runner
    if sum(key.startswith("bot results") for key in runner.shared) < _MOST_AT_ONCE:
        runner.once(f"bot results {challenge.id}", partial(_prepare, context, challenge, deals))


async def _prepare(context: ChallengeContext, challenge: Challenge, deals: int) -> None:
    """Work out and store the bots' missing results. If it fails, a later request tries again."""
    with suppress(*PASSING), context.runner.apart("challenge", challenge.id):
        known = await context.store.bot_results(challenge.id)
        for number in range(min(deals, len(challenge.deals))):
            if number not in known or not known[number].is_current(challenge):
                one = await _work_out(context, challenge, number)
                if number in known:
                    one.earlier = known[number].by_edition(challenge.setup.level)
                await context.store.keep_bot_results(challenge.id, number, one)


async def _work_out(context: ChallengeContext, challenge: Challenge, number: int) -> BotResults:
    run = partial(context.pool.run, priority=Priority.REVIEW)
    start, lines = challenge.deals[number].deal(challenge.setup.rules()), {}
    for level in challenge.levels:
        deal = start
        while deal.turn is not None:  # a job for each card, so that other work can come between
            deal = await run(partial(next_card, challenge, number, deal, level))
        lines[level] = PlayedDeal.of(deal, challenge.side)
    points = await context.pool.run(partial(par, start), Priority.REVIEW)
    return BotResults(
        par=round(margin(points, challenge.side), 2), bots=lines, editions=later_editions()
    )


def next_card(challenge: Challenge, number: int, deal: Deal, level: str) -> Deal:
    """Play one card, with `level` in the player's seat and the challenge's bots in the others."""
    assert deal.turn is not None
    if deal.turn != challenge.seat:
        level = challenge.setup.level
        if challenge.lines and (card := card_of_line(deal, challenge.lines[number])):
            return deal.play(card)
    view, seed = view_and_seed(deal, deal.turn)
    return deal.play(bots.create(level, seed).choose(view))
