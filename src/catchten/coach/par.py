"""Work out par: what the cards of a deal make, on average, with good play."""

from functools import lru_cache

from catchten.engine import playouts
from catchten.rules import Deal


def par(deal: Deal) -> tuple[float, ...]:
    """Return each side's expected points from the hands as dealt, with the policy in every seat."""
    return _par(deal.rewound(0))


@lru_cache(maxsize=512)  # each score sheet asks for the whole game's
def _par(deal: Deal) -> tuple[float, ...]:
    return tuple(round(points, 2) for points in playouts.par(deal))
