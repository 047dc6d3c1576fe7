"""Doors from Python to the kernels that only other kernels call."""

from catchten.engine import kernels, native
from catchten.engine.buffers import words
from catchten.engine.kernels import outcome, play
from catchten.engine.kernels.jit import with_numba


@with_numba
def legal(p):
    return play.legal(p)


@with_numba
def play_card(p, card):
    play.play(p, card)


@with_numba
def play_out(p):
    play.play_out(p)


@with_numba
def points(p, side):
    return outcome.points(p, side)


@with_numba
def winners(p):
    return outcome.winners(p)


def samples(knowledge, count):
    p = words(knowledge.position)
    for _ in range(count):
        native.call(kernels.deal_unseen, knowledge.position, knowledge.plan, p)
        yield p
