"""A rule set with its options: how many play, who with whom, and what is dealt."""

from dataclasses import dataclass
from typing import NamedTuple

from catchten.rules.cards import PACK, Card, Rank, Suit
from catchten.rules.errors import CatchTenError, quote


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


@dataclass(frozen=True, init=False)
class Rules:
    """What a table agrees before the first deal. Without `sides`, everyone plays alone."""

    players: int
    sides: int
    ruleset: str
    honours: str
    must_trump: bool
    target: int

    def __init__(
        self,
        players: int = 4,
        sides: int | None = None,
        *,
        ruleset: str = "italian",
        honours: str = "captor",
        must_trump: bool = False,
        target: int = 41,
    ) -> None:
        sides = players if sides is None else sides
        if ruleset not in tuple(_DEALING):
            raise CatchTenError("unknown_rules", text=quote(ruleset))
        if type(players) is not int or players not in _DEALING[ruleset]:
            most = max(_DEALING[ruleset])
            raise CatchTenError("bad_players", rules=ruleset, most=most, text=quote(players))
        if type(sides) is not int or sides < 2 or players % sides:
            choices = ", ".join(str(n) for n in range(2, players + 1) if players % n == 0)
            raise CatchTenError("bad_sides", players=players, sides=quote(sides), choices=choices)
        if honours not in ("captor", "holder"):
            raise CatchTenError("unknown_honours", text=quote(honours))
        if type(must_trump) is not bool:
            raise CatchTenError("not_boolean", key="must_trump", text=quote(must_trump))
        if type(target) is not int or not 1 <= target <= MAX_TARGET:
            raise CatchTenError("bad_target", most=MAX_TARGET, text=quote(target))
        self.__dict__.update(
            players=players,
            sides=sides,
            ruleset=ruleset,
            honours=honours,
            must_trump=must_trump,
            target=target,
        )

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
        removed = self._dealing.removed
        return tuple(c for c in PACK if c.rank != Rank.SIX or c.suit not in removed)

    @property
    def hands_each(self) -> int:
        """How many separate hands a seat is dealt, to play one after another."""
        return self._dealing.hands

    @property
    def tricks_per_deal(self) -> int:
        """How many tricks a deal has."""
        return self._dealing.cards * self._dealing.hands

    @property
    def cards_dealt(self) -> int:
        return self.tricks_per_deal * self.players + self._dealing.extra

    def hand_size(self, seat: int, dealer: int) -> int:
        """How many cards are in each of the seat's separate hands when it is dealt."""
        return self._dealing.cards + (self._dealing.extra if seat == dealer else 0)

    def dealt_to(self, side: int, dealer: int) -> int:
        """How many cards the side is dealt: it scores for each that it takes above this."""
        return sum(self.hand_size(seat, dealer) for seat in self.seats_of(side)) * self.hands_each


def check_seat(rules: Rules, seat: int) -> None:
    if type(seat) is not int or not 0 <= seat < rules.players:
        shown = seat + 1 if type(seat) is int else seat
        raise CatchTenError("no_such_seat", text=quote(shown), players=rules.players)
