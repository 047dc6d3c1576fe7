"""Cards tried on the same imagined deals, and what each made in every column of the score sheet."""

from typing import NamedTuple

from catchten.bots.aims import near_target
from catchten.bots.bot import seed_for
from catchten.coach.appraisal import Appraisal, Estimate, equals
from catchten.engine import outcome
from catchten.engine.hidden import hands_in
from catchten.engine.net import lookahead
from catchten.engine.outcome import Floats
from catchten.engine.position import CARDS
from catchten.rules import Card, Deal, View
from catchten.rules.scoring import STEPS


class Results(NamedTuple):
    """What came of one card, by imagined deal. `own` and `parts` are also by column.

    `own` are the side's points, and `parts` those less the mean of the other sides'.
    """

    own: Floats
    parts: Floats
    margins: Floats
    prospects: Floats

    @property
    def chances(self) -> Floats:
        """Of winning the game, 0 to 1."""
        return (self.prospects - outcome.POINT * self.own.sum(axis=1)) / outcome.WIN  # type: ignore[no-any-return]


class Playouts:
    """Up to `deals` deals that fit what the seat knows. Cards are played out on demand."""

    def __init__(self, view: View, *, seed: int = 0, deals: int = 600) -> None:
        self.view, self.to_win, self.stands_for = view, near_target(view), equals(view)
        self._imagined = lookahead.imagine(view, 2 * deals, seed_for(view, seed))
        self._positions, self.shares = self._imagined.thinned(deals)
        self._results: dict[Card, Results] = {}

    def __getitem__(self, card: Card) -> Results:
        view, like = self.view, self.stands_for[card]
        if like not in self._results:
            played = lookahead.outcomes(view, self._positions, like)
            points = outcome.columns(played.scores[:, : view.rules.sides]).astype(float)
            own = points[:, view.side]
            parts = own - (points.sum(axis=1) - own) / (view.rules.sides - 1)
            self._results[like] = Results(own, parts, played.margins, played.prospects)
        return self._results[like]

    def estimate(self, values: Floats) -> Estimate:
        return Estimate(*lookahead.estimate(values, self.shares))

    def parts(self, card: Card) -> dict[str, float]:
        """The expected margin from each column."""
        return dict(zip(STEPS, map(float, self.shares @ self[card].parts), strict=True))

    def appraisal(self) -> Appraisal:
        view, to_win, holders = self.view, self.to_win, self._imagined.holders(self.view)
        if not view.legal_cards:
            margins = lookahead.outcomes(view, self._positions, None).margins
            return Appraisal(self.estimate(margins), {}, {}, to_win, holders)
        aims = {
            card: self[card].prospects / outcome.WIN if to_win else self[card].margins
            for card in self.stands_for
        }
        best = max(aims, key=lambda card: float(self.shares @ aims[card]))
        values = {card: self.estimate(self[card].margins) for card in aims}
        losses = {card: self.estimate(aims[best] - aims[card]) for card in aims}
        return Appraisal(values[best], values, losses, to_win, holders)

    def played(self, number: int, card: Card) -> Deal:
        """One of the imagined deals, played to its end after `card`."""
        view, position = self.view, self._positions[number : number + 1]
        line = lookahead.outcomes(view, position, self.stands_for[card]).line
        rest = [CARDS[view.trumps][n] for n in line[: view.rules.cards_dealt - len(view.plays) - 1]]
        # The lowest of equal cards was played out, so the two change places.
        rest = [self.stands_for[card] if one == card else one for one in reversed(rest)]
        deal = Deal(view.rules, view.dealer, view.turned, hands_in(view, position[0]))
        for one in (*(one for _, one in view.plays), card, *rest):
            deal = deal.play(one)
        return deal
