"""Find deals in which one seat's choices matter."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from catchten import bots
from catchten.bots.heuristics import equals
from catchten.engine.model import TEMPERATURE, policy
from catchten.rules import Card, Deal, Game, Rules
from catchten.rules.deal import shuffled

_LEVELS = bots.LEVELS[1:-1]  # those that need no search
_LEAST_GAIN = 2  # points, of the strongest of them over the weakest


def stakes(deal: Deal, seat: int, others: str) -> int:
    """Count the pairs of levels whose stronger makes more in a seat, less those that make less.

    A deal counts for nothing if even the strongest loses it, or gains little on the weakest.
    """
    game, (weakest, *between, strongest) = Game(deal.rules).add(deal), _LEVELS
    rival = bots.create(others if others in _LEVELS else strongest)
    made = _margins(game, seat, (weakest, strongest), rival)
    if made[strongest] < max(0, made[weakest] + _LEAST_GAIN):
        return 0
    made |= _margins(game, seat, between, rival)
    return sum((made[b] > made[a]) - (made[b] < made[a]) for a, b in combinations(_LEVELS, 2))


def _margins(game: Game, seat: int, levels: Sequence[str], rival: bots.Bot) -> dict[str, float]:
    """Play a deal out with each level in the seat. They share the work while they agree."""
    while (turn := game.turn) is not None:
        if len(legal := game.legal_cards) == 1:
            game = game.play(legal[0])
        elif turn != seat:
            game = game.play(rival.choose(game.view(turn)))
        else:
            view, agreeing = game.view(seat), defaultdict[Card, list[str]](list)
            for level in levels:
                agreeing[bots.create(level, 0).choose(view)].append(level)
            each = (_margins(game.play(card), seat, own, rival) for card, own in agreeing.items())
            return {level: margin for some in each for level, margin in some.items()}
    return dict.fromkeys(levels, game.scores[-1].margin(game.rules.side_of(seat)))


def lapses(deal: Deal, seat: int, level: str) -> float:
    """Sum what the next level up would gain at each of a level's choices, as the network sees it.

    How the deal then turns out is left aside, or the deals chosen would be the level's unlucky
    ones, in which any play at all beats it.
    """
    rung = min(bots.LEVELS.index(level), bots.LEVELS.index("expert"))
    weaker, stronger = (bots.create(name, 0) for name in bots.LEVELS[rung : rung + 2])
    game, gain = Game(deal.rules).add(deal), 0.0
    while (turn := game.turn) is not None:
        view = game.view(turn)
        card = weaker.choose(view)
        if turn == seat and (better := stronger.choose(view)) != card:
            odds, like = policy(view), equals(view)
            gain += TEMPERATURE * math.log(odds[like[better]] / odds[like[card]])
        game = game.play(card)
    return gain


def candidates(rules: Rules, dealer: int, chance: random.Random, count: int) -> list[Deal]:
    """Shuffle deals, of which a challenge takes the one with the highest stakes."""
    return [shuffled(rules, dealer, chance) for _ in range(count)]
