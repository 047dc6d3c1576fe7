"""The coach's public functions: the value of each card, and a hint."""

from catchten import bots
from catchten.bots import heuristics
from catchten.coach.appraisal import Appraisal, Estimate
from catchten.coach.comparison import compare
from catchten.coach.hints import Hint
from catchten.coach.playouts import Playouts
from catchten.coach.verdict import judge
from catchten.engine.model import policy
from catchten.rules import View
from catchten.rules.unknown import check_view


def appraise(view: View, *, seed: int = 0, deals: int = 600) -> Appraisal:
    """Play each legal card out on up to `deals` imagined deals, with the policy in every seat.

    Out of turn there are no legal cards, and only `expected` and `holders` are filled in.
    """
    check_view(view)
    if view.turn is None:
        return Appraisal(Estimate(view.score.margin(view.side), 0), {}, {}, False, {})
    return Playouts(view, seed=seed, deals=deals).appraisal()


def hint(view: View) -> Hint:
    """Return `master`'s card, against the most tempting other one. One view gets one hint."""
    card, playouts = bots.create("master", seed=0).choose(view), Playouts(view)
    if (verdict := judge(playouts, card)).choice.grade != "good":  # a review would fault it
        card = verdict.best
    like = playouts.stands_for
    tempting = (c for c in (heuristics.choose(view), *policy(view)) if like[c] != like[card])
    if other := next(tempting, None):
        return compare(playouts, card, other)
    taking = view.trick.best if view.trick and view.trick.cards else None
    return Hint(card, "forced" if len(like) == 1 else "all_equal", taking)
