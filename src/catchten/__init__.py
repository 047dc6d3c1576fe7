"""Scotch Whist (Catch the Ten): the rules, game files and bots."""

from catchten import bots, records
from catchten.engine import solve
from catchten.rules import (
    Card,
    CatchTenError,
    CountStep,
    Deal,
    Game,
    IllegalCardError,
    Rank,
    Rules,
    Score,
    Suit,
    Tally,
    Trick,
    UnreadableCardError,
    View,
)

__all__ = [
    "Card",
    "CatchTenError",
    "CountStep",
    "Deal",
    "Game",
    "IllegalCardError",
    "Rank",
    "Rules",
    "Score",
    "Suit",
    "Tally",
    "Trick",
    "UnreadableCardError",
    "View",
    "bots",
    "records",
    "solve",
]
