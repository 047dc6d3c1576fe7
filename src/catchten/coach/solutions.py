"""Why a puzzle's answer is better than each other card."""

from catchten.coach import review
from catchten.coach.comparison import compare
from catchten.coach.hints import Hint
from catchten.coach.puzzles import Puzzle
from catchten.rules import Card


def reasons(puzzle: Puzzle) -> dict[Card, Hint]:
    """Return for each legal card the reason why it is right or wrong."""
    game, answers = puzzle.game, list(map(Card.parse, puzzle.answers))
    tempting = Card.parse(puzzle.tempting)
    playouts = review.judged(game, tempting).playouts
    pairs = {c: (c, tempting) if c in answers else (answers[0], c) for c in game.legal_cards}
    if tempting in answers:  # a retired puzzle, in which no card is wrong any longer
        pairs[tempting] = tempting, next(card for card in answers if card != tempting)
    return {card: compare(playouts, *pair) for card, pair in pairs.items()}
