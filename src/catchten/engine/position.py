"""A deal as an array of words, and the way to it from the values in `rules`.

A set of cards is 36 bits, nine to a suit, weakest card lowest. Trumps are always the top nine, so
the card that takes a trick is the highest bit among trumps and the suit led.
"""

from collections.abc import Iterable
from functools import lru_cache

from catchten.engine.buffers import Words, words
from catchten.rules import Card, Deal, Rules, Suit
from catchten.rules.board import Board
from catchten.rules.cards import PACK

# The words of a position. Those below SEED change in play, and are copied for every playout.
TURN = 0
LEFT = 1  # cards still to be played in the deal
TO_COME = 2  # cards still to be played to this trick
TRICK = 3
LED = 4  # the whole suit led; 0 before the lead
BEST = 5  # the best card's bit << 3 | its seat
HAND = 8  # by seat; then each seat's next separate hand, and so on
WON = 16  # cards taken, by side
HELD = 24  # cards dealt, by side; under `holder` they decide the honours
SEED = 32
PLAYERS = 33
SIDES = 34
LAST_TRICK = 35  # its number of cards: one more than the players in the six-card trick
FORCED = 36  # TRUMPS under `must_trump`, else 0
HONOURS_FROM = 37  # WON or HELD
TARGET = 38
SIDE = 40  # by place in HAND
QUOTA = 48  # number of cards dealt, by side
TOTAL = 56  # by side
SIZE = 64

TRUMPS = 0x1FF << 27
TEN, QUEEN, KING, ACE, JACK = range(31, 36)
CARDS_STEP = 0
STEPS = (TEN, CARDS_STEP, ACE, KING, QUEEN, JACK)  # of the count-out
# A side's prospects are WIN times its chance of the game, which puts them on the scale of a margin,
# and POINT for each point, so that a game as good as won or lost is still played out sensibly.
WIN, POINT = 60.0, 0.03


def _ordered(trumps: Suit) -> tuple[Card, ...]:
    return tuple(sorted(PACK, key=lambda c: (c.suit == trumps, c.suit, c.strength(trumps))))


CARDS = {trumps: _ordered(trumps) for trumps in Suit}
PLACES = {trumps: {card: n for n, card in enumerate(CARDS[trumps])} for trumps in Suit}
POINTS = tuple(card.points(Suit.HEARTS) for card in CARDS[Suit.HEARTS])


def suit_of(place: int) -> int:
    return 0x1FF << place // 9 * 9


def bits_of(cards: Iterable[Card | None], trumps: Suit) -> int:
    places = PLACES[trumps]
    return sum(1 << places[card] for card in cards if card)


def cards_of(bits: int, trumps: Suit) -> tuple[Card, ...]:
    return tuple(card for place, card in enumerate(CARDS[trumps]) if bits >> place & 1)


@lru_cache(maxsize=256)
def _table(rules: Rules, dealer: int) -> tuple[int, ...]:
    """Return the words of a position that depend only on the rules and the dealer."""
    p = [0] * SIZE
    p[PLAYERS], p[SIDES], p[TARGET] = rules.players, rules.sides, rules.target
    p[LAST_TRICK] = rules.players + rules.cards_dealt % rules.players
    p[FORCED] = TRUMPS if rules.must_trump else 0
    p[HONOURS_FROM] = HELD if rules.honours == "holder" else WON
    p[SIDE:QUOTA] = [rules.side_of(place) for place in range(8)]
    for side in range(rules.sides):
        p[QUOTA + side] = rules.dealt_to(side, dealer)
    return tuple(p)


def face_up(board: Board, totals: Iterable[int] = (), seed: int = 0) -> Words:
    """Return the position of what lies face up, with every hand empty."""
    rules, trumps, places = board.rules, board.trumps, PLACES[board.trumps]
    p = list(_table(rules, board.dealer))
    p[SEED] = seed
    for side, total in enumerate(totals):
        p[TOTAL + side] = total
    plays = board.plays
    p[LEFT] = rules.cards_dealt - len(plays)
    for seat, card in plays:
        p[HELD + p[SIDE + seat]] |= 1 << places[card]
    for done in board.tricks:
        p[WON + p[SIDE + done.taker]] |= bits_of(done.cards, trumps)
    if trick := board.trick:
        p[TURN] = trick.seats[len(trick.cards)]
        p[TO_COME] = len(trick.seats) - len(trick.cards)
        if trick.cards:
            p[TRICK] = bits_of(trick.cards, trumps)
            p[LED] = suit_of(places[trick.cards[0]])
            p[BEST] = 8 << places[trick.best] | trick.taker
    return words(p)


def give(position: Words, place: int, cards: int) -> None:
    """Add cards to one of the hands."""
    position[HAND + place] |= cards
    position[HELD + position[SIDE + place]] |= cards


def open_hands(deal: Deal, totals: Iterable[int] = (), seed: int = 0) -> Words:
    """Return the position of a deal whose every card is known."""
    position, players, trumps = face_up(deal, totals, seed), deal.rules.players, deal.trumps
    played = bits_of((card for _, card in deal.plays), trumps)
    for seat, hands in enumerate(deal.hands):
        for later, hand in enumerate(hands[deal.hand_number :]):
            give(position, later * players + seat, bits_of(hand, trumps) & ~played)
    return position
