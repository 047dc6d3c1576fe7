"""The rules again on bitboards, and the searches that run on them.

`kernels` holds the compiled part. The plain Python here lays out its buffers and calls it.
"""

from catchten.engine import solver
from catchten.rules import Card, CatchTenError, Game

__all__: list[str] = []


def solve(game: Game) -> dict[Card, float]:
    """Return each legal card's final margin in this deal for the side to play, all hands open.

    With two sides this is the result of best play. With more, it is what the card guarantees
    when all the other sides work together against this one.
    """
    if game.last_deal is None or game.turn is None:
        raise CatchTenError("no_deal")
    if not game.last_deal.is_open:
        raise CatchTenError("hands_unknown")
    return solver.values(game.last_deal)
