"""A game: deals, one after another, until a side reaches the target."""

import operator
import random
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from catchten.rules.board import share_counts
from catchten.rules.cards import Card
from catchten.rules.deal import Deal, shuffled
from catchten.rules.errors import CatchTenError, IllegalCardError
from catchten.rules.ruleset import Rules, check_seat
from catchten.rules.scoring import BySide, CountStep, Score, count_out
from catchten.rules.tally import Tally
from catchten.rules.view import View


@dataclass(frozen=True, init=False, repr=False)
class Game:
    """An immutable game: each method that moves it on returns a new one.

    `start` is each side's total before the first deal. `scores` itemises each finished deal,
    and `totals` sums them by side.
    """

    rules: Rules
    start: BySide
    deals: tuple[Deal | Tally, ...]
    scores: tuple[Score, ...]
    totals: BySide

    def __init__(self, rules: Rules, *, start: Iterable[int] | None = None) -> None:
        totals = (0,) * rules.sides if start is None else tuple(start)
        if len(totals) != rules.sides or any(type(n) is not int or n < 0 for n in totals):
            raise CatchTenError("by_side", key="start", sides=rules.sides)
        if max(totals) >= rules.target:
            raise CatchTenError("start_too_high", target=rules.target)
        self.__dict__.update(rules=rules, start=totals, deals=(), scores=(), totals=totals)

    @cached_property
    def last_deal(self) -> Deal | None:
        """The deal in play, or the one just played; None if there is none with cards to show."""
        deal = self.deals[-1] if self.deals else None
        return deal if isinstance(deal, Deal) else None

    @cached_property
    def turn(self) -> int | None:
        """The seat to play; None between deals and after the win."""
        return self.last_deal.turn if self.last_deal else None

    @property
    def legal_cards(self) -> tuple[Card, ...]:
        return self.last_deal.legal_cards if self.last_deal else ()

    @cached_property
    def points(self) -> tuple[BySide, ...]:
        """Each finished deal's points, by side."""
        return tuple([score.points for score in self.scores])

    @property
    def count_out(self) -> tuple[CountStep, ...]:
        """The six steps in which the last finished deal was added to the totals."""
        if not self.scores:
            return ()
        last = self.scores[-1]
        before = tuple(map(operator.sub, self.totals, last.points))
        return count_out(before, last, self.rules.target)

    @property
    def winners(self) -> tuple[int, ...]:
        """The side that won, or those that share the win; empty while the game goes on."""
        return self.count_out[-1].ahead if max(self.totals) >= self.rules.target else ()

    @property
    def next_dealer(self) -> int | None:
        """The seat that deals next; None before the first deal, whose dealer is drawn by lot."""
        return (self.deals[-1].dealer + 1) % self.rules.players if self.deals else None

    def deal(self, seed: int | None = None) -> Self:
        """Shuffle and deal. The operating system shuffles, unless a seed is given.

        One seed serves a whole game: it gives different cards for each deal.
        """
        chance = (
            random.SystemRandom() if seed is None else random.Random(f"{seed}/{len(self.deals)}")
        )
        dealer = self.next_dealer
        if dealer is None:
            dealer = chance.randrange(self.rules.players)
        return self.add(shuffled(self.rules, dealer, chance))

    def add(self, deal: Deal | Tally) -> Self:
        """Return the game with one more deal, whose cards or outcome came from elsewhere."""
        check_next_deal(self, deal.dealer)
        if deal.rules != self.rules:
            raise CatchTenError("other_rules")
        return self._ending_with(len(self.deals), deal)

    def play(self, card: Card) -> Self:
        """Return the game after the seat to play plays `card`.

        Raises IllegalCardError, with the cause.
        """
        if self.last_deal is None or self.turn is None:
            raise IllegalCardError("game_over" if self.winners else "no_deal")
        return self._ending_with(len(self.deals) - 1, self.last_deal.play(card))

    def undo(self, seat: int) -> Self:
        """Return the game as it stood before `seat` played its latest card of the last deal."""
        seats = [player for player, _ in self.last_deal.plays] if self.last_deal else []
        if self.last_deal is None or seat not in seats:
            raise CatchTenError("nothing_to_undo")
        cards = max(number for number, player in enumerate(seats) if player == seat)
        return self._ending_with(len(self.deals) - 1, self.last_deal.rewound(cards))

    def view(self, seat: int) -> View:
        """Return all that `seat` knows of the last deal, and no more."""
        deal = self.last_deal
        if deal is None or (seat is None and deal.turn is None):
            raise CatchTenError("game_over" if self.winners else "no_deal")
        check_seat(self.rules, seat)
        if None in deal.hands[seat][deal.hand_number]:
            raise CatchTenError("hand_unknown", seat=seat + 1)
        face_up = (deal.rules, deal.dealer, deal.turned, deal.tricks, deal.trick)
        view = View(*face_up, seat, deal.hand(seat), self.totals)
        vars(view).update(plays=deal.plays, _from_game=True)  # so `check_view` need not replay it
        share_counts(deal, view)
        return view

    def seen_by(self, seat: int | None) -> Self:
        """Return the game with only the cards that `seat` has seen; None is an onlooker."""
        if self.last_deal is None or self.turn is None:
            return self  # every card of a finished deal has been played face up
        return self._ending_with(len(self.deals) - 1, self.last_deal.seen_by(seat))

    def _ending_with(self, earlier: int, deal: Deal | Tally) -> Self:
        """Return this game's first `earlier` deals, followed by `deal`."""
        scores, totals = self.scores[:earlier], self.totals
        for undone in self.scores[earlier:]:
            totals = tuple(map(operator.sub, totals, undone.points))
        if isinstance(deal, Tally) or deal.turn is None:
            scores += (deal.score,)
            totals = tuple(map(operator.add, totals, scores[-1].points))
        game = object.__new__(type(self))
        deals = (*self.deals[:earlier], deal)
        game.__dict__.update(rules=self.rules, start=self.start)
        game.__dict__.update(deals=deals, scores=scores, totals=totals)
        return game

    def __deepcopy__(self, _: object) -> Self:
        return self  # searches that copy their states need not copy what cannot change

    def _repr_svg_(self) -> str | None:
        return self.last_deal._repr_svg_() if self.last_deal else None

    def __repr__(self) -> str:
        state = "between deals" if self.turn is None else f"seat {self.turn} to play"
        state = f"won by {self.winners}" if self.winners else state
        return (
            f"<Game of {self.rules.players}, {self.rules.ruleset}: "
            f"deal {len(self.deals)}, totals {self.totals}, {state}>"
        )


def check_next_deal(game: Game, dealer: int) -> None:
    """Refuse a deal by `dealer` that cannot come next."""
    if game.winners:
        raise CatchTenError("game_over")
    if game.turn is not None:
        raise CatchTenError("deal_unfinished")
    check_seat(game.rules, dealer)
    if game.next_dealer is not None and dealer != game.next_dealer:
        raise CatchTenError("wrong_dealer", seat=dealer + 1, wanted=game.next_dealer + 1)
