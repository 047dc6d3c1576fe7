"""The exact value of each card with all hands open, against the best play of all other sides."""

import threading

import numpy as np

from catchten.engine.bits import Words
from catchten.engine.position import PLACES, open_hands
from catchten.engine.solver import desk
from catchten.engine.solver.search import solve_position
from catchten.rules import Card, Deal

__all__: list[str] = []

_local = threading.local()


def own_desk() -> Words:
    """Each thread keeps its working memory, since making it costs more than a solve."""
    if not hasattr(_local, "desk"):
        _local.desk = np.zeros(desk.SIZE, np.int64)
    words: Words = _local.desk
    return words


def values(deal: Deal) -> dict[Card, float]:
    """The final margin of the side to play, for each of its legal cards."""
    w = own_desk()
    solve_position(open_hands(deal), w)
    places, others = PLACES[deal.trumps], deal.rules.sides - 1
    return {card: int(w[desk.VALUES + places[card]]) / others for card in deal.legal_cards}
