"""SOAP (Vyas and others, 2024): Optax's Adam, along the principal axes of each layer.

The inputs overlap heavily, and taking that out makes each deal teach far more. Optax has no such
transformation.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import optax

_MEMORY = 0.99
_TURN_EVERY = 64  # steps; sooner at the start


class _State(NamedTuple):
    """The optimiser's state for one layer.

    `covariances` and `axes` have one matrix for the gradient's rows and one for its columns.
    """

    covariances: tuple[jax.Array, ...]
    axes: tuple[jax.Array, ...]
    adam: Any


def scale_by_soap() -> Any:
    adam = optax.scale_by_adam(b2=_MEMORY, eps=1e-3)

    def start(weights: jax.Array) -> _State:
        weights = jnp.atleast_2d(weights)
        axes = tuple(jnp.eye(size) for size in weights.shape)
        return _State(tuple(0 * one for one in axes), axes, adam.init(weights))

    def step(gradient: jax.Array, state: _State) -> tuple[jax.Array, _State]:
        g, number = jnp.atleast_2d(gradient), state.adam.count + 1
        rows, columns = (_MEMORY * old for old in state.covariances)
        state = state._replace(covariances=(rows + g @ g.T, columns + g.T @ g))
        due = (number % _TURN_EVERY == 0) | (number < _TURN_EVERY) & (number & number - 1 == 0)
        state = jax.lax.cond(due & (number > 1), _turned, lambda same: same, state)
        left, right = state.axes
        change, moments = adam.update(left.T @ g @ right, state.adam)
        return (left @ change @ right.T).reshape(gradient.shape), state._replace(adam=moments)

    def update(gradients: Any, states: Any, _: Any = None) -> tuple[Any, Any]:
        both = {name: step(gradient, states[name]) for name, gradient in gradients.items()}
        return {n: one[0] for n, one in both.items()}, {n: one[1] for n, one in both.items()}

    return optax.GradientTransformation(lambda params: jax.tree.map(start, params), update)


def _turned(state: _State) -> _State:
    """Return the state with fresh axes from its covariances, and Adam's moments carried over."""
    left, right = (jnp.linalg.eigh(one)[1] for one in state.covariances)
    rows, columns = left.T @ state.axes[0], state.axes[1].T @ right
    mu, nu = rows @ state.adam.mu @ columns, rows**2 @ state.adam.nu @ columns**2
    return state._replace(axes=(left, right), adam=state.adam._replace(mu=mu, nu=nu))
