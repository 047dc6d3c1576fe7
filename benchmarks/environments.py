"""Steps a second with observations and masks, by random legal actions, on one core, in turns.

uv run --group bench python benchmarks/environments.py
"""

import json
import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import rlcard
from open_spiel.python import rl_environment

from catchten import Rules
from catchten.lab.batch import Batch

Steps = Callable[[], int]  # takes some, and says how many


def ours(size: int = 256) -> Steps:
    batch = Batch(Rules(4, 2), size)
    step = batch.reset(seed=1)
    noise = np.random.default_rng(1).integers(1, 128, (101, size, 36), np.int8)

    def steps() -> int:
        for priorities in noise:
            batch.step((step.masks * priorities).argmax(axis=1))
        return len(noise) * size

    return steps


def openspiel() -> Steps:
    """Oh Hell with our pack and hands."""
    table = rl_environment.Environment(
        "oh_hell", players=4, num_cards_per_suit=9, num_tricks_fixed=8
    )

    def steps() -> int:
        step, count = table.reset(), 0
        while not step.last():
            legal = step.observations["legal_actions"][step.observations["current_player"]]
            step, count = table.step([random.choice(legal)]), count + 1
        return count

    return steps


def rlcards() -> Steps:
    """Bridge, its only trick-taking game."""
    table = rlcard.make("bridge")

    def steps() -> int:
        (state, _), count = table.reset(), 0
        while not table.is_over():
            (state, _), count = table.step(random.choice(list(state["legal_actions"]))), count + 1
        return count

    return steps


def rate(steps: Steps) -> float:
    count, began = 0, time.thread_time()
    while (spent := time.thread_time() - began) < 0.5:
        count += steps()
    return count / spent


if __name__ == "__main__":
    entrants = {"ours": ours(), "OpenSpiel": openspiel(), "RLCard": rlcards()}
    rounds = [[rate(steps) for steps in entrants.values()] for _ in range(6)][1:]
    rates = map(statistics.median, zip(*rounds, strict=True))
    ratio = statistics.median(own / max(peers) for own, *peers in rounds)
    print(
        json.dumps({**dict(zip(entrants, map(round, rates), strict=True)), "ratio": round(ratio)})
    )
