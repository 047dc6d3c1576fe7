"""The state of a training run, and one step of it."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import jax
import numpy as np
import optax

from catchten.engine.history import with_history
from catchten.engine.model import TEMPERATURE, architecture_hash
from catchten.engine.position import open_hands
from catchten.lab.training import network, selfplay
from catchten.lab.training.network import Params
from catchten.lab.training.samples import Samples
from catchten.lab.training.soap import scale_by_soap
from catchten.rules import Game, Rules

PARTS = 2  # of a batch, each for one thread
_LARGEST_BATCH = 4096  # deals
_LEARNING_RATE, _EXTRA_TEMPERATURE = 3.5e-3, 0.25  # at the start; both fall to nothing
_RESTART = 0.5  # a run from existing weights begins this far along their schedule
# Each table's share of the deals, in hundredths. The options come on top.
_SHARES = {
    Rules(4, 2): 35,
    Rules(4): 28,
    Rules(2): 13,
    Rules(3): 5,
    Rules(5): 4,
    Rules(6): 4,
    **{Rules(6, sides): 1.25 for sides in (2, 3)},
    **{Rules(players, ruleset="classic"): 1.3 for players in (2, 3, 5, 7, 8)},
    **{Rules(8, sides, ruleset="classic"): 1 for sides in (2, 4)},
}
EVALUATED = {"pairs": Rules(4, 2), "2": Rules(2), "4": Rules(4), "6": Rules(6)}
_OPTIMISER = optax.chain(scale_by_soap(), optax.add_decayed_weights(0.08))
_gradient = jax.jit(jax.grad(network.loss))


@jax.jit
def _update(params: Params, state: Any, gradient: Params, rate: float) -> tuple[Params, Any]:
    change, state = _OPTIMISER.update(gradient, state, params)
    return optax.apply_updates(params, optax.tree.scale(-rate, change)), state


def table(rules: Rules, seed: int = 0) -> Any:
    deal = Game(rules).deal(seed).last_deal
    assert deal
    return np.asarray(with_history(open_hands(deal), deal))


@cache
def _tables() -> tuple[Any, Any]:
    tables, shares = [], []
    for rules, share in _SHARES.items():
        for honours, of_honours in (("captor", 0.93), ("holder", 0.07)):
            for must_trump, of_trumping in ((False, 0.9), (True, 0.1)):
                for seed in range(12):  # for the trump suit, which matters when one Six is out
                    tables.append(
                        table(replace(rules, honours=honours, must_trump=must_trump), seed)
                    )
                    shares.append(share * of_honours * of_trumping)
    return np.array(tables), np.array(shares) / sum(shares)


class Trainer:
    """The state of a training run. Without `params` it starts from random weights."""

    def __init__(self, seed: int, params: Params | None = None) -> None:
        self.seed, self.steps, self.deals = seed, 0, 0
        self.head_start = _RESTART if params else 0
        self.history: list[dict[str, float]] = []
        self.params = params or network.at_random(seed)
        self.state = _OPTIMISER.init(self.params)

    def step(self, done: float, spread_out: Callable[..., Any] = map) -> None:
        """Learn from one batch. `done`, from 0 to 1, is how far the run has come."""
        (tables, shares), left = _tables(), (1 - self.head_start) * (1 - done)
        temperature = TEMPERATURE + _EXTRA_TEMPERATURE * left**2
        model = np.asarray(network.for_kernels(self.params))
        # The better the policy, the more deals it takes to tell what would improve it.
        batch = _LARGEST_BATCH if self.head_start else min(_LARGEST_BATCH, 512 + 4 * self.steps)
        each = batch // PARTS

        def play(part: int) -> Any:
            chance = np.random.default_rng([self.seed, self.steps, part])
            samples = Samples.empty(36 * each)
            chosen = tables[np.sort(chance.choice(len(tables), each, p=shares))]
            size = selfplay.play(
                model, chosen, chance.integers(0, 2**63, each), temperature, samples
            )
            gradients = [_gradient(self.params, chunk) for chunk in samples.chunks(size)]
            return jax.block_until_ready(_total(gradients))

        gradient = _total(list(spread_out(play, range(PARTS))))
        self.steps += 1
        self.deals += each * PARTS
        rate = _LEARNING_RATE * min(self.steps / 20, 1) * (left + 0.01)
        self.params, self.state = _update(self.params, self.state, gradient, rate)

    def evaluate(self, deals: int = 5000) -> dict[str, float]:
        """Measure the policy's margin a deal against `sensible_card`, and add it to the history."""
        margins, model = {"deals": float(self.deals)}, np.asarray(network.for_kernels(self.params))
        for name, rules in EVALUATED.items():
            selfplay.match(model, model[:0], table(rules), False, results := np.zeros(deals))
            margins[name] = float(results.mean())
        self.history.append(margins)
        return margins

    def save(self, path: Path) -> None:
        facts = {
            name: getattr(self, name)
            for name in ("seed", "steps", "deals", "head_start", "history")
        }
        widths = network.widths_of(self.params)
        about = json.dumps({**facts, "widths": widths, "hash": architecture_hash(widths)})
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, *jax.tree.leaves((self.params, self.state)), about=about)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "Trainer":
        with np.load(path) as kept:
            facts = json.loads(str(kept["about"]))
            if facts.pop("hash") != architecture_hash(facts["widths"]):
                raise ValueError("other features")
            trainer = cls(0, network.at_random(0, facts.pop("widths")))
            vars(trainer).update(facts)
            leaves, tree = jax.tree.flatten((trainer.params, trainer.state))
            arrays = [jax.numpy.asarray(kept[f"arr_{n}"]) for n in range(len(leaves))]
        trainer.params, trainer.state = jax.tree.unflatten(tree, arrays)
        return trainer


def _total(gradients: list[Params]) -> Any:
    return jax.tree.map(lambda *parts: sum(parts), *gradients)
