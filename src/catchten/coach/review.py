"""Look back over a finished deal from one seat, a card at a time."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from typing_extensions import TypedDict

from catchten.coach.advice import appraise
from catchten.coach.par import par
from catchten.coach.playouts import Playouts
from catchten.coach.verdict import Verdict, VerdictData, judge
from catchten.engine import solve
from catchten.rules import Card, CatchTenError, Deal, Game

_DEALS = 1000  # imagined for each choice


class MomentData(TypedDict):
    cards_played: int
    expected: float
    open_hand: float | None
    verdict: VerdictData | None


class FaultData(TypedDict):
    """A wrong card. Faults are ranked by `weight`, the larger of its two losses, in points."""

    weight: float
    cards_played: int
    trick: int  # from 1
    played: str
    grade: str
    points_lost: float
    game_lost: float | None


class SummaryData(TypedDict):
    """A seat's deal in sum. `par` and `points` are by side; `mattered` counts its real choices."""

    par: list[float]
    points: list[int]
    loss: float
    mattered: int
    faults: list[FaultData]


@dataclass(frozen=True)
class Moment:
    """The side's margin as the seat could expect it, and with all hands open, before a card.

    `open_loss` is what the card played cost with all hands open, which is partly luck.
    """

    cards_played: int
    expected: float
    open_hand: float | None
    verdict: Verdict | None = None
    open_loss: float = 0

    def as_data(self, language: str) -> MomentData:
        return {
            "cards_played": self.cards_played,
            "expected": round(self.expected, 2),
            "open_hand": self.open_hand,
            "verdict": self.verdict.as_data(language, self.open_loss) if self.verdict else None,
        }


def reviewable(game: Game) -> list[int]:
    """List the deals that were played card by card to their end."""
    return [n for n, deal in enumerate(game.deals) if isinstance(deal, Deal) and deal.turn is None]


def finished_deal(game: Game, number: int) -> Deal:
    if number not in reviewable(game):
        raise CatchTenError("not_reviewable", number=number + 1)
    deal = game.deals[number]
    assert isinstance(deal, Deal)
    return deal


def rewound(game: Game, number: int, cards: int) -> Game:
    """Return a game that starts with one deal, at the totals of the time, after `cards` cards."""
    deal = finished_deal(game, number)
    totals = map(sum, zip(game.start, *game.points[:number], strict=True))
    return Game(game.rules, start=totals).add(deal.rewound(cards))


def choices(game: Game, number: int, seat: int) -> list[int]:
    """List the numbers of cards played at which the seat had more than one legal card."""
    deal = finished_deal(game, number)
    turns = (cards for cards, (by, _) in enumerate(deal.plays) if by == seat)
    return [cards for cards in turns if len(deal.rewound(cards).legal_cards) > 1]


def verdict(game: Game, number: int, cards: int) -> Verdict:
    then = rewound(game, number, cards)
    if then.turn is None:
        raise CatchTenError("deal_over")
    return judged(then, finished_deal(game, number).plays[cards][1])


def judged(game: Game, card: Card) -> Verdict:
    """Grade a card of the seat to play. Reviews, puzzles and principles all go by this."""
    return judge(Playouts(game.view(game.turn or 0), deals=_DEALS), card)


def moment(game: Game, number: int, seat: int, cards: int, *, graded: bool = True) -> Moment:
    then = rewound(game, number, cards)
    view = then.view(seat)
    if then.turn is None:
        margin = view.score.margin(view.side)
        return Moment(cards, margin, margin)
    open_hand = None
    # With more sides the solver gives a guarantee, which says something only of the side to play.
    if then.turn == seat or view.rules.sides == 2:
        solved = solve(then)
        open_hand = max(solved.values()) * (1 if view.rules.side_of(then.turn) == view.side else -1)
    if len(view.legal_cards) < 2 or not graded:
        return Moment(cards, appraise(view, deals=200).expected.mean, open_hand)
    judged = verdict(game, number, cards)
    open_loss = max(solved.values()) - solved[judged.played]
    return Moment(cards, judged.cards[judged.best].value.mean, open_hand, judged, open_loss)


def moments(game: Game, number: int, seat: int) -> Iterator[Moment]:
    return (moment(game, number, seat, cards) for cards in range(game.rules.cards_dealt + 1))


def summary(game: Game, number: int, verdicts: Mapping[int, Verdict]) -> SummaryData:
    """Sum up a seat's luck and play from its verdicts, by cards played. Costliest faults lead."""
    faults = [(cards, one) for cards, one in verdicts.items() if one.choice.grade != "good"]
    return {
        "par": list(par(finished_deal(game, number))),
        "points": list(game.points[number]),
        "loss": round(sum(one.choice.points_lost for one in verdicts.values()), 2),
        "mattered": sum(one.mattered for one in verdicts.values()),
        "faults": [
            {
                "cards_played": cards,
                "trick": len(one.playouts.view.tricks) + 1,
                "played": str(one.played),
                "grade": one.choice.grade,
                "points_lost": round(one.choice.points_lost, 2),
                "game_lost": one.choice.game_lost and round(one.choice.game_lost, 3),
                "weight": round(one.choice.weight, 2),
            }
            for cards, one in sorted(faults, key=lambda fault: -fault[1].choice.weight)
        ],
    }
