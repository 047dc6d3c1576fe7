"""What the coach tells a player at a table: hints, and what the cards were worth."""

from functools import partial

from catchten import coach
from catchten.app.core.caller import Caller
from catchten.app.core.pool import Priority
from catchten.app.games.access import visit, with_deals
from catchten.app.study import layout
from catchten.app.study.replies import Example, Hint, Par
from catchten.app.study.store import StudyContext
from catchten.coach import review
from catchten.coach.par import par
from catchten.tables import decide
from catchten.tables.table import Table


async def pars(context: StudyContext, caller: Caller, table_id: str) -> Par:
    game = (await with_deals(context, caller, table_id)).game
    deals = [review.finished_deal(game, number) for number in review.reviewable(game)]
    return {"par": [await context.pool.run(partial(par, deal), Priority.HINT) for deal in deals]}


async def hint(context: StudyContext, caller: Caller, table_id: str) -> Hint:
    table, advice = await _advice(context, caller, table_id)
    marked = any(seat == table.game.turn for seat, _ in table.not_counted)
    counts = table.policy.counts and not (marked or table.among_people)
    told = advice.difference
    said = advice.words(caller.say.code)
    return {
        **said,
        "card": str(advice.card),
        "example": bool(told and told.example),
        "uncounts": counts and len(table.game.legal_cards) > 1,
    }


async def hint_example(context: StudyContext, caller: Caller, table_id: str) -> Example:
    table, advice = await _advice(context, caller, table_id)
    record = table.record(caller.at(table), caller.say)
    players = layout.players_in(record, [seat.face for seat in table.seats])
    work = partial(layout.example, players, advice, table.game.totals, table.game.turn, caller.say)
    return await context.pool.run(work, Priority.HINT)


async def _advice(context: StudyContext, caller: Caller, table_id: str) -> tuple[Table, coach.Hint]:
    room = await visit(context, caller, table_id)
    table = room.table
    seat = decide.seat_to_hint(table, caller.at(table))
    advice = await context.pool.run(partial(coach.hint, table.game.view(seat)), Priority.HINT)
    if len(table.game.legal_cards) > 1:  # to be told the only card is no help
        await room.act(lambda now: decide.note_hint(now, seat, table.seq))
    return table, advice
