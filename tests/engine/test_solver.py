"""Every pruning rule is held against a search that has none."""

import numpy as np
import pytest
from helpers import EVERY_RULES, label, play_randomly, seeds
from hypothesis import given, settings

from catchten import Game, Rules
from catchten.engine import solver
from catchten.engine.kernels import outcome, play
from catchten.engine.kernels.bits import lowest, recurse
from catchten.engine.kernels.jit import compiled, with_numba
from catchten.engine.position import LEFT, PLACES, SIDE, SIDES, SIZE, TURN, open_hands


def minimax(deal, us):
    """On the readable rules, with no pruning at all."""
    if deal.turn is None:
        points = deal.score.points
        return points[us] - (sum(points) - points[us]) / (len(points) - 1)
    best = max if deal.rules.side_of(deal.turn) == us else min
    return best(minimax(deal.play(card), us) for card in deal.legal_cards)


@compiled
def _alpha_beta(stack, us, cards, alpha, beta):
    """Textbook, so that it can reach the depths at which the solver's table and bounds do work."""
    if stack[LEFT] == 0:
        total = 0
        for side in range(stack[SIDES]):
            total += outcome.points(stack, side) * (stack[SIDES] - 1 if side == us else -1)
        return total
    ours, after = stack[SIDE + stack[TURN]] == us, stack[SIZE:]
    cards &= play.legal(stack)
    while cards and alpha < beta:
        for word in range(SIZE):
            after[word] = stack[word]
        play.play(after, lowest(cards))
        cards &= cards - 1
        value = recurse(after, us, -1, alpha, beta)
        alpha, beta = (max(alpha, value), beta) if ours else (alpha, min(beta, value))
    return alpha if ours else beta


@with_numba
def alpha_beta(stack, cards, alpha, beta):
    return _alpha_beta(stack, stack[SIDE + stack[TURN]], cards, alpha, beta)


def ending(rules, seed, left):
    return play_randomly(Game(rules).deal(seed), seed, rules.cards_dealt - left).last_deal


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
@settings(max_examples=4)
@given(seeds)
def test_short_endings_equal_plain_minimax(rules, seed):
    deal = ending(rules, seed, 1 + seed % min(rules.players * 2 + 4, 11))
    us = rules.side_of(deal.turn)
    expected = {card: minimax(deal.play(card), us) for card in deal.legal_cards}
    assert solver.values(deal) == pytest.approx(expected)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_long_endings_equal_plain_alpha_beta(rules):
    deepest = {2: 18, 3: 20, 4: 23}.get(rules.players, 25)
    for seed in range(21):
        deal = ending(rules, seed, deepest - seed % 7)
        stack = np.tile(open_hands(deal), 38)
        for card, value in solver.values(deal).items():
            scaled = round(value * (rules.sides - 1))
            only = 1 << PLACES[deal.trumps][card]
            assert alpha_beta(stack, only, scaled - 1, scaled + 1) == scaled, (seed, card)


@pytest.mark.parametrize("rules", [*EVERY_RULES[::4], Rules(4, 2, must_trump=True)], ids=label)
def test_best_play_from_the_first_card_ends_with_the_value_foretold(rules):
    deal = Game(rules).deal(3).last_deal
    us, foretold = rules.side_of(deal.turn), max(solver.values(deal).values())
    while deal.turn is not None:
        values = solver.values(deal)
        deal = deal.play(max(values, key=values.get))
    reached = minimax(deal, us)
    assert reached == foretold if rules.sides == 2 else reached >= foretold - 1e-9
