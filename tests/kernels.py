"""Doors from Python to the kernels that only other kernels call."""

import numpy as np

from catchten.engine import hidden, outcome, play
from catchten.engine.jit import kernel


@kernel
def legal(p):
    return play.legal(p)


@kernel
def play_card(p, card):
    play.play(p, card)


@kernel
def play_out(p):
    play.play_out(p)


@kernel
def points(p, side):
    return outcome.points(p, side)


@kernel
def winners(p):
    return outcome.winners(p)


def samples(knowledge, count):
    p = np.copy(knowledge.position)
    for _ in range(count):
        hidden.deal_unseen(knowledge.position, knowledge.plan, p)
        yield p
