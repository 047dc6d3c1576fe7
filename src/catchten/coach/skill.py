"""Grade a choice beside what each level would have played in its place."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from catchten import bots
from catchten.coach import puzzles, review
from catchten.coach.playouts import Playouts
from catchten.coach.puzzles import Puzzle
from catchten.coach.verdict import judge
from catchten.rules import Game, Rank, View

LADDER = bots.LEVELS[1:]  # all but `random`
KINDS = ("ten", "lead", "follow", "trump", "discard")
_DEALS = 300  # imagined for each choice.
_CLEAR = 2.5  # points: a loss that is worth meeting again as a puzzle


class Graded(NamedTuple):
    """One choice: its kind, its loss in points, and whether that looks like a clear mistake.

    `levels` has what each level would have lost there, weakest first.
    """

    kind: str
    loss: float
    mistake: bool
    levels: list[float]


def graded(game: Game, number: int, cards: int) -> Graded:
    seat, played = review.finished_deal(game, number).plays[cards]
    view = review.rewound(game, number, cards).view(seat)
    verdict = judge(Playouts(view, deals=_DEALS), played)
    kind = "ten" if (Rank.TEN, view.trumps) in (verdict.best, played) else _kind(view)
    theirs = [verdict.cards[bots.create(level, 0).choose(view)].points_lost for level in LADDER]
    return Graded(kind, verdict.choice.points_lost, verdict.choice.weight >= _CLEAR, theirs)


def summed(choices: Iterable[Graded]) -> list[float]:
    """Sum the player's losses, and then each level's.

    Large losses are tempered, since one lost Ten would otherwise outweigh an evening's good play.
    """
    losses = zip(*((one.loss, *one.levels) for one in choices), strict=True)
    return [round(sum(2 * math.log1p(loss / 2) for loss in own), 2) for own in losses]


def as_puzzle(game: Game, number: int, cards: int) -> Puzzle | None:
    """Make a puzzle of a mistake, if the review's larger search confirms it."""
    verdict = review.verdict(game, number, cards)
    if verdict.choice.weight < _CLEAR:
        return None
    return puzzles.of_position(review.rewound(game, number, cards), "own", verdict)


def _kind(view: View) -> str:
    suits = {card.suit for card in view.legal_cards}
    if not view.trick or view.trick.led is None:
        return "lead"
    return "follow" if suits == {view.trick.led} else "trump" if view.trumps in suits else "discard"
