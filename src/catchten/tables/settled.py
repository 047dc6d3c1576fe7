"""When a seat's remaining cards may as well be played for it. Only its view is looked at.

Each test is sufficient, not necessary: some endings that cannot be changed are missed.
"""

import operator
from typing import Literal

from catchten.bots.heuristics import equals, outranks, outstanding
from catchten.rules import Rank, View
from catchten.rules.cards import HONOURS
from catchten.rules.scoring import Score, count_out, score

Reason = Literal["decided", "no_effect"]
_SURE = {"holder": HONOURS, "captor": {Rank.JACK: HONOURS[Rank.JACK]}}  # to score for their holder


def settled(view: View, *, by_margin: bool = False) -> Reason | None:
    """Return why the cards of the seat to play may as well be played for it, or None.

    With `by_margin`, the other sides' points are at stake too.
    """
    rules = view.rules
    last_hand = view.hand_number == rules.hands_each - 1
    if not view.legal_cards or (last_hand and len(view.hand) < 2):
        return None
    if _is_decided(view):
        return "decided"
    if last_hand and (_all_equal(view) or _all_lose(view) or _all_win(view)):
        return "no_effect"
    return "no_effect" if not by_margin and _is_powerless(view) else None


def _is_powerless(view: View) -> bool:
    """Return whether the side can score no more, and cannot keep another from going out either."""
    rules, now = view.rules, view.score
    if now.taken[view.side] + rules.cards_dealt - sum(now.taken) > now.dealt[view.side]:
        return False
    return len(_certain_honours(view)) == len(HONOURS) and all(
        total + _most(view, side).points[side] < rules.target
        for side, total in enumerate(view.totals)
    )


def _most(view: View, side: int) -> Score:
    """Score the deal as if the side took all that is left."""
    left = view.rules.cards_dealt - sum(view.score.taken)
    honours = dict.fromkeys(HONOURS, side) | _certain_honours(view)
    return score(view.rules, view.dealer, [cards + left for cards in view.score.taken], honours)


def _certain_honours(view: View) -> dict[Rank, int]:
    """Return the side that is sure to score each honour, where that is known.

    These are the honours taken, and those that score for their known holder, as the Jack always
    does.
    """
    on_table = view.trick.plays if view.trick else ()
    held = [(view.dealer, view.turned), *on_table, *((view.seat, card) for card in view.hand)]
    sure = _SURE[view.rules.honours]
    seats = {card.rank: seat for seat, card in held if card.suit == view.trumps}
    seats = {rank: seats[rank] for rank in sure if rank in seats} | view.honours
    return {rank: view.rules.side_of(seat) for rank, seat in seats.items()}


def _is_decided(view: View) -> bool:
    """Return whether one side goes out first, even if another takes all that is left."""
    rules, now, target = view.rules, view.score, view.rules.target
    leader = max(map(operator.add, view.totals, now.points))
    if leader + sum(_SURE[rules.honours].values()) < target:  # which saves most cards the rest
        return False
    least = score(rules, view.dealer, now.taken, _certain_honours(view))
    if max(map(operator.add, view.totals, least.points)) < target:
        return False
    worst = count_out(view.totals, least, target)
    best = [count_out(view.totals, _most(view, side), target) for side in range(rules.sides)]
    last = next(n for n, step in enumerate(worst) if step.ahead)
    winner = worst[last].ahead[0]
    return all(
        steps[n].totals[side] < max(target, worst[n].totals[winner])
        for side, steps in enumerate(best)
        if side != winner
        for n in range(last + 1)
    )


def _all_equal(view: View) -> bool:
    one_suit = len({card.suit for card in view.hand}) == 1
    return one_suit and len(set(equals(view).values())) == 1


def _all_lose(view: View) -> bool:
    """Return whether the hand has no trump, and no card that beats what is or may yet be led."""
    trick = view.trick
    if not (trick and trick.cards) or any(card.suit == view.trumps for card in view.hand):
        return False
    out = outstanding(view)
    return not any(
        any(outranks(view, card, other) for other in out) or trick.after(card).best == card
        for card in view.hand
    )


def _all_win(view: View) -> bool:
    """Return whether every card of the hand is sure to take its trick.

    They must be top trumps or, on lead with no trump to fear, top cards of any suit.
    """
    trick, trumps_only = view.trick, all(card.suit == view.trumps for card in view.hand)
    if not trick or (trick.cards and not trumps_only):
        return False
    out = outstanding(view)
    if any(outranks(view, other, card) for card in reversed(view.hand) for other in out):
        return False
    if trumps_only:
        return all(trick.after(card).best == card for card in view.hand)
    others = [voids for seat, voids in enumerate(view.voids) if seat != view.seat]
    no_trumps = all(card.suit != view.trumps for card in out)
    return no_trumps or all(view.trumps in voids for voids in others)
