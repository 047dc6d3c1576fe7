"""A player's level beside the bots', from the deals that `grading` has graded."""

from itertools import accumulate
from typing import Any

from pydantic import BaseModel, TypeAdapter, field_validator

from catchten.app.core.caller import Caller
from catchten.app.core.pool import Priority
from catchten.app.study.replies import Level, Progress, TableProgress
from catchten.app.study.store import StudyContext
from catchten.coach import skill
from catchten.coach.puzzles import Puzzle

MOST_GAMES = 200
FEWEST_DEALS = 8  # for a level
# Whoever surely plays as well as one level is ready for the next.
_STEP_UP = dict(zip(skill.LEVELS, [*skill.LEVELS[1:], skill.LEVELS[-1]], strict=True))
WINDOW = 40  # deals: a level is that of the latest ones, so that it can change


class GradedDeal(BaseModel):
    """A deal's stored grade. `losses` are points, by kind of choice, and `mistakes` are puzzles."""

    table: str | None
    ruleset: str
    players: int
    sides: int
    losses: dict[str, float]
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


async def progress(context: StudyContext, caller: Caller) -> Progress:
    """Return the caller's level at each kind of table, as losses differ by table; latest first."""
    deals, waiting = await graded_deals(context, caller)
    if waiting:
        context.runner.wake()
    tables = dict.fromkeys(deal.table for _, deal in reversed(deals))
    return {
        "waiting": waiting,
        "deals_needed": FEWEST_DEALS,
        "tables": [
            _at_table(table, [one for one in deals if one[1].table == table])
            for table in tables
            if table
        ],
    }


def _at_table(table: str, deals: list[Dated]) -> TableProgress:
    bots = {level: loss.mean for level, loss in skill.bot_losses()[table].items()}
    losses, latest = [sum(deal.losses.values()) for _, deal in deals], deals[-WINDOW:]
    ends = range(len(deals), FEWEST_DEALS - 1, -max(1, len(deals) // 60))
    levels = [_level(deals[n - 1][0], losses[:n], bots) for n in reversed(ends)]
    return {
        "ruleset": latest[-1][1].ruleset,
        "players": latest[-1][1].players,
        "sides": latest[-1][1].sides,
        "deals": len(deals),
        "bots": bots,
        "levels": levels,
        "ready_for": _STEP_UP.get(levels[-1]["at_least"]) if levels else None,
        "kinds": {
            kind: round(sum(deal.losses[kind] for _, deal in latest) / len(latest), 2)
            for kind in skill.KINDS
        },
    }


def _level(at: float, losses: list[float], bots: dict[str, float]) -> Level:
    window = losses[-WINDOW:]
    mean, error = skill.mean_loss(window)
    # Mistakes are rare and large, so a few clean deals prove less than their spread suggests.
    reach = 2 * max(error, bots["expert"] / len(window) ** 0.5)
    low, high = max(0, mean - reach), mean + reach
    # Where a stronger bot was measured as losing a little more, the two are level.
    marks = dict(zip(bots, accumulate(bots.values(), min), strict=True))
    marks = {"below": 2 * marks["beginner"], **marks}

    def nearest(loss: float) -> str:
        gap = min(abs(mark - loss) for mark in marks.values())
        level = [name for name, mark in marks.items() if abs(mark - loss) == gap]
        return level[-1] if loss < marks[level[0]] else level[0]

    return {
        "at": at,
        "deals": len(losses),
        "loss": round(mean, 2),
        "low": round(low, 2),
        "high": round(high, 2),
        "nearest": nearest(mean),
        "at_least": nearest(high),
        "at_most": nearest(low),
    }
