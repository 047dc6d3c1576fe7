"""The bots that search and have learnt nothing."""

from catchten.bots import heuristics
from catchten.bots.aims import in_the_count, near_target
from catchten.engine import solver, tree
from catchten.rules import Card, View


def casual(view: View, seed: int) -> Card:
    # So small a search could miss what any player sees at once.
    return heuristics.ten_to_bank(view) or tree.search(view, 200, seed)[0].card


def expert(view: View, seed: int) -> Card:
    """A tree search with sensible playouts. With two sides, solved deals have a say too."""
    to_win = near_target(view)
    if view.rules.sides > 2 or in_the_count(view):  # the solver knows nothing of the count-out
        return tree.search(view, 20_000, seed, explore=30, to_win=to_win, sensible=True)[0].card
    choices = tree.search(view, 10_000, seed, explore=40, to_win=to_win, sensible=True)
    solved = solver.averages(view, 30, seed, nodes=1_000_000)
    return max(choices, key=lambda choice: choice.mean + solved[choice.card] / 2).card
