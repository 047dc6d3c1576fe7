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
from typing import Any

import colver
import numpy as np
import pyspiel
from endplay import dds
from endplay import types as bridge

from catchten import Deal, Game, Rules, Suit, bots, solve
from catchten.engine.beliefs import sample_worlds
from catchten.engine.buffers import words
from catchten.engine.kernels.jit import with_numba
from catchten.engine.kernels.memory import address, local_floats
from catchten.engine.kernels.outcome import margins
from catchten.engine.kernels.play import copy, play_out
from catchten.engine.playouts import play_out as play_by_policy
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


@with_numba
def _playouts(start: Any, position: Any, count: int) -> float:
    p, rewards, total = address(position), local_floats(8), 0.0
    for _ in range(count):
        copy(address(start), p)
        play_out(p)
        margins(p, rewards)
        total += rewards[0]
    return total


def playouts(seed: int) -> Pair:
    """Cards a second, from the opening lead to a scored deal."""
    start, count = open_hands(new_deal(seed)[1], seed=seed), 200_000
    belote = colver.Env()
    belote.reset()
    belote.set_contract(seed % 4, 80, 0, 0)
    belote.set_phase_playing()
    ours = seconds(lambda: _playouts(np.asarray(start), np.asarray(words(start)), count))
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


def policy_playouts(seed: int) -> Pair:
    """Cards a second with the network choosing each, beside colver's random ones."""
    (game, deal), count = new_deal(seed), 1000
    view = game.view(deal.turn or 0)
    worlds = sample_worlds(view, count, seed)
    return 36 * count / seconds(lambda: play_by_policy(view, worlds, None)), playouts(seed)[1]


def master(seed: int) -> Pair:
    """Cards a second through a deal, beside the same positions' searches of 10,000 iterations."""
    game, times = new_deal(seed)[0], [0.0, 0.0]
    players = [bots.create(name, seed) for name in ("master", "ismcts:10000")]
    while (seat := game.turn) is not None:
        view, cards = game.view(seat), []
        for number, bot in enumerate(players):
            times[number] += seconds(lambda: cards.append(bot.choose(view)))  # noqa: B023
        game = game.play(cards[0])
    return 36 / times[0], 36 / times[1]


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
        ("policy_vs_colver", policy_playouts, ROUNDS),
        ("master_vs_ismcts", master, ROUNDS),
    ):
        measure(0)  # compiles and warms both
        pairs = [measure(seed) for seed in range(1_000_000, 1_000_000 + rounds)]
        ours, theirs = (statistics.median(rates) for rates in zip(*pairs, strict=True))
        ratios[key], rates[key] = (
            float(f"{ours / theirs:.3g}"),
            {"ours": round(ours), "peer": round(theirs)},
        )
    if "--json" in sys.argv:
        print(json.dumps({**ratios, "per_second": rates}))
        return
    for key, rate in rates.items():
        print(f"{key:20} {ratios[key]:6}   ours {rate['ours']:>13,}/s   peer {rate['peer']:>12,}/s")
    print("DDS counts only tricks, which is easier than counting honours too.")


if __name__ == "__main__":
    main()
