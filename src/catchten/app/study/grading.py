"""Grade each deal as it ends, one choice at a time, behind all other work."""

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
from catchten.tables.unaided import Unaided, unaided

T = TypeVar("T")
_PAUSE, _LATE = 0.02, 0.005  # seconds
_WHOLE_LOG = 2**30  # more events than any log has


def start(context: StudyContext) -> None:
    jobs.work_off(context, "grade", partial(_grade, context), claimed_for=300)


async def _grade(context: StudyContext, table_id: str) -> None:
    for player, so_far in (await context.store.ungraded(table_id)).items():
        try:
            entries = await context.store.log(table_id, 0)
            own = await _idly(context, partial(unaided, table_id, entries, player))
        except TableError:  # a damaged log has no more grades
            await context.store.keep_grades(player, table_id, so_far, _WHOLE_LOG)
            continue
        known, game = {}, own.table.game
        with suppress(ValueError):  # damaged grades are worked out again
            known = {deal.number: deal for deal in DEALS.validate_json(so_far or "[]")}
        finished = [number for number in review.reviewable(game) if number in own.seats]
        deals = [known.get(number) or await _deal(context, own, number) for number in finished]
        text = DEALS.dump_json([deal for deal in deals if deal]).decode()
        await context.store.keep_grades(player, table_id, text, len(entries))


async def _deal(context: StudyContext, own: Unaided, number: int) -> GradedDeal | None:
    """Grade the player's own choices in a deal, unless they made none."""
    game, graded, mistakes = own.table.game, [], []
    for cards in review.choices(game, number, own.seats[number]):
        if own.chose(number, cards):
            graded.append(one := await _idly(context, partial(skill.graded, game, number, cards)))
            if one.mistake:
                mistakes.append(await _idly(context, partial(skill.as_puzzle, game, number, cards)))
    if not graded:
        return None
    return GradedDeal(
        number=number,
        players=game.rules.players,
        sides=game.rules.sides,
        losses=skill.summed(graded),
        kinds={
            kind: round(sum(one.loss for one in graded if one.kind == kind), 2)
            for kind in skill.KINDS
        },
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
