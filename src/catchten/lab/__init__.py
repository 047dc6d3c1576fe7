"""For people who build bots."""

from catchten.lab.arena import Result, Standing, arena, standings
from catchten.lab.entrants import BotError
from catchten.lab.live import join
from catchten.lab.observation import from_policy

__all__ = ["BotError", "Result", "Standing", "arena", "from_policy", "join", "standings"]
