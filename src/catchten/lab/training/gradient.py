"""The network run backwards: from errors in its outputs to the gradient of its weights."""

import numpy as np

from catchten.engine.bits import Words
from catchten.engine.jit import inline, inner
from catchten.engine.net import network as n
from catchten.engine.net.vectors import RUN, Singles, add_times, dot, shift

# A small cost on every active unit. The fewer are on, the faster the network runs.
_THRIFT = np.float32(6e-5)


@inline
def _back_through(
    rows: Singles,
    sums: Singles,
    width: int,
    k: Words,
    f: Singles,
    errors: Singles,
    source: int,
    target: int,
) -> None:
    for place in range(source, source + k[source - 1]):
        row, error = k[place] * width, np.float32(0)
        for run in range(0, width, RUN):
            add_times(shift(sums, row + run), f[place], shift(errors, target + run))
            if source != n.FACTS_AT:
                error += dot(shift(rows, row + run), shift(errors, target + run))
        if source != n.FACTS_AT:
            errors[source + k[place]] = error + _THRIFT


@inline
def blame(net: Singles, sums: Singles, f: Singles, errors: Singles, row: int, error: float) -> None:
    add_times(shift(sums, n.LAST + row * n.NARROW), error, shift(f, n.OUT_AT))
    add_times(shift(errors, n.OUT_AT), error, shift(net, n.LAST + row * n.NARROW))


@inner
def carry_back(net: Singles, sums: Singles, k: Words, f: Singles, errors: Singles) -> None:
    """Carry the blamed outputs' errors down through the layers, and clear them."""
    for unit in range(n.OUT_AT, n.OUT_AT + n.NARROW):
        errors[unit] *= f[unit] > 0
    _back_through(
        shift(net, n.THIRD), shift(sums, n.THIRD), n.NARROW, k, f, errors, n.MIDDLE_AT, n.OUT_AT
    )
    _back_through(
        shift(net, n.SECOND), shift(sums, n.SECOND), n.MIDDLE, k, f, errors, n.WIDE_AT, n.MIDDLE_AT
    )
    _back_through(
        shift(net, n.FIRST), shift(sums, n.FIRST), n.WIDE, k, f, errors, n.FACTS_AT, n.WIDE_AT
    )
    for unit in range(n.WIDE_AT, n.ODDS_AT):
        errors[unit] = 0
