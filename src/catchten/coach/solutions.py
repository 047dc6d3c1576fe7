"""Why a puzzle's answer is better than each other card."""

from catchten.bots import heuristics
from catchten.coach.hints import Hint
from catchten.coach.playouts import Playouts
from catchten.coach.puzzles import Puzzle
from catchten.rules import Card


def obvious_card(playouts: Playouts) -> Card:
    """Return `beginner`'s card; or in the count-out, the one that makes most points."""
    if not playouts.to_win:
        return heuristics.choose(playouts.view)
    legal = playouts.view.legal_cards
    return max(legal, key=lambda card: playouts.estimate(playouts[card].margins).mean)


def reasons(puzzle: Puzzle) -> tuple[Card, dict[Card, Hint]]:
    """Return the tempting card, and for each legal card the reason why it is right or wrong."""
    from catchten.coach.comparison import compare

    game, answers = puzzle.game, list(map(Card.parse, puzzle.answers))
    playouts = Playouts(game.view(game.turn or 0), deals=1000)
    tempting = Card.parse(puzzle.tempting) if puzzle.tempting else obvious_card(playouts)
    pairs = {c: (c, tempting) if c in answers else (answers[0], c) for c in game.legal_cards}
    return tempting, {card: compare(playouts, *pair) for card, pair in pairs.items()}
