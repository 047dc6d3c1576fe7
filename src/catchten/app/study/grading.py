"""Grade the unaided deals of finished games, one choice at a time, behind all other work."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from catchten.app.core import jobs
from catchten.app.core.pool import Priority
from catchten.app.study.progress import DEALS, GradedDeal
from catchten.app.study.store import StudyContext
from catchten.coach import review, skill
from catchten.tables.errors import TableError
from catchten.tables.table import Table
from catchten.tables.unaided import by_hand, unaided_deals

T = TypeVar("T")
_PAUSE, _LATE = 0.02, 0.005  # seconds


def start(context: StudyContext) -> None:
    jobs.work_off(context, "grade", partial(_grade, context), claimed_for=300)


async def _grade(context: StudyContext, table_id: str) -> None:
    for player in await context.store.ungraded(table_id):
        deals = None
        with suppress(TableError):  # a damaged log has no grades
            deals = await _game(context, player, table_id)
        await context.store.keep_grades(player, table_id, deals)


async def _game(context: StudyContext, player: str, table_id: str) -> str:
    entries = await context.store.log(table_id, 0)
    table, seats = await _idly(context, partial(unaided_deals, table_id, entries, player))
    finished = [number for number in review.reviewable(table.game) if number in seats]
    deals = [await _deal(context, table, number, seats[number]) for number in finished]
    return DEALS.dump_json(deals).decode()


async def _deal(context: StudyContext, table: Table, number: int, seat: int) -> GradedDeal:
    game, losses, mistakes = table.game, dict.fromkeys(skill.KINDS, 0.0), []
    for cards in review.choices(game, number, seat):
        if not by_hand(table.played_out, number, seat, cards):
            break
        one = await _idly(context, partial(skill.graded, game, number, cards))
        losses[one.kind] += round(one.loss, 2)
        if one.mistake:
            mistakes.append(await _idly(context, partial(skill.as_puzzle, game, number, cards)))
    return GradedDeal(
        table=skill.table_of(game.rules),
        ruleset=game.rules.ruleset,
        players=game.rules.players,
        sides=game.rules.sides,
        losses=losses,
        mistakes=[puzzle._asdict() for puzzle in mistakes if puzzle],
    )


async def _idly(context: StudyContext, work: Callable[[], T]) -> T:
    """Run `work` when the server is idle. A pause that ends late shows that it is not."""
    while True:
        began = context.clock.steady()
        await asyncio.sleep(_PAUSE)
        if context.clock.steady() - began < _PAUSE + _LATE:
            return await context.pool.run(work, Priority.BULK)
        await asyncio.sleep(25 * _PAUSE)
