"""For people who build bots."""

from catchten.lab.arena import Result, arena
from catchten.lab.entrants import BotError

__all__ = ["BotError", "Result", "arena"]
