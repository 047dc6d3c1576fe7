"""Look back over a finished deal from one seat, a card at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from typing_extensions import TypedDict

from catchten.coach.appraisal import Estimate, appraise
from catchten.coach.hints import Hint, explain
from catchten.engine import solve
from catchten.rules import Card, CatchTenError, Deal, Game

# The least loss for each grade, in points. A chance of the game counts as 60 points.
_GRADES = {"blunder": 6.0, "mistake": 2.5, "slip": 1.0}
_GAME = 60
_NOISE = 3.0  # standard errors: the best of several cards is also the luckiest of them


def grade(loss: Estimate, *, to_win: bool) -> str:
    """A loss within the sampling noise is `good`, whatever its size."""
    points = loss.mean * (_GAME if to_win else 1)
    if loss.mean <= _NOISE * loss.error:
        return "good"
    return next((name for name, least in _GRADES.items() if points >= least), "good")


class CardData(TypedDict):
    grade: str
    value: float
    error: float
    loss: float


class VerdictData(TypedDict):
    played: str
    grade: str
    best: str
    reason: str
    to_win: bool
    open_loss: float
    cards: dict[str, CardData]


class MomentData(TypedDict):
    cards_played: int
    expected: float
    open_hand: float | None
    verdict: VerdictData | None


@dataclass(frozen=True)
class Verdict:
    """A choice. All but `open_loss`, which is partly luck, rests on what the seat knew."""

    played: Card
    best: Hint
    grades: dict[Card, str]
    losses: dict[Card, Estimate]
    values: dict[Card, Estimate]
    to_win: bool
    open_loss: float

    @property
    def grade(self) -> str:
        return self.grades[self.played]

    def as_data(self, language: str) -> VerdictData:
        return {
            "played": str(self.played),
            "grade": self.grade,
            "best": str(self.best.card),
            "reason": self.best.message(language),
            "to_win": self.to_win,
            "open_loss": round(self.open_loss, 2),
            "cards": {
                str(card): {
                    "grade": self.grades[card],
                    "value": round(self.values[card].mean, 2),
                    "error": round(self.values[card].error, 2),
                    "loss": round(loss.mean, 3),
                }
                for card, loss in self.losses.items()
            },
        }


@dataclass(frozen=True)
class Moment:
    """The side's margin as the seat could expect it, and with all hands open, before a card."""

    cards_played: int
    expected: float
    open_hand: float | None
    verdict: Verdict | None

    def as_data(self, language: str) -> MomentData:
        return {
            "cards_played": self.cards_played,
            "expected": round(self.expected, 2),
            "open_hand": self.open_hand,
            "verdict": self.verdict.as_data(language) if self.verdict else None,
        }


def reviewable(game: Game) -> list[int]:
    """The deals that were played card by card to their end."""
    return [n for n, deal in enumerate(game.deals) if isinstance(deal, Deal) and deal.turn is None]


def finished_deal(game: Game, number: int) -> Deal:
    if number not in reviewable(game):
        raise CatchTenError("not_reviewable", number=number + 1)
    deal = game.deals[number]
    assert isinstance(deal, Deal)
    return deal


def rewound(game: Game, number: int, cards: int) -> Game:
    """A game that starts with the given deal, at the totals of the time, after `cards` cards."""
    deal = finished_deal(game, number)
    totals = map(sum, zip(game.start, *game.points[:number], strict=True))
    return Game(game.rules, start=totals).add(deal.rewound(cards))


def moment(game: Game, number: int, seat: int, cards: int) -> Moment:
    then = rewound(game, number, cards)
    view = then.view(seat)
    if then.turn is None:
        margin = view.score.margin(view.side)
        return Moment(cards, margin, margin, None)
    choosing = len(view.legal_cards) > 1
    appraisal = appraise(view, deals=1000 if choosing else 200)
    open_hand, verdict = None, None
    # With more sides the solver gives a guarantee, which says something only of the side to play.
    if then.turn == seat or view.rules.sides == 2:
        solved = solve(then)
        open_hand = max(solved.values()) * (1 if view.rules.side_of(then.turn) == view.side else -1)
    if choosing:
        played, losses = finished_deal(game, number).plays[cards][1], dict(appraisal.losses)
        best = played if losses[played].mean == 0 else appraisal.best
        verdict = Verdict(
            played=played,
            best=explain(view, best),
            grades={card: grade(loss, to_win=appraisal.to_win) for card, loss in losses.items()},
            losses=losses,
            values=dict(appraisal.values),
            to_win=appraisal.to_win,
            open_loss=max(solved.values()) - solved[played],
        )
    return Moment(cards, appraisal.expected.mean, open_hand, verdict)


def moments(game: Game, number: int, seat: int) -> Iterator[Moment]:
    return (moment(game, number, seat, cards) for cards in range(game.rules.cards_dealt + 1))
