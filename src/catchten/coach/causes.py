"""What in the position makes one card differ from another. Each cause is true of one alone."""

from collections.abc import Iterator
from typing import NamedTuple

from catchten.bots import heuristics
from catchten.bots.heuristics import outranks
from catchten.rules import Card, Rank, View
from catchten.rules.scoring import HONOUR_NAMES


class _Play(NamedTuple):
    """The facts about playing a card that can be seen without looking ahead."""

    card: Card
    trump: bool
    on_top: bool
    ours: bool  # the side is then on top
    sure: bool  # and no opponent can change that
    above: int  # cards of its suit that are still out, and beat it
    out: int  # cards of its suit that are still out
    rivals: bool  # an opponent is still to play
    makes_void: bool  # in a suit that can yet be led, with a trump left for it

    @property
    def top(self) -> bool:
        return not self.above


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
        above=sum(outranks(view, c, card) for c in out),
        out=(others := sum(c.suit == card.suit for c in out)),
        rivals=rivals,
        makes_void=others > 0 and card.suit not in (trumps, *suits) and trumps in suits,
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
    yield from _by_rank(view, a, b)


def _by_rank(view: View, a: _Play, b: _Play) -> Iterator[str]:
    """Yield the weakest causes, which only count the cards that are still out."""
    assert view.trick
    leads = not view.trick.cards
    if a.on_top and a.rivals and a.card.suit == b.card.suit and a.above < b.above:
        yield "go_higher"
    if leads and not a.trump and not b.trump and a.above < b.above:
        yield "fewer_above"
    safer = a.out > b.out and _trumps_out(view) and not _may_trump(view, a, ours=False)
    if leads and not a.trump and not b.trump and safer:
        yield "more_out"
    if not a.on_top and not b.on_top and b.above < a.above:
        yield "keep_better"


def _is_open_to_the_ten(view: View, card: Card) -> bool:
    """Return whether an opponent who may have the Ten could take the trick with it after `card`."""
    assert view.trick
    ten, after = Card(Rank.TEN, view.trumps), view.trick.after(card)
    holders = [view.dealer] if view.turned == ten else range(view.rules.players)
    return any(
        seat in holders
        and view.rules.side_of(seat) != view.side
        and view.trumps not in view.voids[seat]
        and after.after(ten).best == ten
        for seat in after.seats[len(after.cards) :]
    )


def _may_trump(view: View, play: _Play, *, ours: bool) -> bool:
    """Return whether a partner, or without `ours` an opponent, may trump the card.

    That seat must have shown that it has none of the card's suit, and may still have a trump.
    """
    return _trumps_out(view) and any(
        play.card.suit in voids and view.trumps not in voids
        for seat, voids in enumerate(view.voids)
        if seat != view.seat and (view.rules.side_of(seat) == view.side) == ours
    )


def _trumps_out(view: View) -> bool:
    return any(card.suit == view.trumps for card in heuristics.outstanding(view))


def _of_honour(view: View, a: _Play, b: _Play, honour: Card) -> Iterator[str]:
    trick, ten = view.trick, honour.rank == Rank.TEN
    assert trick
    if a.card == honour and a.sure:
        if a.on_top:
            yield "bank_ten" if ten else "bank"
        else:
            yield "give_ten" if ten else "give"
    catchable = not heuristics.is_top_trump(view, honour)
    if a.card == honour and catchable and a.on_top and trick.led not in (None, view.trumps):
        yield "risk_ten" if ten else "risk"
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
        if ten and trick.cards and a_beats and _is_open_to_the_ten(view, b.card):
            yield "shut_out_ten"
        if b_beats and (not a.trump or outranks(view, b.card, a.card)):
            yield "keep_catcher"
    guards = b.trump and not a.trump and b.card != honour != a.card
    if honour in view.hand and catchable and guards:
        yield "keep_guard"
    cheaper = 0 < a.card.points(view.trumps) < b.card.points(view.trumps)
    if b.card == honour and cheaper and not a.sure and not b.sure:
        yield "risk_less"


def _leading(view: View, a: _Play, b: _Play) -> Iterator[str]:
    trick, trumps_out = view.trick, _trumps_out(view)
    assert trick
    if trumps_out and a.trump and a.top and not (b.trump and b.top):
        yield "top_trump"
    if not trumps_out and a.trump and not b.trump and not b.top:
        yield "keep_lead"
    bound = len(trick.seats) == view.rules.players  # else one is free
    if trumps_out and a.trump and not b.trump and bound:
        yield "draw_trumps"
    if _may_trump(view, a, ours=True) and not _may_trump(view, b, ours=True):
        yield "partner_trumps"
    if _may_trump(view, b, ours=False) and not _may_trump(view, a, ours=False):
        yield "avoid_void"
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
