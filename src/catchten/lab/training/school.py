"""The state of a training run, and one step of it."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from catchten.engine.bits import Words
from catchten.engine.net import network as n
from catchten.engine.net.history import SIZE, with_history
from catchten.engine.net.vectors import Singles, zeros
from catchten.engine.outcome import Floats
from catchten.engine.position import open_hands
from catchten.lab.training import selfplay
from catchten.lab.training.soap import Soap
from catchten.rules import Game, Rules

_LARGEST_BATCH = 4096  # deals
PARTS = 2  # of a batch, each for one thread
# Each table's share of the deals, in hundredths. The options come on top.
_SHARES = {
    Rules(4, 2): 50,
    Rules(2): 6,
    Rules(3): 6,
    Rules(4): 8,
    Rules(5): 8,
    Rules(6): 9,
    **{Rules(6, sides): 1.5 for sides in (2, 3)},
    **{Rules(players, ruleset="classic"): 1.5 for players in (2, 3, 5, 7, 8)},
    **{Rules(8, sides, ruleset="classic"): 1.25 for sides in (2, 4)},
}
EXAMS = {"pairs": Rules(4, 2), "2": Rules(2), "4": Rules(4), "6": Rules(6)}


def _table(rules: Rules, seed: int = 0) -> Words:
    deal = Game(rules).deal(seed).last_deal
    assert deal
    return with_history(open_hands(deal), deal)


@cache
def _tables() -> tuple[Words, Any]:
    tables, shares = [], []
    for rules, share in _SHARES.items():
        for honours, of_honours in (("captor", 0.93), ("holder", 0.07)):
            for must_trump, of_trumping in ((False, 0.9), (True, 0.1)):
                for seed in range(12):  # for the trump suit, which matters when one Six is out
                    tables.append(
                        _table(replace(rules, honours=honours, must_trump=must_trump), seed)
                    )
                    shares.append(share * of_honours * of_trumping)
    return np.array(tables), np.array(shares) / sum(shares)


def _layers(net: Singles) -> list[Singles]:
    """Views of the layers, last first."""
    parts = np.split(net, [n.THIRD, n.SECOND, n.FIRST])
    widths = (n.NARROW, n.NARROW, n.MIDDLE, n.WIDE)
    return [part.reshape(-1, width) for part, width in zip(parts, widths, strict=True)]


def _scratch() -> tuple[Words, Words, Singles, Floats]:
    return np.zeros(2 * SIZE, np.int64), *n.new_traces(selfplay.TRACES), np.zeros(selfplay.SCRATCH)


class School:
    def __init__(self, seed: int) -> None:
        self.seed, self.steps, self.deals = seed, 0, 0
        self.marks: list[dict[str, float]] = []
        self.policy = zeros(n.POLICY_SIZE)
        self._sums = [zeros(n.POLICY_SIZE) for _ in range(PARTS)]
        self._learners = [Soap(layer) for layer in _layers(self.policy)]
        chance = np.random.default_rng(seed)
        for layer, scale in zip(_layers(self.policy), (0.01, 0.11, 0.08, 0.05), strict=True):
            layer[:] = chance.normal(0, scale, layer.shape)

    def step(self, done: float, spread_out: Callable[..., Any] = map) -> None:
        """Learn from one batch. `done`, from 0 to 1, is how far the run has come."""
        tables, shares = _tables()
        warmth = n.WARMTH + 0.25 * (1 - done) ** 2
        # The better the policy, the more deals it takes to tell what would improve it.
        each = min(_LARGEST_BATCH, 512 + 4 * self.steps) // PARTS

        def play(part: int) -> Singles:
            chance, sums = np.random.default_rng([self.seed, self.steps, part]), self._sums[part]
            chosen = tables[np.sort(chance.choice(len(tables), each, p=shares))]
            seeds = chance.integers(0, 2**63, each)
            sums[:] = 0
            selfplay.learn(self.policy, sums, chosen, seeds, warmth, *_scratch())
            return sums

        gradient = np.mean(list(spread_out(play, range(PARTS))), axis=0)
        self.steps += 1
        self.deals += each * PARTS
        rate = 3.5e-3 * min(self.steps / 20, 1.01 - done)
        for learner, part in zip(self._learners, _layers(gradient), strict=True):
            learner.step(part, rate, self.steps)

    def examine(self, deals: int = 5000) -> dict[str, float]:
        marks = {"deals": float(self.deals)}
        for name, rules in EXAMS.items():
            marks[name] = selfplay.examine(self.policy, _table(rules), deals, *_scratch())
        self.marks.append(marks)
        return marks

    def _arrays(self) -> dict[str, Any]:
        return {
            f"{name}_{layer}": array
            for layer, learner in enumerate(self._learners)
            for name, array in vars(learner).items()
        }

    def save(self, path: Path) -> None:
        state = {name: getattr(self, name) for name in ("seed", "steps", "deals", "marks")}
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, state=json.dumps(state), **self._arrays())
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "School":
        with np.load(path) as kept:
            state = json.loads(str(kept["state"]))
            school = cls(state["seed"])
            for name, value in state.items():
                setattr(school, name, value)
            for name, array in school._arrays().items():
                array[:] = kept[name]
        return school
