"""When a seat's remaining cards may as well be played for it. Only its view is looked at.

Each test is sufficient, not necessary: some endings that cannot be changed are missed.
"""

from typing import Literal

from catchten.bots.heuristics import outstanding
from catchten.coach.appraisal import equals
from catchten.rules import Card, Rank, View
from catchten.rules.cards import HONOURS
from catchten.rules.scoring import Score, count_out, score

Reason = Literal["decided", "no_effect"]


def settled(view: View, *, by_margin: bool = False) -> Reason | None:
    """For the seat to play. With `by_margin`, the other sides' points are at stake too."""
    rules = view.rules
    last_hand = view.hand_number == rules.hands_each - 1
    if not view.legal_cards or (last_hand and len(view.hand) < 2):
        return None
    taken, honours = view.score.taken, _certain_honours(view)
    least = score(rules, view.dealer, taken, honours)
    all_the_rest = [cards + rules.cards_dealt - sum(taken) for cards in taken]

    def most(side: int) -> Score:
        return score(rules, view.dealer, all_the_rest, dict.fromkeys(HONOURS, side) | honours)

    def can_go_out(side: int, points: Score) -> bool:
        return view.totals[side] + points.points[side] >= rules.target

    sides = range(rules.sides)
    if any(can_go_out(side, least) for side in sides):
        return "decided" if _decided(view, least, [most(side) for side in sides]) else None
    if last_hand and (_all_equal(view) or _all_lose(view) or _all_win(view)):
        return "no_effect"
    fixed = not by_margin and most(view.side).points[view.side] == least.points[view.side]
    return "no_effect" if fixed and not any(can_go_out(s, most(s)) for s in sides) else None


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
        trick.after(card).best == card or any(_beats(view, card, other) for other in out)
        for card in view.hand
    )


def _all_win(view: View) -> bool:
    """Top trumps; or, on lead with no trump to fear, top cards of any suit."""
    trick, out = view.trick, outstanding(view)
    if not trick or any(_beats(view, other, card) for card in view.hand for other in out):
        return False
    if all(card.suit == view.trumps for card in view.hand):
        return all(trick.after(card).best == card for card in view.hand)
    others = [voids for seat, voids in enumerate(view.voids) if seat != view.seat]
    no_trumps = all(card.suit != view.trumps for card in out)
    return not trick.cards and (no_trumps or all(view.trumps in voids for voids in others))


def _beats(view: View, card: Card, other: Card) -> bool:
    return card.suit == other.suit and card.strength(view.trumps) > other.strength(view.trumps)
