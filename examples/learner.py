"""Train a small policy by self-play, and make a bot of it. It needs the extra `train`.

    python learner.py [UPDATES]
    catchten arena learner:bot beginner --sides 2
    catchten join LINK learner:bot    # a table of four in pairs, which is all that it knows

The method is REINFORCE. Each deal is played several times over, and a result counts by how far it
is above the others with the same cards.
"""

import sys
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
import optax

from catchten import Rules, bots, lab

RULES, FILE = Rules(players=4, sides=2), "learner.npz"
TABLES, REPEATS = 256, 8
SHAPES = {
    "suit": (18 * 9, 64),
    "facts": (36, 96),
    "all": (2 * 64, 96),
    "own": (64, 96),
    "rank": (96, 9),
}


def logits(weights: Any, seen: Any, mask: Any) -> Any:
    """Every suit goes through the same weights, so what is learnt of one holds for all."""
    facts, cards = seen[:, 3], seen.at[:, 3].set(jnp.repeat(seen[:, 3, 24:28], 9, axis=1))
    by_suit = cards.reshape(-1, 18, 4, 9).swapaxes(1, 2).reshape(-1, 4, 18 * 9)
    suits = jax.nn.relu(by_suit @ weights["suit"])
    trumps = (suits * seen[:, 2, ::9, None]).sum(axis=1)
    shared = jnp.concatenate([suits.mean(axis=1), trumps], axis=1) @ weights["all"]
    hidden = suits @ weights["own"] + (shared + facts @ weights["facts"])[:, None]
    return jnp.where(mask, (jax.nn.relu(hidden) @ weights["rank"]).reshape(-1, 36), -1e9)


def loss(weights: Any, seen: Any, mask: Any, actions: Any, advantages: Any) -> Any:
    logs = jax.nn.log_softmax(logits(weights, seen, mask))
    entropy = -(jnp.exp(logs) * logs).sum(axis=1)
    return -(logs[jnp.arange(len(actions)), actions] * advantages + 0.1 * entropy).mean()


def train(updates: int) -> None:
    from catchten.lab.batch import Batch  # here, since playing needs no compiler

    chance, batch = np.random.default_rng(1), Batch(RULES, TABLES, repeats=REPEATS)
    weights = {name: chance.normal(0, shape[0] ** -0.5, shape) for name, shape in SHAPES.items()}
    optimiser = optax.adam(optax.cosine_decay_schedule(4e-3, updates))
    state, step, forward = optimiser.init(weights), batch.reset(seed=1), jax.jit(logits)

    @jax.jit
    def learn(weights: Any, state: Any, *samples: Any) -> Any:
        change, state = optimiser.update(jax.grad(loss)(weights, *samples), state)
        return optax.apply_updates(weights, change), state

    for update in range(1, updates + 1):
        turns = []
        for _ in range(RULES.cards_dealt):
            noise = chance.gumbel(size=step.masks.shape)
            actions = np.argmax(
                np.asarray(forward(weights, step.observations, step.masks)) + noise, 1
            )
            turns.append((step.observations.copy(), step.masks.copy(), actions, step.seats.copy()))
            step = batch.step(actions)
        alike = step.rewards.reshape(-1, REPEATS, RULES.players)
        gains = (alike - alike.mean(axis=1, keepdims=True)).reshape(TABLES, -1)
        *samples, seats = (
            np.concatenate(part) for part in zip(*turns[: -RULES.players], strict=True)
        )
        weights, state = learn(
            weights, state, *samples, gains[np.arange(len(seats)) % TABLES, seats]
        )
        if update % 100 == 0 or update == updates:
            np.savez(FILE, **weights)
            print(f"{update} of {updates}", flush=True)


def bot() -> bots.Bot:
    return lab.from_policy(partial(_scores, dict(np.load(FILE))))


@jax.jit
def _scores(weights: Any, seen: Any, mask: Any) -> Any:
    if seen.shape != (18, 36):
        raise ValueError("this bot plays only at a table of four in pairs")
    return logits(weights, seen[None], mask[None])[0]


if __name__ == "__main__":
    train(int(sys.argv[1]) if sys.argv[1:] else 1000)
