"""Perfect-information Monte Carlo: deal the unseen cards many ways, and solve each deal."""

import numpy as np

from catchten.engine.hidden import deal_unseen, knowledge
from catchten.engine.position import PLACES
from catchten.engine.solver import desk, own_desk
from catchten.engine.solver.search import solve_position
from catchten.rules import Card, View


def averages(view: View, deals: int, seed: int, *, nodes: int | None = None) -> dict[Card, float]:
    """Each legal card's mean open-hand margin. It stops early once it has searched `nodes`."""
    known, plan = knowledge(view, seed)
    p, w, sums = known.copy(), own_desk(), np.zeros(36)
    w[desk.NODES] = solved = 0
    while solved < deals and (nodes is None or w[desk.NODES] < nodes):
        deal_unseen(known, plan, p)
        solve_position(p, w)
        sums += w[desk.VALUES : desk.VALUES + 36]
        solved += 1
    places, scale = PLACES[view.trumps], solved * (view.rules.sides - 1)
    return {card: float(sums[places[card]]) / scale for card in view.legal_cards}
