"""The first lesson: two prepared deals between the pupil, in seat 0, and a tutor."""

from typing import NamedTuple

from catchten.rules import Card, Deal, Game, Rules

RULES = Rules(2)
# The first deal brings the pupil to 31. In the second the pupil takes the Ten and the tutor the
# Jack, so the tutor ends with more points and still loses.
START = (2, 39)
_HANDS = (
    ("KS 6S JH TH 6D 7D AC KC QC 7H", "9S AS QS 8S AH KD AD 6C 7C 8C"),
    ("QC KC AD 6D 7D 6S 7S 8S 6H 7H", "JC KD QD JD AS KS QS AH KH TC"),
)
# For each trick: the tip, the pupil's card and the tutor's. Later tricks are free.
_SCRIPT = (
    (
        ("follow", "KS", "9S"),
        ("lead", "6S", "AS"),
        ("trump", "7H", "QS"),
        ("wait", "6D", "KD"),
        ("jack", "JH", "AH"),
        ("guard", "7D", "AD"),
        ("save", "TH", "8S"),
    ),
    (("force", "QC", "JC"), ("regain", "AD", "KD"), ("catch", "KC", "TC")),
)
_FREE = ("cards", "free")
_AFTER = ("sheet", "count_out")


class Stage(NamedTuple):
    """`cards` are, by seat, those that the script asks for; empty where play is free."""

    tip: str
    cards: tuple[Card, ...] = ()


def deal(number: int) -> Deal:
    hands = [[[Card.parse(code) for code in hand.split()]] for hand in _HANDS[number]]
    return Deal(RULES, number, hands[number][0][-1], hands)


def stage(game: Game) -> Stage:
    number, played = len(game.deals) - 1, game.last_deal
    if not played or game.turn is None:
        return Stage(_AFTER[number])
    if len(played.tricks) >= len(_SCRIPT[number]):
        return Stage(_FREE[number])
    tip, *codes = _SCRIPT[number][len(played.tricks)]
    return Stage(tip, tuple(map(Card.parse, codes)))


def scripted(game: Game) -> Card | None:
    """The card that the seat to play must play, if the lesson has one in mind."""
    cards = stage(game).cards
    return cards[game.turn] if cards and game.turn is not None else None
