"""Find deals in which one seat's choices matter."""

import random
from itertools import combinations

from catchten import bots
from catchten.rules import Deal, Game, Rules
from catchten.rules.deal import shuffled

_CANDIDATES = 50
_LEVELS = bots.LEVELS[1:-1]  # those that need no search
_LEAST_GAIN = 2  # points, of the strongest of them over the weakest


def stakes(deal: Deal, seat: int) -> int:
    """Count the pairs of levels whose stronger makes more in a seat, less those that make less.

    A deal counts for nothing if even the strongest loses it, or gains little on the weakest.
    """
    most = _margin(deal, seat, _LEVELS[-1])
    if most < 0 or most - (least := _margin(deal, seat, _LEVELS[0])) < _LEAST_GAIN:
        return 0
    margins = [least, *(_margin(deal, seat, level) for level in _LEVELS[1:-1]), most]
    return sum((b > a) - (b < a) for a, b in combinations(margins, 2))


def _margin(deal: Deal, seat: int, level: str) -> float:
    game, own, others = Game(deal.rules).add(deal), bots.create(level), bots.create("expert")
    while (turn := game.turn) is not None:
        game = game.play((own if turn == seat else others).choose(game.view(turn)))
    return game.scores[-1].margin(deal.rules.side_of(seat))


def candidates(rules: Rules, dealer: int, chance: random.Random) -> list[Deal]:
    """Shuffle many deals, of which a challenge takes the one with the highest stakes."""
    return [shuffled(rules, dealer, chance) for _ in range(_CANDIDATES)]
