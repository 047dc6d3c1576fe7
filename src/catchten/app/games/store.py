"""What is stored for games."""

from typing import NamedTuple


class Totals(NamedTuple):
    """A sum of `summary.Result`s that are alike in the first three fields."""

    against: str
    players: int
    counted: bool
    games: int
    won: int
    caught: int
    saved: int
    lost: int
