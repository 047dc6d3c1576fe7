"""When to play for the game rather than for points."""

from catchten.rules import View
from catchten.rules.cards import HONOURS


def near_target(view: View) -> bool:
    """Return whether the honours of one deal would put some side out."""
    return max(view.totals) + sum(HONOURS.values()) >= view.rules.target
