"""Find deals in which one seat's choices matter."""

import random

from catchten import bots
from catchten.bots import heuristics
from catchten.coach.advice import appraise
from catchten.rules import Deal, Game, Rules
from catchten.rules.deal import shuffled

_CANDIDATES = 8
_IMAGINED = 40


def stakes(deal: Deal, seat: int) -> float:
    """Return the points that rules of thumb lose in a seat, judged by what the seat knows."""
    game, lost, others = Game(deal.rules).add(deal), 0.0, bots.create("casual", seed=0)
    while (turn := game.turn) is not None:
        view = game.view(turn)
        card = heuristics.choose(view) if turn == seat else others.choose(view)
        if turn == seat and len(view.legal_cards) > 1:
            values = appraise(view, deals=_IMAGINED).values
            lost += max(value.mean for value in values.values()) - values[card].mean
        game = game.play(card)
    return lost


def candidates(rules: Rules, dealer: int, chance: random.Random) -> list[Deal]:
    """Shuffle a few deals, of which a challenge takes the one with the highest stakes."""
    return [shuffled(rules, dealer, chance) for _ in range(_CANDIDATES)]
