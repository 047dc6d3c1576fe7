"""What one seat knows. Bots, hints and clients get this and nothing else."""

from dataclasses import dataclass
from functools import cached_property

from catchten.rules.board import Board
from catchten.rules.cards import Card, codes, sort_hand
from catchten.rules.picture import draw


@dataclass(frozen=True, repr=False)
class View(Board):
    """The face-up part of a deal, with the hand that `seat` holds and the sides' totals.

    `hand` is sorted, trumps first. Separate hands not yet taken up are no part of it.
    """

    seat: int
    hand: tuple[Card, ...]
    totals: tuple[int, ...]

    @property
    def side(self) -> int:
        return self.rules.side_of(self.seat)

    @cached_property
    def legal_cards(self) -> tuple[Card, ...]:
        """The cards that this seat may play; empty unless it is its turn."""
        return self._legal(self.hand) if self.turn == self.seat else ()

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat cannot place: not played, not its own and not turned up."""
        seen = {self.turned, *self.hand, *(card for _, card in self.plays)}
        return sort_hand((card for card in self.rules.pack if card not in seen), self.trumps)

    def _repr_svg_(self) -> str:
        return draw(self, {self.seat: self.hand})

    def __repr__(self) -> str:
        table = codes(self.trick.cards) if self.trick else ""
        return (
            f"<View of seat {self.seat}: turned {self.turned}, "
            f"hand [{codes(self.hand)}], trick [{table}], totals {self.totals}>"
        )
