"""What in the position makes one card differ from another. Each cause is true of one alone."""

from collections.abc import Iterator
from typing import NamedTuple

from catchten.bots import heuristics
from catchten.bots.heuristics import outranks
from catchten.rules import Card, Rank, View
from catchten.rules.scoring import HONOUR_NAMES


class _Play(NamedTuple):
    """What can be seen at once to come of a card."""

    card: Card
    trump: bool
    on_top: bool
    ours: bool  # the side is then on top
    sure: bool  # and no opponent can change that
    top: bool  # no card of its suit that is still out beats it
    makes_void: bool


def _play(view: View, card: Card) -> _Play:
    assert view.trick
    trumps, side_of, after = view.trumps, view.rules.side_of, view.trick.after(card)
    ours = side_of(after.taker) == view.side
    rivals = any(side_of(seat) != view.side for seat in after.seats[len(after.cards) :])
    suits = {held.suit for held in view.hand if held != card}
    out = heuristics.outstanding(view)
    return _Play(
        card=card,
        trump=card.suit == trumps,
        on_top=after.best == card,
        ours=ours,
        sure=ours and (not rivals or heuristics.is_top_trump(view, after.best)),
        top=not any(outranks(view, c, card) for c in out),
        makes_void=card.suit != trumps and card.suit not in suits and trumps in suits,
    )


def cause(view: View, card: Card, other: Card, column: str) -> str:
    """Return the most telling cause that bears on the column in which `card` gains, or `best`."""
    return next(causes(view, card, other, column), "best")


def causes(view: View, card: Card, other: Card, column: str) -> Iterator[str]:
    a, b = _play(view, card), _play(view, other)
    if column != "cards":
        yield from _of_honour(view, a, b, Card(HONOUR_NAMES[column], view.trumps))
    if view.trick and view.trick.cards:
        yield from _answering(view, a, b)
    else:
        yield from _leading(view, a, b)
    if a.makes_void and not b.makes_void:
        yield "make_void"
    if b.trump and not a.trump:
        yield "keep_trumps"
    if column == "cards" and outranks(view, other, card):
        yield "keep_higher"


def _of_honour(view: View, a: _Play, b: _Play, honour: Card) -> Iterator[str]:
    trick, ten = view.trick, honour.rank == Rank.TEN
    assert trick
    if a.card == honour and a.sure:
        if a.on_top:
            yield "bank_ten" if ten else "bank"
        else:
            yield "give_ten" if ten else "give"
    if a.card == honour and ten and a.on_top and trick.led not in (None, view.trumps):
        yield "risk_ten"
    spare = not a.card.points(view.trumps)  # else the same may befall both
    if b.card == honour and not b.ours and (spare or a.ours):
        yield "falls"
    if b.card == honour and not b.sure and (spare or a.sure):
        yield "keep_ten" if ten else "exposed"
    theirs = ten and any(c == honour and view.rules.side_of(s) != view.side for s, c in trick.plays)
    if honour in trick.cards and a.on_top and a.sure and not b.sure:
        yield "catch_ten" if theirs else "secure"
    if honour in trick.cards and a.on_top and not b.ours:
        yield "cover_ten" if theirs else "cover"
    if honour in heuristics.outstanding(view):
        a_beats, b_beats = (outranks(view, one.card, honour) for one in (a, b))
        if a_beats and not b_beats and not trick.cards:
            yield "hunt_ten" if ten else "hunt"
        if b_beats and (not a.trump or outranks(view, b.card, a.card)):
            yield "keep_catcher"
    if honour in view.hand and b.trump and not a.trump and b.card != honour != a.card:
        yield "keep_guard"


def _leading(view: View, a: _Play, b: _Play) -> Iterator[str]:
    trumps, trick = view.trumps, view.trick
    assert trick
    if a.trump and a.top and not (b.trump and b.top):
        yield "top_trump"
    if a.trump and not b.trump and len(trick.seats) == view.rules.players:  # else one is free
        yield "draw_trumps"
    partners = set(view.rules.seats_of(view.side)) - {view.seat}
    short = [view.voids[seat] for seat in partners if trumps not in view.voids[seat]]
    trumps_out = any(card.suit == trumps for card in heuristics.outstanding(view))
    a_ruffed, b_ruffed = (any(one.card.suit in voids for voids in short) for one in (a, b))
    if trumps_out and a_ruffed and not b_ruffed:
        yield "partner_trumps"
    if a.top and not a.trump and not b.top:
        yield "top_of_suit"


def _answering(view: View, a: _Play, b: _Play) -> Iterator[str]:
    trick = view.trick
    assert trick
    if not trick.must_follow(view.seat):  # the dealer of five may yet beat his own first card
        return
    if a.on_top and not b.on_top and a.trump and trick.led != view.trumps:
        yield "trump_it"
    if a.on_top and a.sure and not b.sure and (a.trump or trick.after(a.card).turn is None):
        yield "take_it"
    if a.on_top and not b.on_top and trick.after(a.card).turn is not None:
        yield "go_high"
    if b.on_top and not a.on_top:
        yield "partner_leads" if a.ours else "duck"
