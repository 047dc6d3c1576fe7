"""What a bot is, and what the built-in ones share."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from catchten.rules import Card, CatchTenError, View
from catchten.rules.cards import codes
from catchten.rules.unknown import check_view


class Bot(Protocol):
    """A computer player. Any object with this one method is a bot."""

    def choose(self, view: View) -> Card:
        """Return one of `view.legal_cards`."""
        ...


# A way of choosing among two or more legal cards, given a seed for its random numbers.
Strategy = Callable[[View, int], Card]


@dataclass(frozen=True)
class BuiltIn:
    """A bot with no memory: the same seed and view always give the same card."""

    name: str
    seed: int
    strategy: Strategy = field(repr=False, compare=False)

    def choose(self, view: View) -> Card:
        check_view(view)
        legal = view.legal_cards
        if not legal:
            raise CatchTenError("not_to_play", seat=view.seat + 1)
        return legal[0] if len(legal) == 1 else self.strategy(view, seed_for(view, self.seed))


def seed_for(view: View, seed: int) -> int:
    """Return a 63-bit seed that depends on `seed` and on the cards that the seat has seen."""
    seen = f"{seed} {view.turned} {codes(view.hand)} {codes(card for _, card in view.plays)}"
    return int.from_bytes(hashlib.blake2b(seen.encode(), digest_size=8).digest()) >> 1
