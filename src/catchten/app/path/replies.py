"""What the routes for the path answer."""

from typing import Literal

from typing_extensions import TypedDict

from catchten.app.challenges.replies import DealResult
from catchten.app.study.replies import Study


class DuelDeal(TypedDict):
    """The player's `margin` in a deal, and the opponent's, which is null until it is ready."""

    margin: float
    theirs: DealResult | None


class Duel(TypedDict):
    """A duel's finished `deals`, of `length` in all, against a `level`.

    `first` is true in the one reply that finds the player's first win against it. `following` is
    the level after this one.
    """

    level: str
    length: int
    deals: list[DuelDeal]
    result: Literal["won", "lost", "drawn"] | None
    first: bool
    following: str | None


class Drill(TypedDict):
    """A deal with a frame for each trick, and a question on it. `proof` has tricks, from 0."""

    study: Study
    options: list[str]
    answer: str
    suit: str
    proof: list[int]
