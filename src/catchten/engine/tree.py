"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

One tree holds the cards of every seat. Each iteration deals the unseen cards anew, and a card is
judged by the reward of the side that played it.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from catchten.engine.bits import Words, address, draw, either, lowest, pick
from catchten.engine.habits import play_out_sensibly
from catchten.engine.hidden import knowledge, sample
from catchten.engine.jit import inline, kernel
from catchten.engine.outcome import Floats, margins, prospects
from catchten.engine.play import legal, play, play_out
from catchten.engine.position import LEFT, PLACES, SEED, SIDE, TURN
from catchten.rules import Card, View

# `tried` are the cards that have a child. `offered` counts the visits to the parent in which this
# card was legal, and `doubt` is 1 / sqrt(visits).
_NODE = np.dtype(
    [("tried", "i8"), ("mean", "f4"), ("doubt", "f4"), ("visits", "i4"), ("offered", "i4")],
    align=True,
)
# With 168 bytes to a node this keeps a search under 64 MB. A full tree goes on without growing.
MAX_NODES = 300_000


class Choice(NamedTuple):
    card: Card
    visits: int
    mean: float


def search(
    view: View,
    iterations: int,
    seed: int,
    *,
    explore: float = 20.0,
    to_win: bool = False,
    sensible: bool = False,
) -> list[Choice]:
    """The legal cards of the seat to play, most visited first.

    The reward is the margin in points, or with `to_win` the chance of the game. Playouts are
    random unless `sensible`.
    """
    known, plan = knowledge(view, seed)
    size = min(iterations + 1, MAX_NODES)
    nodes, children = np.empty(size, _NODE), np.empty(size * 36, np.int32)
    scratch = known.copy(), np.empty(40, np.int64), np.empty(8)
    _grow(known, plan, nodes, children, _urges(explore), *scratch, iterations, to_win, sensible)
    choices = []
    for card in view.legal_cards:
        place = PLACES[view.trumps][card]
        if int(nodes[0]["tried"]) >> place & 1:
            node = nodes[children[place]]
            choices.append(Choice(card, int(node["visits"]), float(node["mean"])))
    return sorted(choices, key=lambda choice: (-choice.visits, -choice.mean))


@lru_cache(maxsize=4)
def _urges(explore: float) -> NDArray[np.float32]:
    """UCB1's `explore * sqrt(log(offered))`, tabled since the logarithm would be half the work."""
    return np.asarray(explore * np.sqrt(np.log(np.arange(MAX_NODES).clip(1))), np.float32)


@kernel
def _grow(
    known_array: Words,
    plan_array: Words,
    node_array: NDArray[Any],
    child_array: NDArray[np.int32],
    urge_array: NDArray[np.float32],
    position_array: Words,
    path_array: Words,
    reward_array: Floats,
    iterations: int,
    to_win: bool,
    sensible: bool,
) -> None:
    known, plan, p = address(known_array), address(plan_array), address(position_array)
    children, urges = address(child_array), address(urge_array)
    path, rewards, nodes = address(path_array), address(reward_array), node_array
    nodes[0].tried = 0
    size = 1
    for _ in range(iterations):
        # 1. Deal the unseen cards.
        sample(known, plan, p)
        # 2. Go down the tree until a card is legal that has not been tried there; add it.
        node = depth = untried = 0
        while p[LEFT] and not untried:
            cards = legal(p)
            untried = cards & ~nodes[np.uint64(node)].tried
            card = _most_promising(nodes, children, urges, node, cards ^ untried)
            if untried:
                if size == len(nodes):
                    break
                p[SEED], chance = draw(p[SEED])
                card = lowest(pick(untried, chance)[0])
                nodes[np.uint64(node)].tried |= 1 << card
                children[node * 36 + card] = size
                leaf = nodes[np.uint64(size)]
                leaf.tried, leaf.mean, leaf.visits, leaf.offered = 0, 0, 0, 1
                size += 1
            node = children[node * 36 + card]
            path[depth] = node << 3 | p[SIDE + p[TURN]]
            depth += 1
            play(p, card)
        # 3. Play the rest without looking ahead.
        if sensible:
            play_out_sensibly(p)
        else:
            play_out(p)
        if to_win:
            prospects(p, rewards)
        else:
            margins(p, rewards)
        # 4. Credit each card on the way with its own side's reward.
        for step in range(depth):
            visited = nodes[np.uint64(path[step] >> 3)]
            visited.visits += 1
            share = np.float32(1) / np.float32(visited.visits)
            visited.mean += (np.float32(rewards[path[step] & 7]) - visited.mean) * share
            visited.doubt = math.sqrt(share)


@inline
def _most_promising(
    nodes: NDArray[Any],
    children: NDArray[np.int32],
    urges: NDArray[np.float32],
    node: int,
    cards: int,
) -> int:
    """The card with the highest upper confidence bound. Each one counts as offered."""
    best, highest = 0, np.float32(-np.inf)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        child = nodes[np.uint64(children[node * 36 + card])]
        child.offered += 1
        bound = child.mean + urges[min(child.offered, MAX_NODES - 1)] * child.doubt
        best = either(bound > highest, card, best)
        highest = max(highest, bound)
    return best
