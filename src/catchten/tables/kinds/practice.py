"""Playing on against bots from the middle of a reviewed deal."""

from catchten import rules
from catchten.tables import events as e
from catchten.tables import openings
from catchten.tables.kinds.game import Game


def opening(host: str, game: rules.Game, seat: int, level: str) -> list[e.Event]:
    return openings.prepared(host, game, seat, level, "practice")


class Practice(Game):
    counts = False


POLICY = Practice()
