"""The engine beside its peers, in one run on one core.

uv run --group bench python benchmarks/peers.py [--json]

Ours and theirs take turns, so that a slow moment of the machine falls on both.
"""

import json
import os
import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial

import colver
import numpy as np
import pyspiel
from endplay import dds
from endplay import types as bridge

from catchten import Deal, Game, Rules, Suit, bots, solve
from catchten.engine.bits import Words, address
from catchten.engine.jit import kernel
from catchten.engine.outcome import Floats, margins
from catchten.engine.play import copy, play_out
from catchten.engine.position import open_hands

Pair = tuple[float, float]  # ours, theirs
ROUNDS = 15


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def new_deal(seed: int) -> tuple[Game, Deal]:
    game = Game(Rules(4, 2)).deal(seed)
    assert game.last_deal
    return game, game.last_deal


@kernel
def _playouts(start: Words, position: Words, rewards: Floats, count: int) -> float:
    p, total = address(position), 0.0
    for _ in range(count):
        copy(address(start), p)
        play_out(p)
        margins(p, address(rewards))
        total += rewards[0]
    return total


def playouts(seed: int) -> Pair:
    """Cards a second, from the opening lead to a scored deal."""
    start, count = open_hands(new_deal(seed)[1], seed=seed), 200_000
    belote = colver.Env()
    belote.reset()
    belote.set_contract(seed % 4, 80, 0, 0)
    belote.set_phase_playing()
    ours = seconds(lambda: _playouts(start, start.copy(), np.zeros(8), count))
    return 36 * count / ours, 32 * count / seconds(lambda: belote.rollout(count))


def ismcts(seed: int) -> Pair:
    """Iterations a second in one whole decision of 10,000, at the opening lead."""
    (game, deal), count, chance = new_deal(seed), 10_000, random.Random(seed)
    view, ours = game.view(deal.turn or 0), bots.create(f"ismcts:{count}", seed)
    # Ten cards a suit is the smallest pack from which Oh Hell can deal 36 and turn one up.
    table = {"players": 4, "num_tricks_fixed": 9, "num_cards_per_suit": 10}
    state = pyspiel.load_game("oh_hell", table).new_initial_state()
    while state.is_chance_node():
        state.apply_action(chance.choice(state.chance_outcomes())[0])
    for _ in range(4):  # the bids
        state.apply_action(chance.choice(state.legal_actions()))
    theirs = pyspiel.ISMCTSBot(seed, pyspiel.RandomRolloutEvaluator(1, seed), 2.0, count)
    return count / seconds(lambda: ours.choose(view)), count / seconds(lambda: theirs.step(state))


def solver(seed: int) -> Pair:
    """Deals a second with every card valued. DDS gets the same cards in the same order of rank."""
    game, deal = new_deal(seed)

    def holding(seat: int, suit: Suit) -> str:
        order = "6789TAJQK" if suit == deal.trumps else "6789TJQKA"
        return "".join(order[card.rank - 6] for card in deal.hand(seat) if card.suit == suit)

    hands = [".".join(holding(seat, Suit(suit)) for suit in "SHDC") for seat in range(4)]
    board = bridge.Deal("N:" + " ".join(hands))
    board.first, board.trump = bridge.Player(deal.turn), bridge.Denom.find(deal.trumps)
    return 1 / seconds(partial(solve, game)), 1 / seconds(partial(dds.solve_board, board))


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    ratios, rates = {}, {}
    for key, measure, rounds in (
        ("playouts_vs_colver", playouts, ROUNDS),
        ("ismcts_vs_openspiel", ismcts, ROUNDS),
        ("solver_vs_dds", solver, 1001),
    ):
        measure(0)  # compiles and warms both
        pairs = [measure(seed) for seed in range(1_000_000, 1_000_000 + rounds)]
        ours, theirs = (statistics.median(rates) for rates in zip(*pairs, strict=True))
        ratios[key], rates[key] = (
            round(ours / theirs, 2),
            {"ours": round(ours), "peer": round(theirs)},
        )
    if "--json" in sys.argv:
        print(json.dumps({**ratios, "per_second": rates}))
        return
    for key, rate in rates.items():
        print(
            f"{key:20} {ratios[key]:6.2f}   ours {rate['ours']:>13,}/s   peer {rate['peer']:>12,}/s"
        )
    print("DDS counts only tricks, which is easier than counting honours too.")


if __name__ == "__main__":
    main()
