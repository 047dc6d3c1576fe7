"""Two textbook players to measure others against. They must never be tuned."""

from catchten.engine import solver, tree
from catchten.rules import Card, CatchTenError, View


def ismcts(iterations: int, view: View, seed: int) -> Card:
    """Choose the most visited card of a tree search with random playouts.

    Its UCB constant is 20, on the margin in points.
    """
    return tree.search(view, iterations, seed)


def solved_deals(deals: int, view: View, seed: int) -> Card:
    """Choose the best card on average over uniformly sampled deals, each solved exactly."""
    if view.rules.sides != 2:
        raise CatchTenError("two_sides_only")
    means = solver.averages(view, deals, seed)
    return max(means, key=means.__getitem__)
