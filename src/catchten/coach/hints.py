"""The best card, and a reason for it that is a fact of the position."""

from collections.abc import Iterator
from dataclasses import dataclass

from catchten import bots
from catchten.bots import heuristics
from catchten.locale import Language
from catchten.rules import Card, Rank, Trick, View


@dataclass(frozen=True)
class Hint:
    """`reason` is a code, such as `give_ten`. `taking` is the card that leads the trick so far."""

    card: Card
    reason: str
    taking: Card | None

    def message(self, language: str = "en") -> str:
        """The reason in a sentence, in `en` or `it`."""
        fields = {"card": self.card, "suit": self.card.suit, "taking": self.taking}
        return Language(language)(f"reason.{self.reason}", **fields)


def hint(view: View) -> Hint:
    """`master`'s card. The same view always gets the same hint."""
    return explain(view, bots.create("master", seed=0).choose(view))


def explain(view: View, card: Card) -> Hint:
    """The most telling thing that can truly be said for the card."""
    trick = view.trick
    assert trick
    facts = _answering(view, trick, card) if trick.cards else _leading(view, card)
    reason = "forced" if len(view.legal_cards) == 1 else next(facts, "best")
    return Hint(card, reason, trick.best if trick.cards else None)


def _leading(view: View, card: Card) -> Iterator[str]:
    trumps, out, side_of = view.trumps, heuristics.outstanding(view), view.rules.side_of
    ten, captor = Card(Rank.TEN, trumps), view.rules.honours == "captor"
    top = not any(c.suit == card.suit and c.strength(trumps) > card.strength(trumps) for c in out)
    if card.suit == trumps:
        if top and captor and card == ten:
            yield "bank_ten"
        if captor and ten in out and card.strength(trumps) > ten.rank:
            yield "hunt_ten"
        if top:
            yield "top_trump"
        if view.trick and len(view.trick.seats) == view.rules.players:  # else the dealer is free
            yield "draw_trumps"
        return
    for seat, voids in enumerate(view.voids):
        partner = seat != view.seat and side_of(seat) == view.side
        if (
            partner
            and card.suit in voids
            and trumps not in voids
            and any(c.suit == trumps for c in out)
        ):
            yield "partner_trumps"
    if top:
        yield "top_of_suit"
    if _makes_void(view, card):
        yield "make_void"
    if any(held.suit == card.suit and held.rank > card.rank for held in view.hand):
        yield "lead_low"
    if any(held.suit == trumps for held in view.hand):
        yield "keep_trumps"


def _answering(view: View, trick: Trick, card: Card) -> Iterator[str]:
    trumps, side_of = view.trumps, view.rules.side_of
    ten, captor = Card(Rank.TEN, trumps), view.rules.honours == "captor"
    after = trick.after(card)
    leads, partners = (
        after.best == card,
        side_of(trick.taker) == view.side and trick.taker != view.seat,
    )
    last = after.turn is None
    # The dealer of five may yet beat his own first card.
    sure = last or (heuristics.is_top_trump(view, after.best) and trick.must_follow(view.seat))
    if captor and card == ten and sure and (leads or partners):
        yield "bank_ten" if leads else "give_ten"
    if captor and leads and any(c == ten and side_of(s) != view.side for s, c in trick.plays):
        yield "catch_ten" if sure else "cover_ten"
    if captor and card == ten and leads and trick.led != trumps:
        yield "risk_ten"
    if leads and card.suit == trumps != trick.led and trick.must_follow(view.seat):
        yield "trump_it"
    if leads:
        yield "take_it" if sure else "go_high"
        return
    if (
        captor
        and card != ten
        and ten in view.legal_cards
        and not (partners and sure)
        and not (last and trick.after(ten).best == ten)
    ):
        yield "keep_ten"
    if card.suit != trick.led and _makes_void(view, card):
        yield "make_void"
    if partners:
        yield "partner_leads"
    if any(trick.after(other).best == other for other in view.legal_cards):
        yield "duck"
    if card.suit != trick.led and sum(held.suit == card.suit for held in view.hand) > 1:
        yield "spare"
    yield "cannot_beat"


def _makes_void(view: View, card: Card) -> bool:
    suits = [held.suit for held in view.hand if held != card]
    return card.suit not in suits and view.trumps in suits
