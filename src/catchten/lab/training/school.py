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
from catchten.engine.net.history import with_history
from catchten.engine.net.vectors import Singles, zeros
from catchten.engine.position import open_hands
from catchten.lab.training import selfplay
from catchten.rules import Game, Rules

BATCH = 512  # deals
PARTS = 2  # of a batch, each for one thread
_SIZE = n.POLICY_SIZE + selfplay.CRITIC_SIZE
# Each table's share of the deals, in hundredths. The options come on top.
_SHARES = {
    Rules(4, 2): 42,
    Rules(2): 9,
    Rules(3): 8,
    Rules(4): 10,
    Rules(5): 8,
    Rules(6): 7,
    **{Rules(6, sides): 2 for sides in (2, 3)},
    **{Rules(players, ruleset="classic"): 2 for players in (2, 3)},
    **{Rules(players, ruleset="classic"): 1.5 for players in (5, 7, 8)},
    **{Rules(8, sides, ruleset="classic"): 1 for sides in (2, 4)},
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


def _layers(nets: Singles) -> list[Singles]:
    """Views of the layers, last first: the policy's, then the critic's."""
    layers = []
    for net in np.split(nets, [n.POLICY_SIZE]):
        parts = np.split(net, [n.THIRD, n.SECOND, n.FIRST])
        widths = (n.NARROW, n.NARROW, n.MIDDLE, n.WIDE)
        layers += [part.reshape(-1, width) for part, width in zip(parts, widths, strict=True)]
    return layers


class School:
    def __init__(self, seed: int) -> None:
        self.seed, self.steps = seed, 0
        self.marks: list[dict[str, float]] = []
        self.nets, self.drift, self.spread = zeros(_SIZE), zeros(_SIZE), zeros(_SIZE)
        self._sums = [zeros(_SIZE) for _ in range(PARTS)]
        chance = np.random.default_rng(seed)
        for layer, scale in zip(_layers(self.nets), (0.01, 0.11, 0.08, 0.12) * 2, strict=True):
            layer[:] = chance.normal(0, scale, layer.shape)

    @property
    def policy(self) -> Singles:
        return self.nets[: n.POLICY_SIZE]

    def step(self, done: float, spread_out: Callable[..., Any] = map) -> None:
        """Learn from one batch. `done`, from 0 to 1, is how far the run has come."""
        tables, shares = _tables()
        boldness = 0.03 * (1 - done) + 0.008 * done

        def play(part: int) -> Singles:
            chance, sums = np.random.default_rng([self.seed, self.steps, part]), self._sums[part]
            chosen = tables[np.sort(chance.choice(len(tables), BATCH // PARTS, p=shares))]
            seeds = chance.integers(0, 2**63, len(chosen))
            sums[:] = 0
            scratch = (tables[0].copy(), *n.new_traces(selfplay.TRACES), np.zeros(8))
            selfplay.learn(self.nets, sums, chosen, seeds, boldness, *scratch)
            return sums

        gradient = sum(spread_out(play, range(PARTS)))
        self.steps += 1
        # Adam.
        self.drift += 0.1 * (gradient - self.drift)
        self.spread += 0.005 * (gradient * gradient - self.spread)
        change = self.drift / (np.sqrt(self.spread / (1 - 0.995**self.steps)) + 1e-2)
        rate = 2e-3 * min(1, self.steps / 20, 0.01 + 1.1 * (1 - done))
        self.nets -= rate * change

    def examine(self, deals: int = 4000) -> dict[str, float]:
        marks = {"deals": float(self.steps * BATCH)}
        for name, rules in EXAMS.items():
            table = _table(rules)
            scratch = (table.copy(), *n.new_traces(), np.zeros(8))
            marks[name] = selfplay.examine(self.policy, table, deals, *scratch)
        self.marks.append(marks)
        return marks

    def save(self, path: Path) -> None:
        state = json.dumps({"seed": self.seed, "steps": self.steps, "marks": self.marks})
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, nets=self.nets, drift=self.drift, spread=self.spread, state=state)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "School":
        with np.load(path) as kept:
            state = json.loads(str(kept["state"]))
            school = cls(state["seed"])
            school.steps, school.marks = state["steps"], state["marks"]
            for name in ("nets", "drift", "spread"):
                getattr(school, name)[:] = kept[name]
        return school
