"""The network of `engine/model.py` in JAX, with its loss. A test holds the kernels to it."""

from collections.abc import Sequence
from pathlib import Path

import jax
import jax.numpy as jnp
import numpy as np

from catchten.engine import features, model
from catchten.engine.buffers import Words
from catchten.lab.training.samples import Samples
from catchten.rules import CatchTenError

Params = dict[str, jax.Array]  # by the names of the weights file
WIDTHS = (256, 128, 64)
_UNIT = 10  # points
_ACTIVITY_COST = 6e-5  # for each hidden unit: the fewer are on, the faster the kernels run


def widths_of(params: Params) -> list[int]:
    return [params[f"{layer}.weight"].shape[1] for layer in range(len(params) // 2)]


def layers(params: Params, active: jax.Array) -> list[jax.Array]:
    """Return each hidden layer's values. `active` is padded with numbers past the last input."""

    def add_rows(total: jax.Array, column: jax.Array) -> tuple[jax.Array, None]:
        return total + params["0.weight"].at[column].get(mode="fill", fill_value=0), None

    # A column at a time is four times as fast as one gather or a dense product.
    widths = widths_of(params)
    values = [jax.nn.relu(jax.lax.scan(add_rows, jnp.zeros((len(active), widths[0])), active.T)[0])]
    for n in range(1, len(widths)):
        values.append(jax.nn.relu(values[-1] @ params[f"{n}.weight"] + params[f"{n}.bias"]))
    return values


def odds(params: Params, hidden: jax.Array, samples: Samples) -> jax.Array:
    """Return the policy's odds, indexed by sample and choice."""
    outputs, wanted = hidden @ params["output.weight"].T, samples.outputs.reshape(len(hidden), -1)
    logits = jnp.take_along_axis(outputs, wanted, axis=1).reshape(samples.outputs.shape).sum(axis=2)
    return jax.nn.softmax(logits, where=jnp.arange(logits.shape[1]) < samples.choices[:, None])


def loss(params: Params, samples: Samples) -> jax.Array:
    """Return a loss whose gradient is the policy gradient, summed over the samples."""
    *inner, last = layers(params, jnp.asarray(samples.active))
    gain = (odds(params, last, samples) * samples.advantages).sum()
    return jnp.subtract(_ACTIVITY_COST * sum(values.sum() for values in inner), gain / _UNIT)


def at_random(seed: int, widths: Sequence[int] = WIDTHS) -> Params:
    chance, params = np.random.default_rng(seed), {}
    for name, shape in model.shapes(widths).items():
        spread = {"0.weight": 0.05, "output.weight": 0.01}.get(name, 1.25 / shape[0] ** 0.5)
        params[name] = jnp.asarray(chance.normal(0, spread, shape), jnp.float32)
    return params


def read(path: Path) -> Params:
    """Read a weights file as parameters.

    Features are matched by name and size, and one that the file lacks starts with no effect.
    """
    weights = model.read(path)
    arrays = {name: np.reshape(one.values, one.shape) for name, one in weights.tensors.items()}
    ends = np.cumsum(list(weights.inputs.values()))
    known = dict(zip(weights.inputs.items(), np.split(arrays["0.weight"], ends), strict=False))
    rows = [
        known.get((name, size), np.zeros((size, weights.widths[0])))
        for name, size, _ in features.INPUTS
    ]
    params = {name: jnp.asarray(one, jnp.float32) for name, one in arrays.items()}
    params["0.weight"] = jnp.asarray(np.concatenate(rows), jnp.float32)
    if {name: one.shape for name, one in params.items()} != model.shapes(weights.widths):
        raise CatchTenError("not_weights", path=str(path))
    return params


def dumps(params: Params) -> bytes:
    shapes = model.shapes(widths_of(params))
    return model.dumps({n: model.Tensor(s, params[n].ravel().tolist()) for n, s in shapes.items()})


def for_kernels(params: Params) -> Words:
    first, *rest = (np.asarray(params[name]) for name in model.shapes(widths_of(params)))
    shorts = np.rint(model.SCALE * first).astype(np.int16)
    return model.pack(widths_of(params), b"".join(one.tobytes() for one in (shorts, *rest)))
