"""Cards tried on the same imagined deals, and what each made in every column of the score sheet."""

from collections.abc import Sequence
from functools import cached_property

from catchten.bots.aims import near_target
from catchten.bots.bot import seed_for
from catchten.bots.heuristics import equals
from catchten.coach.appraisal import Appraisal, Estimate
from catchten.engine import playouts
from catchten.engine.beliefs import sample_worlds
from catchten.engine.hidden import hands_in
from catchten.engine.playouts import Outcomes, gaps, play_out
from catchten.engine.position import POINT, WIN
from catchten.rules import Card, Deal, View
from catchten.rules.scoring import STEPS

ByDeal = Sequence[float]


class Results:
    """What came of one card. `own`, `others` and `parts` have a list for each column."""

    def __init__(self, view: View, outcomes: Outcomes) -> None:
        self._view, self._outcomes = view, outcomes
        self.margins, self.prospects = outcomes.margins, outcomes.prospects

    @cached_property
    def own(self) -> list[ByDeal]:
        """Return the side's points in each column of the score sheet."""
        return list(zip(*self._outcomes.columns(self._view.side), strict=True))

    @cached_property
    def others(self) -> list[ByDeal]:
        """Return the mean of the other sides' points in each column."""
        sides = [side for side in range(self._view.rules.sides) if side != self._view.side]
        by_side = [zip(*self._outcomes.columns(side), strict=True) for side in sides]
        return [
            [sum(points) / len(sides) for points in zip(*column, strict=True)]
            for column in zip(*by_side, strict=True)
        ]

    @cached_property
    def parts(self) -> list[ByDeal]:
        """Return the side's margin in each column."""
        return list(map(gaps, self.own, self.others))

    @cached_property
    def chances(self) -> ByDeal:
        """Return the side's chances of winning the game, from 0 to 1."""
        points = map(sum, self._outcomes.columns(self._view.side))
        return [(one - POINT * own) / WIN for one, own in zip(self.prospects, points, strict=True)]


class Playouts:
    """A set of up to `deals` imagined deals that fit a seat's view, for playing its cards out."""

    def __init__(self, view: View, *, seed: int = 0, deals: int = 600) -> None:
        self.view, self.to_win, self.stands_for = view, near_target(view), equals(view)
        self._sampled = sample_worlds(view, 2 * deals, seed_for(view, seed))
        self._worlds = self._sampled.resampled(deals)
        self.shares = self._worlds.shares
        self._results: dict[Card, Results] = {}

    def __getitem__(self, card: Card) -> Results:
        like = self.stands_for[card]
        if like not in self._results:
            self._results[like] = Results(self.view, play_out(self.view, self._worlds, like))
        return self._results[like]

    def mean(self, values: ByDeal) -> float:
        return playouts.mean(values, self.shares)

    def estimate(self, values: ByDeal) -> Estimate:
        return Estimate(*playouts.estimate(values, self.shares))

    def gain(self, these: ByDeal, those: ByDeal) -> Estimate:
        return self.estimate(gaps(these, those))

    def parts(self, card: Card) -> dict[str, float]:
        """Return a card's expected margin from each column of the score sheet."""
        return dict(zip(STEPS, map(self.mean, self[card].parts), strict=True))

    def appraisal(self) -> Appraisal:
        view, to_win, holders = self.view, self.to_win, self._sampled.holders(self.view)
        if not view.legal_cards:
            margins = play_out(view, self._worlds, None).margins
            return Appraisal(self.estimate(margins), {}, {}, to_win, holders)
        aims = {
            card: [one / WIN for one in self[card].prospects] if to_win else self[card].margins
            for card in self.stands_for
        }
        best = max(aims, key=lambda card: self.mean(aims[card]))
        values = {card: self.estimate(self[card].margins) for card in aims}
        losses = {card: self.gain(aims[best], aims[card]) for card in aims}
        return Appraisal(values[best], values, losses, to_win, holders)

    def played(self, number: int, card: Card) -> Deal:
        """Return one of the imagined deals, played to its end after `card`."""
        view, world, like = self.view, self._worlds.part(number, number + 1), self.stands_for[card]
        # The lowest of equal cards was played out, so the two change places.
        rest = [like if one == card else one for one in play_out(view, world, like).cards(view)]
        deal = Deal(view.rules, view.dealer, view.turned, hands_in(view, world.position(0)))
        for one in (*(one for _, one in view.plays), card, *rest):
            deal = deal.play(one)
        return deal
