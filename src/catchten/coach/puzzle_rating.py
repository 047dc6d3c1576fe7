"""A player's rating at puzzles, on Elo's scale, and the puzzle that suits it."""

from collections.abc import Collection, Mapping

from catchten.coach import puzzles
from catchten.coach.puzzles import Puzzle

START = 1100
_PULL = 300  # how far one unexpected result draws the rating from its start
_EASIER = 100  # the puzzle that suits is one that is solved about two times in three


def rating(tries: Mapping[str, bool]) -> int:
    """Find the rating that best explains the first tries, whatever their order.

    It is the one at which as many would be solved as were, held near `START` while they are few.
    """
    every = puzzles.mined()  # the examples of principles are for practice, and are not rated
    rated = [(every[one].rating, solved) for one, solved in tries.items() if one in every]
    low, high = 0.0, 3000.0
    while high - low > 0.1:
        guess = (low + high) / 2
        surprise = sum(solved - 1 / (1 + 10 ** ((hard - guess) / 400)) for hard, solved in rated)
        low, high = (guess, high) if START + _PULL * surprise > guess else (low, guess)
    return round(low)


def fitting(tries: Mapping[str, bool], after: str = "", among: Collection[Puzzle] = ()) -> Puzzle:
    """Choose the untried puzzle that best suits the rating. Once all are tried they take turns."""
    wanted = rating(tries) - _EASIER

    def unfitness(puzzle: Puzzle) -> tuple[bool, bool, int, bool, str]:
        tried = puzzle.id in tries
        gap = 0 if tried else abs(puzzle.rating - wanted) // 50  # coarse, so that themes are mixed
        return puzzle.id == after, tried, gap, puzzle.id < after, puzzle.id

    return min(among or puzzles.collection().values(), key=unfitness)
