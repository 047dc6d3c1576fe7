"""What another seat's play has shown, where the better card depends on it."""

from collections.abc import Iterator
from typing import NamedTuple

from catchten.bots.heuristics import equals, outranks, outstanding
from catchten.engine.model import policy
from catchten.rules import Card, Rank, Trick, View
from catchten.rules.board import first_trick_of_hand, tricks_from


class Clue(NamedTuple):
    """What a seat showed by its card in the trick of this `number`, from 1.

    Its `kind` is "void" if the seat did not follow suit, "no_ten" if it let a safe chance to play
    the Ten go by, or "no_higher" if it did not beat the opponents' card. That card, or the one led,
    is `against`. `who` says where the seat is, as the adviser sees it.
    """

    kind: str
    seat: int
    who: str
    number: int
    against: Card


def clue(view: View, card: Card) -> Clue | None:
    """Find the latest clue without which the policy would not choose `card`."""
    like = equals(view)[card]
    if next(iter(policy(view))) == like:
        for one in reversed(list(clues(view))):
            suit = view.trumps if one.kind == "no_ten" else one.against.suit
            # That an opponent may trump a card would read as a reason not to play it.
            warns = one.kind == "void" and one.who != "partner" and card.suit == suit != view.trumps
            if not warns and next(iter(policy(view, unnoticed=(one.seat, suit)))) != like:
                return one
    return None


def clues(view: View) -> Iterator[Clue]:
    """Yield what the others' cards of this hand have shown about cards that are still out."""
    first, out, trumps = first_trick_of_hand(view), outstanding(view), view.trumps
    ten, side_of = Card(Rank.TEN, trumps), view.rules.side_of
    for number, whole in enumerate(tricks_from(view, first), first + 1):
        trick = Trick(trumps, whole.seats)
        for seat, played in whole.plays:
            before, trick = trick, trick.after(played)
            if seat == view.seat or not before.cards or not before.must_follow(seat):
                continue
            led, best, who = before.cards[0], before.best, _who(view, seat)
            if played.suit != led.suit and any(one.suit == led.suit for one in out):
                yield Clue("void", seat, who, number, led)
            may_play_ten = ten in out and (played.suit != led.suit or led.suit == trumps)
            safe = side_of(before.after(ten).taker) == side_of(seat) and trick.turn is None
            if may_play_ten and safe and ten != view.turned and trumps not in view.voids[seat]:
                yield Clue("no_ten", seat, who, number, led)
            higher = (one for one in out if one.suit == best.suit and before.after(one).best == one)
            ducked = played.suit == best.suit and side_of(trick.taker) != side_of(seat)
            shown = {one for by, one in view.plays if by == seat}
            shown |= {view.turned} if seat == view.dealer else set()
            belied = any(outranks(view, one, best) for one in shown)
            if ducked and not belied and best.suit not in view.voids[seat] and set(higher) - {ten}:
                yield Clue("no_higher", seat, who, number, best)


def _who(view: View, seat: int) -> str:
    players = view.rules.players
    away = (seat - view.seat) % players
    if set(view.rules.seats_of(view.side)) == {view.seat, seat}:
        return "partner"
    if players == 2:
        return "opponent"
    return "left" if away == 1 else "right" if away == players - 1 else f"away_{away}"
