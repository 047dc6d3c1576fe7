"""Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse, 2012).

One tree holds the cards of every seat. Each iteration deals the unseen cards anew, and a card is
judged by the reward of the side that played it.
"""

import math
from array import array
from functools import lru_cache

from catchten.engine import kernels, native
from catchten.engine.buffers import Singles, kept, zero_floats, zero_words
from catchten.engine.hidden import knowledge
from catchten.engine.position import PLACES
from catchten.rules import Card, View

NODE_WORDS = 3 + 18  # a node, and its children's numbers
MAX_NODES = 300_000  # this keeps a search under 64 MB. A full tree goes on without growing
EXPLORE = 20.0  # points


def search(view: View, iterations: int, seed: int) -> Card:
    """Search the tree and return the most visited card, breaking ties by mean reward.

    The reward is the margin in points.
    """
    known, plan = knowledge(view, seed)
    size = min(iterations + 1, MAX_NODES)
    nodes, visits, means = kept("tree", size * NODE_WORDS), zero_words(36), zero_floats(36)
    native.call(
        kernels.search_tree, known, plan, _exploration(size), iterations, size, nodes, visits, means
    )
    places = PLACES[view.trumps]
    return max(view.legal_cards, key=lambda card: (visits[places[card]], means[places[card]]))


@lru_cache(maxsize=8)
def _exploration(size: int) -> Singles:
    """Tabulate UCB1's `EXPLORE * sqrt(log(offered))`, as the logarithm would be half the work."""
    table = array("f", [EXPLORE * math.sqrt(math.log(n or 1)) for n in range(size)])
    return memoryview(table)
