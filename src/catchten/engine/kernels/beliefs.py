"""Deal the unseen cards, and weigh each deal by how likely it makes the play so far."""

import numpy as np

from catchten.engine.beliefs import FLOOR, OPPONENT_TRUST, PARTNER_TRUST
from catchten.engine.buffers import Floats, Words
from catchten.engine.history import PLAYED, SIZE
from catchten.engine.kernels import policy
from catchten.engine.kernels.bits import count, highest, single
from catchten.engine.kernels.hidden import deal_unseen
from catchten.engine.kernels.history import copy_all, step
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.memory import local_singles, local_words, shift
from catchten.engine.kernels.play import legal
from catchten.engine.kernels.policy import MOST_CHOICES
from catchten.engine.position import HAND, PLAYERS, SIDE, TURN

_HASH_FACTORS = np.random.default_rng(0).integers(0, 2**63, 8) | 1


@compiled
def sample_worlds(known: Words, plan: Words, size: int, worlds: Words, keys: Words) -> None:
    p = local_words(SIZE)
    copy_all(known, p)
    for world in range(size):
        deal_unseen(known, plan, p)
        copy_all(p, shift(worlds, world * SIZE))
        keys[world] = 0
        for place in range(8):
            keys[world] += p[HAND + place] * _HASH_FACTORS[place]


@compiled
def weigh_worlds(
    model: Words,
    start: Words,
    plays: Words,
    played: int,
    seat: int,
    worlds: Words,
    chosen: Words,
    size: int,
    likelihoods: Floats,
) -> None:
    past, total = local_words(SIZE), 0.0
    for world in range(size):
        p = shift(worlds, chosen[world] * SIZE)
        copy_all(start, past)
        for other in range(p[PLAYERS]):
            past[HAND + other] = p[HAND + other] | p[PLAYED + other]
        likelihood = 1.0
        for n in range(played):
            if past[TURN] != seat:
                trust = PARTNER_TRUST if p[SIDE + past[TURN]] == p[SIDE + seat] else OPPONENT_TRUST
                likelihood *= _chance_of(model, past, plays[n], trust)
            step(past, plays[n])
            if likelihood * world < 0.01 * total:  # far below the average: not worth finishing
                likelihood = 0
                break
        likelihoods[world] = likelihood
        total += likelihood


@inline
def _chance_of(model: Words, p: Words, card: int, trust: float) -> float:
    cards, allowed, odds = policy.choices(p), legal(p), local_singles(MOST_CHOICES)
    first = highest(cards & (2 << card) - 1)
    above = cards & -2 << first
    # Each of a sequence of equals was as likely to be played as the next (restricted choice).
    equals = count(allowed & -1 << first & (above & -above) - 1)
    if count(cards) == 1:
        return 1 / equals
    best = policy.evaluate(model, p, cards, odds)
    for choice in range(count(cards)):
        odds[choice] *= single(trust)
    policy.softmax(odds, count(cards), best)
    return (1 - FLOOR) * odds[policy.choice_of(cards, first)] / equals + FLOOR / count(allowed)
