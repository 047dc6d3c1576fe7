"""The search of `engine/tree.py`."""

import math
from typing import Any

import numpy as np
from numba import types

from catchten.engine.buffers import Floats, Singles, Words
from catchten.engine.kernels.bits import draw, either, lowest, pick
from catchten.engine.kernels.hidden import deal_unseen
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.memory import local_floats, local_words, pointer_to, record_at, shift
from catchten.engine.kernels.outcome import margins
from catchten.engine.kernels.play import legal, play, play_out
from catchten.engine.position import LEFT, SEED, SIDE, SIZE, TURN
from catchten.engine.tree import NODE_WORDS

# `tried` are the cards that have a child. `offered` counts the visits to the parent in which this
# card was legal, and `error` is 1 / sqrt(visits).
_NODE = np.dtype(
    [("tried", "i8"), ("mean", "f4"), ("error", "f4"), ("visits", "i4"), ("offered", "i4")],
    align=True,
)
_NODE_WORDS = _NODE.itemsize // 8
assert _NODE_WORDS + 36 // 2 == NODE_WORDS
_node, _as_numbers = record_at(_NODE), pointer_to(types.int32)


@compiled
def search_tree(
    known: Words,
    plan: Words,
    exploration: Singles,
    iterations: int,
    most_nodes: int,
    nodes: Words,
    visits: Words,
    means: Floats,
) -> None:
    children = _as_numbers(shift(nodes, most_nodes * _NODE_WORDS))  # by node and card
    p, path, rewards = local_words(SIZE), local_words(36), local_floats(8)
    for word in range(SIZE):
        p[word] = known[word]
    _node(nodes, 0).tried = 0
    size = 1
    for _ in range(iterations):
        # 1. Deal the unseen cards.
        deal_unseen(known, plan, p)
        # 2. Go down the tree until a card is legal that has not been tried there; add it.
        node = depth = untried = 0
        while p[LEFT] and not untried:
            cards = legal(p)
            untried = cards & ~_node(nodes, node).tried
            card = _most_promising(nodes, children, exploration, most_nodes, node, cards ^ untried)
            if untried:
                if size == most_nodes:
                    break
                p[SEED], chance = draw(p[SEED])
                card = lowest(pick(untried, chance)[0])
                _node(nodes, node).tried |= 1 << card
                children[node * 36 + card] = size
                leaf = _node(nodes, size)
                leaf.tried, leaf.mean, leaf.visits, leaf.offered = 0, 0, 0, 1
                size += 1
            node = children[node * 36 + card]
            path[depth] = node << 3 | p[SIDE + p[TURN]]
            depth += 1
            play(p, card)
        # 3. Play the rest without looking ahead.
        play_out(p)
        margins(p, rewards)
        # 4. Credit each card on the way with its own side's reward.
        for step in range(depth):
            visited = _node(nodes, path[step] >> 3)
            visited.visits += 1
            share = np.float32(1) / np.float32(visited.visits)
            visited.mean += (np.float32(rewards[path[step] & 7]) - visited.mean) * share
            visited.error = math.sqrt(share)
    for card in range(36):
        if _node(nodes, 0).tried >> card & 1:
            visits[card], means[card] = (
                _node(nodes, children[card]).visits,
                _node(nodes, children[card]).mean,
            )


@inline
def _most_promising(
    nodes: Words,
    children: Any,
    exploration: Singles,
    most: int,
    node: int,
    cards: int,
) -> int:
    """Return the card with the highest upper confidence bound, and count each one as offered."""
    best, highest = 0, np.float32(-np.inf)
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        child = _node(nodes, children[node * 36 + card])
        child.offered += 1
        bound = child.mean + exploration[min(child.offered, most - 1)] * child.error
        best = either(bound > highest, card, best)
        highest = max(highest, bound)
    return best
