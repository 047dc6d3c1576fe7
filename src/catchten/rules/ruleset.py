"""A rule set with its options: how many play, who with whom, and what is dealt."""

from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import Any, NamedTuple

from catchten.rules.cards import PACK, Card, Rank, Suit
from catchten.rules.errors import CatchTenError, quote
from catchten.rules.options import option, options_of


class _Dealing(NamedTuple):
    cards: int  # in a hand
    hands: int = 1  # separate hands for each seat
    removed: str = ""  # the suits whose Six leaves the pack
    extra: int = 0  # cards that the dealer has more than the others


_DEALING = {
    "italian": {
        2: _Dealing(10),
        3: _Dealing(10),
        4: _Dealing(9),
        5: _Dealing(7, extra=1),
        6: _Dealing(6),
    },
    "classic": {
        2: _Dealing(6, hands=3),
        3: _Dealing(6, hands=2),
        4: _Dealing(9),
        5: _Dealing(7, removed=Suit.SPADES),
        6: _Dealing(6),
        7: _Dealing(5, removed=Suit.SPADES),
        8: _Dealing(4, removed="".join(Suit)),
    },
}
MAX_TARGET = 1000


@dataclass(frozen=True)
class Rules:
    """What a table agrees before the first deal. Without `sides`, everyone plays alone."""

    players: int = 4
    sides: int | Any = None  # a number once the rules are made
    _: KW_ONLY
    # Game files, flags, a table's setup, the client's form and the adapters are made from these.
    ruleset: str = option(
        "italian", tuple(_DEALING), "unknown_rules", key="rules", help="The rule set."
    )
    honours: str = option(
        "captor", ("captor", "holder"), "unknown_honours", help="Who scores an honour."
    )
    must_trump: bool = option(False, help="Whoever cannot follow suit must trump.")
    target: int = option(
        41, range(1, MAX_TARGET + 1), "bad_target", whole_game=True, help="The points that win."
    )

    def __post_init__(self) -> None:
        for one in OPTIONS:
            one.check(getattr(self, one.name))
        players, sides = self.players, self.players if self.sides is None else self.sides
        if type(players) is not int or players not in _DEALING[self.ruleset]:
            most = max(_DEALING[self.ruleset])
            raise CatchTenError("bad_players", rules=self.ruleset, most=most, text=quote(players))
        if type(sides) is not int or sides not in _side_counts(players):
            choices = ", ".join(map(str, _side_counts(players)))
            raise CatchTenError("bad_sides", players=players, sides=quote(sides), choices=choices)
        object.__setattr__(self, "sides", sides)

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.players, self.sides)

    @property
    def _dealing(self) -> _Dealing:
        return _DEALING[self.ruleset][self.players]

    @property
    def pack(self) -> tuple[Card, ...]:
        """The cards that are shuffled."""
        return _pack_without(self._dealing.removed)

    @property
    def hands_each(self) -> int:
        """How many separate hands a seat is dealt, to play one after another."""
        return self._dealing.hands

    @property
    def tricks_per_deal(self) -> int:
        """How many tricks a deal has."""
        dealing = self._dealing
        return dealing.cards * dealing.hands

    @property
    def cards_dealt(self) -> int:
        return self.tricks_per_deal * self.players + self._dealing.extra

    def hand_size(self, seat: int, dealer: int) -> int:
        """Return how many cards are in each of the seat's separate hands when it is dealt."""
        dealing = self._dealing
        return dealing.cards + (dealing.extra if seat == dealer else 0)

    def dealt_to(self, side: int, dealer: int) -> int:
        """Return how many cards the side is dealt: it scores for each that it takes above this."""
        cards, extra = self._dealing.cards, self._dealing.extra * (self.side_of(dealer) == side)
        return (cards * len(self.seats_of(side)) + extra) * self.hands_each


OPTIONS = options_of(Rules)


@cache
def _pack_without(sixes: str) -> tuple[Card, ...]:
    return tuple(card for card in PACK if card.rank != Rank.SIX or card.suit not in sixes)


def _side_counts(players: int) -> list[int]:
    return [sides for sides in range(2, players + 1) if players % sides == 0]


def seatings() -> dict[str, dict[int, list[int]]]:
    """Return the possible numbers of sides, for each rule set and number of players."""
    return {name: {n: _side_counts(n) for n in dealing} for name, dealing in _DEALING.items()}


def check_seat(rules: Rules, seat: int) -> None:
    if type(seat) is not int or not 0 <= seat < rules.players:
        shown = seat + 1 if type(seat) is int else seat
        raise CatchTenError("no_such_seat", text=quote(shown), players=rules.players)
