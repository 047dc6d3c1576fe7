"""The exact value of each card with all hands open, against the best play of all other sides."""

from catchten.engine import kernels, native, workspace
from catchten.engine.buffers import kept, words
from catchten.engine.hidden import knowledge
from catchten.engine.position import PLACES, open_hands
from catchten.rules import Card, Deal, View


def values(deal: Deal) -> dict[Card, float]:
    """Return the final margin of the side to play, for each of its legal cards."""
    w = kept("solver", workspace.SIZE)
    native.call(kernels.solve, open_hands(deal), w)
    places, others = PLACES[deal.trumps], deal.rules.sides - 1
    return {card: w[workspace.VALUES + places[card]] / others for card in deal.legal_cards}


def averages(view: View, deals: int, seed: int) -> dict[Card, float]:
    """Return each legal card's mean value over uniform deals of the unseen cards.

    This is perfect-information Monte Carlo.
    """
    known, plan = knowledge(view, seed)
    p, w, places = words(known), kept("solver", workspace.SIZE), PLACES[view.trumps]
    sums = dict.fromkeys(view.legal_cards, 0)
    for _ in range(deals):
        native.call(kernels.deal_unseen, known, plan, p)
        native.call(kernels.solve, p, w)
        for card in sums:
            sums[card] += w[workspace.VALUES + places[card]]
    return {card: total / (deals * (view.rules.sides - 1)) for card, total in sums.items()}
