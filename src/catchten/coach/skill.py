"""Measure how well a seat played a deal, and compare that with the bots."""

import json
import statistics
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from catchten import bots
from catchten.coach import puzzles, review
from catchten.coach.appraisal import Estimate
from catchten.coach.playouts import Playouts
from catchten.coach.puzzles import Puzzle
from catchten.coach.verdict import judge
from catchten.rules import Game, Rank, Rules, View

LEVELS = bots.LEVELS[1:]  # all but `random`
KINDS = ("ten", "lead", "follow", "trump", "discard")
_DEALS = 300  # imagined for each choice. The bots' figures hold for this number alone.
_CLEAR = 2.5  # points: a loss that is worth meeting again as a puzzle


class Graded(NamedTuple):
    """One choice: its kind, its loss in points, and whether that looks like a clear mistake."""

    kind: str
    loss: float
    mistake: bool


def graded(game: Game, number: int, cards: int) -> Graded:
    seat, played = review.finished_deal(game, number).plays[cards]
    view = review.rewound(game, number, cards).view(seat)
    verdict = judge(Playouts(view, deals=_DEALS), played)
    kind = "ten" if (Rank.TEN, view.trumps) in (verdict.best, played) else _kind(view)
    return Graded(kind, verdict.choice.points_lost, verdict.choice.weight >= _CLEAR)


def as_puzzle(game: Game, number: int, cards: int) -> Puzzle | None:
    """Make a puzzle of a mistake, if the review's larger search confirms it."""
    verdict = review.verdict(game, number, cards)
    if verdict.choice.weight < _CLEAR:
        return None
    good = [card for card, one in verdict.cards.items() if one.grade == "good"]
    good.sort(key=lambda card: card != verdict.best)
    then, choice = review.rewound(game, number, cards), verdict.choice
    to_win = choice.weight > choice.points_lost
    gain = round(choice.game_lost or 0, 2) if to_win else round(choice.points_lost, 1)
    puzzle = puzzles.of_position(then, "own", "medium", good, gain)
    return puzzle._replace(tempting=str(verdict.played), to_win=to_win)


def _kind(view: View) -> str:
    suits = {card.suit for card in view.legal_cards}
    if not view.trick or view.trick.led is None:
        return "lead"
    return "follow" if suits == {view.trick.led} else "trump" if view.trumps in suits else "discard"


def table_of(rules: Rules) -> str | None:
    """Return the name under which the bots were measured at such a table; None for house rules."""
    if rules.honours != "captor" or rules.must_trump:
        return None
    return f"{rules.players}-{rules.sides}-{rules.cards_dealt}-{rules.hands_each}"


@cache
def bot_losses() -> dict[str, dict[str, Estimate]]:
    """Return the points lost a deal, by table and level, as `lab/calibration.py` measured them."""
    lines = files(__package__).joinpath("bot_losses.jsonl").read_text("utf-8").splitlines()
    return {
        row["table"]: {level: Estimate(row[level]["loss"], row[level]["error"]) for level in LEVELS}
        for row in map(json.loads, lines)
    }


def mean_loss(losses: Sequence[float]) -> Estimate:
    """Return the mean loss of two deals or more, with its standard error."""
    return Estimate(statistics.fmean(losses), statistics.stdev(losses) / len(losses) ** 0.5)
