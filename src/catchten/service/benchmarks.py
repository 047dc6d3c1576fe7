"""Par, and each bot level in the player's seat, for a challenge's deals. They are made once."""

import logging
from functools import partial

from catchten import bots
from catchten.club.challenges import Benchmark, Challenge, Line
from catchten.coach.par import par
from catchten.coach.skill import LEVELS
from catchten.rules import Deal
from catchten.rules.scoring import margin
from catchten.service.errors import LimitError, StoreError
from catchten.service.protocols import Priority
from catchten.service.registry import Registry
from catchten.tables.kinds.challenge import card_of_line, view_and_seed

log = logging.getLogger(__name__)
_MOST_AT_ONCE = 4  # challenges; the others' pages ask again


def prepare(registry: Registry, challenge: Challenge, deals: int) -> None:
    """Start on those of the first `deals` that are missing, and do not wait."""
    if len(registry.tasks) < _MOST_AT_ONCE:
        registry.once(f"benchmarks {challenge.id}", partial(_prepare, registry, challenge, deals))


async def _prepare(registry: Registry, challenge: Challenge, deals: int) -> None:
    try:
        known = await registry.store.benchmarks(challenge.id)
        for number in range(min(deals, len(challenge.deals))):
            if number not in known:
                one = await _benchmark(registry, challenge, number)
                await registry.store.keep_benchmark(challenge.id, number, one)
    except (StoreError, LimitError):
        pass  # the next request starts again
    except Exception as error:
        log.error("a challenge's bots failed with %s", type(error).__name__)  # no cards in logs


async def _benchmark(registry: Registry, challenge: Challenge, number: int) -> Benchmark:
    run = partial(registry.pool.run, priority=Priority.REVIEW)
    start, lines = challenge.deals[number].deal(challenge.setup.rules()), {}
    for level in LEVELS:
        deal = start
        while deal.turn is not None:  # a job for each card, so that other work can come between
            deal = await run(partial(next_card, challenge, number, deal, level))
        lines[level] = Line.of(deal, challenge.side)
    points = await registry.pool.run(partial(par, start), Priority.REVIEW)
    return Benchmark(par=round(margin(points, challenge.side), 2), bots=lines)


def next_card(challenge: Challenge, number: int, deal: Deal, level: str) -> Deal:
    """With `level` in the player's seat, and the other seats answering as they would a person."""
    assert deal.turn is not None
    if deal.turn != challenge.seat:
        level = challenge.setup.level
        if challenge.lines and (card := card_of_line(deal, challenge.lines[number])):
            return deal.play(card)
    view, seed = view_and_seed(deal, deal.turn)
    return deal.play(bots.create(level, seed).choose(view))
