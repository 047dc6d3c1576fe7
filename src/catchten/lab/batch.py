"""Many deals at once, on the engine's kernels, with the learner in every seat."""

import random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from catchten.engine.history import DEALER, with_history
from catchten.engine.position import LEFT, open_hands
from catchten.lab import batch_kernels as kernels
from catchten.lab.observation import ACTIONS, rows
from catchten.rules import CatchTenError, Deal, Game, Rules
from catchten.rules.cards import PACK
from catchten.rules.deal import shuffled

__all__ = ["Batch", "Step"]


class Step(NamedTuple):
    """Arrays with a row for each table. They are written over at the next step.

    `observations` and `masks` are for the `seats` to play. Where a deal is `done`, `rewards` has
    each seat's margin, and the rest is already that of the next deal.
    """

    observations: Any
    masks: Any
    seats: Any
    rewards: Any
    done: Any


class Batch:
    """A batch of `size` tables, each playing one deal after another.

    All deals end at the same step.

    With `repeats`, so many tables in a row get the same cards, and the mean of their rewards is a
    baseline that takes the luck out.
    """

    def __init__(self, rules: Rules, size: int, *, repeats: int = 1) -> None:
        if repeats < 1 or size < 1 or size % repeats:
            raise CatchTenError("batch_size")
        self._rules, self._repeats = rules, repeats
        deals = [shuffled(rules, dealer, random.Random(0)) for dealer in range(rules.players)]
        self._tables = np.array([with_history(open_hands(deal), deal) for deal in deals])
        self._pack = np.array([ACTIONS[card] for card in rules.pack])
        self._states = np.zeros((size, kernels.SIZE), np.int64)
        self._step = Step(
            np.zeros((size, rows(rules), len(PACK)), np.float32),
            np.zeros((size, len(PACK)), np.int8),
            np.zeros(size, np.int64),
            np.zeros((size, rules.players), np.float32),
            np.zeros(size, np.bool_),
        )
        self.reset()

    def reset(self, seed: int | None = None) -> Step:
        seeds = np.random.default_rng(seed).integers(0, 2**63, len(self._states) // self._repeats)
        self._states[:, LEFT], self._states[:, kernels.CHANCE] = 0, seeds.repeat(self._repeats)
        self._step.rewards[:], self._step.done[:] = 0, False
        kernels.advance(self._tables, self._pack, self._states, np.zeros(0, np.int64), self._step)
        return self._step

    def step(self, actions: ArrayLike) -> Step:
        """Play one action at each table. An illegal one raises, and changes no table."""
        given = np.asarray(actions)
        if given.shape != self._step.seats.shape or given.dtype.kind not in "iu":
            raise CatchTenError("batch_actions", size=len(self._states))
        given = given.astype(np.int64)
        wrong = kernels.advance(self._tables, self._pack, self._states, given, self._step)
        if wrong >= 0:
            raise CatchTenError("illegal_action", action=int(given[wrong]), table=wrong)
        return self._step

    def game(self, table: int) -> Game:
        """Return the deal at one table as it stands, as a `Game`."""
        rules, state = self._rules, self._states[table].tolist()
        turned, *rest = (PACK[action] for action in state[kernels.PACK :][: len(rules.pack)])
        dealer, cards = state[DEALER], iter(rest)
        hands: list[list[Any]] = [[] for _ in range(rules.players)]
        for number in range(rules.hands_each):
            for seat, own in enumerate(hands):
                hand = [turned] * (seat == dealer and number == rules.hands_each - 1)
                own.append(
                    hand + [next(cards) for _ in range(rules.hand_size(seat, dealer) - len(hand))]
                )
        game = Game(rules).add(Deal(rules, dealer, turned, hands))
        for left in range(rules.cards_dealt, state[LEFT], -1):
            game = game.play(PACK[state[kernels.PLAYS + left]])
        return game
