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


def settled(view: View, *, by_margin: bool = False) -> Reason | None:
    """For the seat to play. With `by_margin`, the other sides' points are at stake too."""
    rules = view.rules
    last_hand = view.hand_number == rules.hands_each - 1
    if not view.legal_cards or (last_hand and len(view.hand) < 2):
        return None
    # This runs for every card that a person plays, so the cheap tests come first.
    now, honours = view.score, _certain_honours(view)
    left = rules.cards_dealt - sum(now.taken)
    least = score(rules, view.dealer, now.taken, honours)

    def most(side: int) -> Score:
        taken = [cards + left for cards in now.taken]
        return score(rules, view.dealer, taken, dict.fromkeys(HONOURS, side) | honours)

    sides, target = range(rules.sides), rules.target
    ends = max(map(operator.add, view.totals, least.points)) >= target
    if ends and _decided(view, least, [most(side) for side in sides]):
        return "decided"
    if last_hand and (_all_equal(view) or _all_lose(view) or _all_win(view)):
        return "no_effect"
    if (
        by_margin
        or len(honours) < len(HONOURS)
        or now.taken[view.side] + left > now.dealt[view.side]
    ):
        return None
    # The side can score no more, but it might yet keep another from going out.
    return None if any(view.totals[s] + most(s).points[s] >= target for s in sides) else "no_effect"


def _certain_honours(view: View) -> dict[Rank, int]:
    """Those taken, and those that score for their known holder, as the Jack always does."""
    on_table = view.trick.plays if view.trick else ()
    held = [(view.dealer, view.turned), *on_table, *((view.seat, card) for card in view.hand)]
    sure = HONOURS if view.rules.honours == "holder" else [Rank.JACK]
    seats = {card.rank: seat for seat, card in held if card.suit == view.trumps}
    seats = {rank: seats[rank] for rank in sure if rank in seats} | view.honours
    return {rank: view.rules.side_of(seat) for rank, seat in seats.items()}


def _decided(view: View, least: Score, most: list[Score]) -> bool:
    """Whether one side goes out first, even if each other side in turn takes all that is left."""
    target = view.rules.target
    worst = count_out(view.totals, least, target)
    best = [count_out(view.totals, points, target) for points in most]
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
    """No trump, and no card that beats what is on the table or may yet be led."""
    trick = view.trick
    if not (trick and trick.cards) or any(card.suit == view.trumps for card in view.hand):
        return False
    out = outstanding(view)
    return not any(
        trick.after(card).best == card or any(outranks(view, card, other) for other in out)
        for card in view.hand
    )


def _all_win(view: View) -> bool:
    """Top trumps; or, on lead with no trump to fear, top cards of any suit."""
    trick, trumps_only = view.trick, all(card.suit == view.trumps for card in view.hand)
    if not trick or (trick.cards and not trumps_only):
        return False
    out = outstanding(view)
    if any(outranks(view, other, card) for card in view.hand for other in out):
        return False
    if trumps_only:
        return all(trick.after(card).best == card for card in view.hand)
    others = [voids for seat, voids in enumerate(view.voids) if seat != view.seat]
    no_trumps = all(card.suit != view.trumps for card in out)
    return no_trumps or all(view.trumps in voids for voids in others)
