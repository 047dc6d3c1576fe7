"""A deal's points, and the count-out that decides who reaches the target first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from catchten.rules.cards import HONOURS, Rank
from catchten.rules.ruleset import Rules

STEPS = ("ten", "cards", "ace", "king", "queen", "jack")
HONOUR_NAMES = {rank.name.lower(): rank for rank in HONOURS}

BySide = tuple[int, ...]


@dataclass(frozen=True)
class Score:
    """One deal, itemised by side: cards `taken` and `dealt`, and the points of each of STEPS."""

    taken: BySide
    dealt: BySide
    ten: BySide
    cards: BySide
    ace: BySide
    king: BySide
    queen: BySide
    jack: BySide

    @property
    def steps(self) -> dict[str, BySide]:
        """The points of each step, in the order in which they are counted."""
        return {name: getattr(self, name) for name in STEPS}

    @cached_property
    def points(self) -> BySide:
        return tuple(map(sum, zip(*self.steps.values(), strict=True)))

    def margin(self, side: int) -> float:
        """Return the side's points less the mean of the other sides' points."""
        return margin(self.points, side)


def margin(points: Sequence[float], side: int) -> float:
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)


def score(rules: Rules, dealer: int, taken: Sequence[int], honours: Mapping[Rank, int]) -> Score:
    """Score a deal from the cards that each side took and the side that scores each honour."""
    return _score(rules, dealer, tuple(taken), tuple(map(honours.get, HONOURS)))


@lru_cache(maxsize=4096)  # a live table asks after every card
def _score(rules: Rules, dealer: int, taken: BySide, scorers: tuple[int | None, ...]) -> Score:
    sides, honours = range(rules.sides), dict(zip(HONOURS, scorers, strict=True))
    dealt = tuple(rules.dealt_to(side, dealer) for side in sides)
    return Score(
        taken=taken,
        dealt=dealt,
        cards=tuple(max(0, taken[side] - dealt[side]) for side in sides),
        **{
            name: tuple(HONOURS[rank] if honours[rank] == side else 0 for side in sides)
            for name, rank in HONOUR_NAMES.items()
        },
    )


class CountStep(NamedTuple):
    """One step of a count-out: what it adds, the totals after it, and who is then out ahead.

    `ahead` is empty until a side reaches the target. It holds several sides while they are level.
    """

    name: str
    points: BySide
    totals: BySide
    ahead: tuple[int, ...]


def count_out(totals: BySide, deal: Score, target: int) -> tuple[CountStep, ...]:
    """Add a deal to the totals in six steps. The last step's `ahead` are the winners."""
    steps = []
    first: tuple[int, ...] = ()
    for name, points in deal.steps.items():
        totals = tuple(total + more for total, more in zip(totals, points, strict=True))
        # Once a side is out, only the sides level with it are still in the count.
        racing = first or [side for side, total in enumerate(totals) if total >= target]
        first = tuple(side for side in racing if totals[side] == max(totals[s] for s in racing))
        steps.append(CountStep(name, points, totals, first))
    return tuple(steps)
