"""The network of `engine/model.py`, run on its active units alone.

Some 40 of its inputs are on and most hidden units are off, so summing the rows of those that are on
is far less work than a matrix product, and needs no batch to be fast.
"""

from catchten.engine.buffers import Singles, Words
from catchten.engine.features import INPUTS
from catchten.engine.kernels import vectors as v
from catchten.engine.kernels.bits import lowest, single
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.memory import as_shorts, as_singles, local_singles, shift
from catchten.engine.model import LANES, LAYERS, MOST_UNITS, SCALE, TENSORS, WIDTHS

_INPUTS = INPUTS.size


@compiled
def forward(model: Words, active: Words, size: int, hidden: Singles) -> Singles:
    """Run the network from its active inputs to the last hidden layer, which goes in `hidden`.

    Return the address of the output layer's weights.
    """
    rows, width = as_shorts(shift(model, TENSORS)), model[WIDTHS]
    _sum_rows(rows, active, size, width, hidden)
    weights, before = as_singles(shift(rows, _INPUTS * width)), local_singles(MOST_UNITS)
    for layer in range(1, model[LAYERS]):
        for block in range(0, width, LANES):
            v.store(shift(before, block), v.load(shift(hidden, block)))
        inputs, width = width, model[WIDTHS + layer]
        _dense(weights, before, inputs, width, hidden)
        weights = shift(weights, (inputs + 1) * width)
    return weights


@inline
def _sum_rows(rows: Words, active: Words, size: int, width: int, out: Singles) -> None:
    for block in range(0, width, LANES):
        total = v.zero_shorts()
        for n in range(size):
            total = v.add_shorts(total, shift(rows, active[n] * width + block))
        values = v.add_times(v.zeros(), single(1 / SCALE), v.to_floats(total))
        v.store(shift(out, block), v.relu(values))


@inline
def _dense(weights: Singles, values: Singles, inputs: int, width: int, out: Singles) -> None:
    for block in range(0, width, LANES):
        total = v.zeros()
        for first in range(0, inputs, LANES):
            units = v.positive(v.load(shift(values, first)))
            while units:
                unit = first + lowest(units)
                units &= units - 1
                row = v.load(shift(weights, unit * width + block))
                total = v.add_times(total, values[unit], row)
        bias = v.load(shift(weights, inputs * width + block))
        v.store(shift(out, block), v.relu(v.add(total, bias)))


@inline
def logit(model: Words, layer: Singles, hidden: Singles, outputs: tuple[int, int, int]) -> float:
    """Return the sum of three outputs of the output layer."""
    width, (a, b, c), total = model[WIDTHS + model[LAYERS] - 1], outputs, single(0)
    for block in range(0, width, LANES):
        rows = v.add(
            v.load(shift(layer, a * width + block)), v.load(shift(layer, b * width + block))
        )
        rows = v.add(rows, v.load(shift(layer, c * width + block)))
        total += v.dot(rows, v.load(shift(hidden, block)))
    return total
