"""Playing on against bots from the middle of a reviewed deal."""

from collections.abc import Sequence

from catchten import rules
from catchten.tables import events as e
from catchten.tables import openings
from catchten.tables.kinds.game import Game


def opening(
    host: str, game: rules.Game, seat: int, level: str, real: Sequence[int]
) -> list[e.Event]:
    """`real` are the points that the deal really gave."""
    return [*openings.prepared(host, game, seat, level, "practice"), e.Branched(points=list(real))]


class Practice(Game):
    counts = graded = allows_challenge = False


POLICY = Practice()
