"""Drills: a real deal is stopped, and the pupil is asked what its cards have made certain."""

import random
from collections.abc import Callable
from typing import NamedTuple

from catchten import bots
from catchten.bots.heuristics import outranks, outstanding
from catchten.engine.hidden import possible_hands
from catchten.rules import Card, Deal, Game, Rank, Rules, Suit, Trick, View
from catchten.rules.ruleset import MAX_TARGET

RULES = Rules(4, 2, target=MAX_TARGET)  # every card is dealt, so whatever is unseen is held
_TRIES = 60  # imagined deals, to show that the other answers could be wrong


class Question(NamedTuple):
    """A drill's question.

    One of the `options` is the `answer`, and `proof` has the numbers, from 0, of the tricks that
    prove it.

    Options are counts, seats or cards, as text. `suit` is the one that it is about.
    """

    options: list[str]
    answer: str
    suit: Suit
    proof: list[int]


class Drill(NamedTuple):
    """A question, and its deal as seat 0 knows it, stopped after a trick."""

    deal: Deal
    question: Question


def _with_suit(view: View, suit: Suit) -> list[int]:
    return [n for n, one in enumerate(view.tricks) if any(card.suit == suit for card in one.cards)]


def _failed_to_follow(view: View, seat: int, suit: Suit) -> list[int]:
    def fails(trick: Trick) -> bool:
        return trick.led == suit and dict(trick.plays)[seat].suit != suit

    return [n for n, trick in enumerate(view.tricks) if fails(trick)]


def _trumps_out(view: View) -> Question | None:
    count = sum(card.suit == view.trumps for card in outstanding(view))
    proof = _with_suit(view, view.trumps)
    options = list(map(str, range(6)))
    return (
        Question(options, str(count), view.trumps, proof) if len(proof) > 1 and count < 6 else None
    )


def _highest(view: View) -> Question | None:
    out = outstanding(view)
    # An Ace needs no counting, and nor does a suit that nobody else holds.
    suits = {card.suit for card in out} - {view.trumps}
    best = (max((c for c in view.hand if c.suit == suit), default=None) for suit in sorted(suits))
    options = [card for card in best if card and card.rank != Rank.ACE]
    tops = [card for card in options if not any(outranks(view, one, card) for one in out)]
    if len(options) < 2 or len(tops) != 1:
        return None
    [top] = tops
    tricks = enumerate(view.tricks)
    proof = [n for n, trick in tricks if any(outranks(view, one, top) for one in trick.cards)]
    return Question(list(map(str, options)), str(top), top.suit, proof)


def _void(view: View) -> Question | None:
    for suit in Suit:
        seats = [seat for seat in (1, 2, 3) if suit in view.voids[seat]]
        if suit != view.trumps and len(seats) == 1:
            proof = _failed_to_follow(view, seats[0], suit)
            if proof[-1] < len(view.tricks) - 1:  # else it would need no memory
                return Question(["1", "2", "3"], str(seats[0]), suit, proof)
    return None


def _no_ten(view: View) -> Question | None:
    ten = Card(Rank.TEN, view.trumps)
    seats = [seat for seat in (1, 2, 3) if view.trumps in view.voids[seat]]
    if ten not in outstanding(view) or len(seats) != 1:
        return None
    proof = _failed_to_follow(view, seats[0], view.trumps)
    deals = (possible_hands(view, seed) for seed in range(_TRIES))
    holders = {seat for hands in deals for seat, [hand] in enumerate(hands) if ten in hand}
    return (
        Question(["1", "2", "3"], str(seats[0]), view.trumps, proof) if len(holders) == 2 else None
    )


QUESTIONS: dict[str, Callable[[View], Question | None]] = {
    "trumps_out": _trumps_out,
    "highest": _highest,
    "void": _void,
    "no_ten": _no_ten,
}


def drill(kind: str, number: int) -> Drill:
    """Play deals until one raises this kind of question. A number always gives the same drill."""
    chance, bot = random.Random(f"{kind} {number}"), bots.create("skilled")
    while True:
        game, least = Game(RULES).deal(chance.getrandbits(48)), chance.randint(2, 5)
        for tricks in range(1, 7):
            for _ in range(RULES.players):
                game = game.play(bot.choose(game.view(game.turn or 0)))
            if tricks >= least and (question := QUESTIONS[kind](game.view(0))):
                assert game.last_deal
                return Drill(game.last_deal.seen_by(0), question)
