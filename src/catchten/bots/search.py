"""The bots that search on the compiled engine."""

from catchten.bots import thumb
from catchten.engine import tree
from catchten.rules import Card, View
from catchten.rules.cards import HONOURS


def near_target(view: View) -> bool:
    """Whether the honours of one deal would put some side out."""
    return max(view.totals) + sum(HONOURS.values()) >= view.rules.target


def casual(view: View, seed: int) -> Card:
    # So small a search could miss what any player sees at once.
    return thumb.ten_to_bank(view) or tree.search(view, 400, seed)[0].card


def expert(view: View, seed: int) -> Card:
    return tree.search(view, 100_000, seed, to_win=near_target(view))[0].card
