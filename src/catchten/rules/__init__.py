"""The rules as immutable values. Programs import these names from `catchten` itself."""

from catchten.rules.cards import Card, Rank, Suit
from catchten.rules.deal import Deal
from catchten.rules.errors import CatchTenError, IllegalCardError, UnreadableCardError
from catchten.rules.game import Game
from catchten.rules.ruleset import Rules
from catchten.rules.scoring import CountStep, Score
from catchten.rules.tally import Tally
from catchten.rules.trick import Trick
from catchten.rules.view import View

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
]
