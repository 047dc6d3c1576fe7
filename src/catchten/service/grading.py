"""Grade the unaided deals of finished games, one choice at a time, behind all other work."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from catchten.coach import review, skill
from catchten.service.errors import LimitError, StoreError
from catchten.service.progress import DEALS, GradedDeal
from catchten.service.protocols import Priority
from catchten.service.registry import Registry
from catchten.tables.table import Table
from catchten.tables.unaided import by_hand, unaided_deals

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
        table, seats = await _idly(registry, partial(unaided_deals, table_id, entries, player))
        finished = [number for number in review.reviewable(table.game) if number in seats]
        deals = [await _deal(registry, table, number, seats[number]) for number in finished]
        return DEALS.dump_json(deals).decode()
    except (StoreError, LimitError):
        raise
    except Exception as error:  # one game must not hold up all the others
        log.error("table %s... could not be graded: %s", table_id[:6], type(error).__name__)
        return None


async def _deal(registry: Registry, table: Table, number: int, seat: int) -> GradedDeal:
    game, losses, mistakes = table.game, dict.fromkeys(skill.KINDS, 0.0), []
    for cards in review.choices(game, number, seat):
        if not by_hand(table.played_out, number, seat, cards):
            break
        one = await _idly(registry, partial(skill.graded, game, number, cards))
        losses[one.kind] += round(one.loss, 2)
        if one.mistake:
            mistakes.append(await _idly(registry, partial(skill.as_puzzle, game, number, cards)))
    return GradedDeal(
        table=skill.table_of(game.rules),
        ruleset=game.rules.ruleset,
        players=game.rules.players,
        sides=game.rules.sides,
        losses=losses,
        mistakes=[puzzle._asdict() for puzzle in mistakes if puzzle],
    )


async def _idly(registry: Registry, work: Callable[[], T]) -> T:
    """A pause that ends late shows that the tables need the time."""
    while True:
        began = time.monotonic()
        await asyncio.sleep(_PAUSE)
        if time.monotonic() - began < _PAUSE + _LATE:
            return await registry.pool.run(work, Priority.BULK)
        await asyncio.sleep(25 * _PAUSE)
