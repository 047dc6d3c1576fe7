"""A deal played with real cards, of which only the outcome is known."""

from collections import Counter
from dataclasses import KW_ONLY, dataclass

from catchten.rules.cards import Card, Rank
from catchten.rules.errors import CatchTenError, quote
from catchten.rules.ruleset import Rules, check_seat
from catchten.rules.scoring import HONOUR_NAMES, Score, score


@dataclass(frozen=True)
class Tally:
    """The outcome of a deal that was played with real cards.

    The `cards` that each side took, and the side that scored each honour (None: not dealt).

    An outcome that no deal can have is refused.
    """

    rules: Rules
    dealer: int
    cards: tuple[int, ...]
    _: KW_ONLY
    jack: int | None = None
    ten: int | None = None
    ace: int | None = None
    king: int | None = None
    queen: int | None = None
    turned: Card | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(self.cards))
        check_seat(self.rules, self.dealer)
        self._check_cards()
        self._check_honours()
        if self.turned:
            self._check_turned(self.turned)

    @property
    def honours(self) -> dict[Rank, int]:
        """The side that scored each honour that was dealt."""
        sides = {rank: getattr(self, name) for name, rank in HONOUR_NAMES.items()}
        return {rank: side for rank, side in sides.items() if side is not None}

    @property
    def score(self) -> Score:
        return score(self.rules, self.dealer, self.cards, self.honours)

    def _check_cards(self) -> None:
        rules = self.rules
        if len(self.cards) != rules.sides or any(type(n) is not int or n < 0 for n in self.cards):
            raise CatchTenError("by_side", key="cards", sides=rules.sides)
        if sum(self.cards) != rules.cards_dealt:
            raise CatchTenError("cards_sum", found=sum(self.cards), wanted=rules.cards_dealt)
        extra = rules.cards_dealt % rules.players
        for side, cards in enumerate(self.cards):
            if cards % rules.players > extra or 0 < cards < rules.players:
                raise CatchTenError("not_whole_tricks", side=side + 1, found=cards)
        if sum(cards % rules.players for cards in self.cards) != extra:
            raise CatchTenError("one_long_trick")

    def _check_honours(self) -> None:
        rules, honours = self.rules, self.honours
        for rank in HONOUR_NAMES.values():
            side = honours.get(rank)
            if side is None and rules.cards_dealt == len(rules.pack):
                raise CatchTenError("honour_missing", rank=rank.letter)
            if side is not None and (type(side) is not int or not 0 <= side < rules.sides):
                shown = side + 1 if type(side) is int else side
                raise CatchTenError("no_such_side", text=quote(shown), sides=rules.sides)
        held = rules.honours == "holder"
        for rank, side in honours.items():
            # The Jack takes its trick, so even its holder cannot end with none.
            if not self.cards[side] and (rank == Rank.JACK or not held):
                raise CatchTenError("honour_without_trick", side=side + 1, rank=rank.letter)
        for side, count in Counter(honours.values()).items():
            room = rules.dealt_to(side, self.dealer) if held else self.cards[side]
            if count > room:
                raise CatchTenError("too_many_honours", side=side + 1, found=count, room=room)

    def _check_turned(self, turned: Card) -> None:
        rules = self.rules
        if turned not in rules.pack:
            raise CatchTenError("not_in_pack", card=quote(turned), size=len(rules.pack))
        if not turned.points(turned.suit):
            return
        if turned.rank not in self.honours:
            raise CatchTenError("honour_missing", rank=turned.rank.letter)
        kept = turned.rank == Rank.JACK or rules.honours == "holder"
        if kept and self.honours[turned.rank] != rules.side_of(self.dealer):
            raise CatchTenError("turned_honour", rank=turned.rank.letter)
