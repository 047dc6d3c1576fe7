"""Computer players. Each is given a seat's view, and nothing else, and returns a card."""

from catchten.bots.bot import Bot
from catchten.bots.levels import LEVELS, create

__all__ = ["LEVELS", "Bot", "create"]
