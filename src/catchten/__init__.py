"""Scotch Whist (Catch the Ten): the rules, game files and bots."""

from catchten import bots, records
from catchten.engine import solve
from catchten.rules import (
    Card,
    CatchTenError,
    Deal,
    Game,
    IllegalCardError,
    Rank,
    Rules,
    Score,
    Step,
    Suit,
    Tally,
    Trick,
    UnreadableCardError,
    View,
)

__all__ = [
    "Card",
    "CatchTenError",
    "Deal",
    "Game",
    "IllegalCardError",
    "Rank",
    "Rules",
    "Score",
    "Step",
    "Suit",
    "Tally",
    "Trick",
    "UnreadableCardError",
    "View",
    "bots",
    "records",
    "solve",
]
