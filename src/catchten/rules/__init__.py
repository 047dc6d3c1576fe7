"""The rules as immutable values. Programs import these names from `catchten` itself."""

from catchten.rules.cards import Card, Rank, Suit
from catchten.rules.deal import Deal
from catchten.rules.errors import CatchTenError, IllegalCardError, UnreadableCardError
from catchten.rules.game import Game
from catchten.rules.ruleset import Rules
from catchten.rules.scoring import Score, Step
from catchten.rules.tally import Tally
from catchten.rules.trick import Trick
from catchten.rules.view import View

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
]
