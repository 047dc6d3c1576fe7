"""A player's level on the bots' ladder, from the deals that `grading` has graded."""

from functools import partial
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, field_validator

from catchten.app.core.caller import Caller
from catchten.app.core.pool import Priority
from catchten.app.study.replies import DatedLevel, Level, Progress, TableProgress
from catchten.app.study.store import StudyContext
from catchten.coach.level import FEWEST_DEALS, Placing, estimate
from catchten.coach.puzzles import Puzzle
from catchten.coach.skill import KINDS, LADDER

MOST_GAMES = 200
WINDOW = 100  # deals: a level is that of the latest ones, so that it can change
_USUAL_DEALS = 48  # the first guess at how many it will take to name a level
# For each kind of choice, the puzzles that practise it.
_THEMES = dict(zip(KINDS, ("save_ten", "lead", "take", "catch_ten", "hold_back"), strict=True))
_Seats = Annotated[int, Field(ge=2, le=8)]


class GradedDeal(BaseModel):
    """A deal's stored grade.

    `losses` are those of `skill.summed`, `kinds` has the points lost by each kind of choice, and
    `mistakes` are puzzles.
    """

    number: int
    players: int
    sides: int
    losses: Annotated[list[float], Field(min_length=len(LADDER) + 1, max_length=len(LADDER) + 1)]
    kinds: dict[str, float]
    mistakes: list[dict[str, Any]]

    @field_validator("mistakes")
    @classmethod
    def _are_puzzles(cls, mistakes: list[dict[str, Any]]) -> list[dict[str, Any]]:
        needed = set(Puzzle._fields) - set(Puzzle._field_defaults)
        if not all(needed <= one.keys() <= set(Puzzle._fields) for one in mistakes):
            raise ValueError("not a puzzle")
        return mistakes


DEALS = TypeAdapter(list[GradedDeal])
Dated = tuple[float, GradedDeal]


async def graded_deals(context: StudyContext, caller: Caller) -> tuple[list[Dated], int]:
    """Return the caller's graded deals, oldest first, and how many games are still to be graded."""
    games = await context.store.grades(caller.players, MOST_GAMES)
    damage: list[ValueError] = []

    def read() -> list[Dated]:
        deals = []
        for game in reversed(games):
            try:
                deals += [(game.at, deal) for deal in DEALS.validate_json(game.deals or "[]")]
            except ValueError as error:  # one damaged row must not hide the other games
                damage.append(error)
        return deals

    deals = await context.pool.run(read, Priority.HINT) if games else []
    for error in damage[:1]:
        context.runner.report("grades", error, caller.id)
    return deals, sum(not game.graded for game in games)


async def level(
    context: StudyContext, caller: Caller, players: _Seats = 4, sides: _Seats | None = None
) -> Level:
    """Return the caller's level at one size of table. Without `sides`, four play in pairs."""
    graded, _ = await graded_deals(context, caller)
    deals = _at(graded, players, sides or (2 if players == 4 else players))
    if len(deals) < FEWEST_DEALS:
        return {"level": None, "low": None, "high": None, "deals": len(deals)}
    now = _placing(deals)
    return {"level": now.level, "low": now.low, "high": now.high, "deals": len(deals)}


async def progress(context: StudyContext, caller: Caller) -> Progress:
    """Return the caller's level at each size of table, the latest played first."""
    deals, waiting = await graded_deals(context, caller)
    if waiting:
        context.runner.wake()
    return {"waiting": waiting, "tables": await at_tables(context, deals)}


async def at_tables(
    context: StudyContext, deals: list[Dated], most: int | None = None
) -> list[TableProgress]:
    sizes = list(dict.fromkeys((deal.players, deal.sides) for _, deal in reversed(deals)))
    work = (partial(_at_table, _at(deals, *size)) for size in sizes[:most])
    return [await context.pool.run(one, Priority.HINT) for one in work]


def _at(deals: list[Dated], players: int, sides: int) -> list[Dated]:
    return [(at, deal) for at, deal in deals if (deal.players, deal.sides) == (players, sides)]


def _placing(deals: list[Dated]) -> Placing:
    """Estimate from the latest deals, and from more where those tell too little."""
    window = WINDOW
    while True:
        found = estimate([deal.losses for _, deal in deals[-window:]])
        if found.is_narrow or window >= len(deals):
            return found
        window *= 2


def _at_table(deals: list[Dated]) -> TableProgress:
    count, latest = len(deals), [deal for _, deal in deals[-WINDOW:]]
    levels, needed = list[DatedLevel](), _USUAL_DEALS
    # A level is first named only at one of these, so that it stays whatever the next deal does.
    looks = [n for n in range(16, count + 1, 8) if n <= 96 or n % 32 == 0]
    for end in dict.fromkeys([*looks, count]):
        if levels or end in looks:
            then = _placing(deals[:end])
            needed = then.deals_needed(end)
            if levels or then.is_narrow:
                at = deals[end - 1][0]
                levels.append({"at": at, "level": then.level, "low": then.low, "high": then.high})
    kinds = {
        kind: round(sum(deal.kinds.get(kind, 0) for deal in latest) / len(latest), 2)
        for kind in KINDS
    }
    # Whoever surely plays as well as one level is ready for the next.
    low = levels[-1]["low"] if levels else 1
    return {
        "players": latest[-1].players,
        "sides": latest[-1].sides,
        "deals": count,
        "deals_needed": None if levels else max(needed, count + 8 - count % 8),
        "levels": levels,
        "ready_for": LADDER[min(int(low), len(LADDER) - 1)] if low > 1 else None,
        "kinds": kinds,
        "theme": _THEMES[max(kinds, key=kinds.__getitem__)],
    }
