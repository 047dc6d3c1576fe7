"""Grade the unaided deals of finished games, one choice at a time, behind all other work."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from catchten.coach import review, skill
from catchten.rules import Game
from catchten.service.errors import LimitError, StoreError
from catchten.service.progress import DEALS, GradedDeal
from catchten.service.protocols import Priority
from catchten.service.registry import Registry
from catchten.tables.unaided import unaided_deals

T = TypeVar("T")
log = logging.getLogger(__name__)
_POLL, _PAUSE, _LATE = 3, 0.02, 0.005  # seconds


async def run(registry: Registry) -> None:
    """Until cancelled."""
    while True:
        await asyncio.sleep(_POLL)
        with suppress(StoreError, LimitError):
            for player, table_id in await registry.store.ungraded(20):
                await registry.store.keep_grades(
                    player, table_id, await _game(registry, player, table_id)
                )


async def _game(registry: Registry, player: str, table_id: str) -> str | None:
    try:
        entries = await registry.store.log(table_id, 0)
        game, seats = await _idly(registry, partial(unaided_deals, table_id, entries, player))
        table, finished = skill.table_of(game.rules), review.reviewable(game)
        deals = [
            await _deal(registry, game, number, seat, table)
            for number, seat in seats.items()
            if number in finished
        ]
        return DEALS.dump_json(deals).decode()
    except (StoreError, LimitError):
        raise
    except Exception as error:  # one game must not hold up all the others
        log.error("table %s... could not be graded: %s", table_id[:6], type(error).__name__)
        return None


async def _deal(
    registry: Registry, game: Game, number: int, seat: int, table: str | None
) -> GradedDeal:
    losses, mistakes = dict.fromkeys(skill.KINDS, 0.0), []
    for cards in review.choices(game, number, seat):
        one = await _idly(registry, partial(skill.graded, game, number, cards))
        losses[one.kind] += round(one.loss, 2)
        if one.mistake:
            mistakes.append(await _idly(registry, partial(skill.as_puzzle, game, number, cards)))
    rules = game.rules
    return GradedDeal(
        table, rules.ruleset, rules.players, rules.sides, losses, list(filter(None, mistakes))
    )


async def _idly(registry: Registry, work: Callable[[], T]) -> T:
    """A pause that ends late shows that the tables need the time."""
    while True:
        began = time.monotonic()
        await asyncio.sleep(_PAUSE)
        if time.monotonic() - began < _PAUSE + _LATE:
            return await registry.pool.run(work, Priority.BULK)
        await asyncio.sleep(25 * _PAUSE)
