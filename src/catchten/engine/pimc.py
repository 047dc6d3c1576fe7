"""Perfect-information Monte Carlo: deal the unseen cards many ways, and solve each deal."""

import numpy as np

from catchten.engine.bits import Words, address
from catchten.engine.hidden import knowledge, sample
from catchten.engine.jit import kernel
from catchten.engine.position import PLACES
from catchten.engine.solver import desk, own_desk
from catchten.engine.solver.search import solve_position
from catchten.rules import Card, View


@kernel
def _sample(known: Words, plan: Words, p: Words) -> None:
    sample(address(known), address(plan), address(p))


def averages(view: View, deals: int, seed: int, *, nodes: int | None = None) -> dict[Card, float]:
    """Each legal card's mean open-hand margin. It stops early once it has searched `nodes`."""
    known, plan = knowledge(view, seed)
    p, w, sums = known.copy(), own_desk(), np.zeros(36)
    w[desk.NODES] = solved = 0
    while solved < deals and (nodes is None or w[desk.NODES] < nodes):
        _sample(known, plan, p)
        solve_position(p, w)
        sums += w[desk.VALUES : desk.VALUES + 36]
        solved += 1
    places, scale = PLACES[view.trumps], solved * (view.rules.sides - 1)
    return {card: float(sums[places[card]]) / scale for card in view.legal_cards}
