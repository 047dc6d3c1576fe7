"""Analyse any moment of a deal, even if some of its cards are unknown."""

from typing import NamedTuple

from typing_extensions import TypedDict

from catchten.coach.playouts import Playouts
from catchten.coach.verdict import judge
from catchten.engine import solve
from catchten.rules import Card, Game


class CardValue(TypedDict):
    """A card's margin: its `value` by what the seat knows, and with all hands open."""

    card: str
    grade: str
    value: float
    error: float
    chance: float | None
    open_hand: float | None
    reason: str | None  # for a card that is not good, with its figures


class Findings(NamedTuple):
    seat: int | None
    expected: float | None
    cards: list[CardValue]
    holders: dict[Card, tuple[float, ...]]


def analyse(game: Game, language: str) -> Findings:
    """Value the cards as the seat to play sees them, or else the first seat whose hand is known."""
    deal = game.last_deal
    if deal is None or deal.turn is None:
        return Findings(None, None, [], {})
    known = [n for n, hands in enumerate(deal.hands) if None not in hands[deal.hand_number]]
    if not known:
        return Findings(None, None, [], {})
    seat = deal.turn if deal.turn in known else known[0]
    playouts = Playouts(game.view(seat), deals=1000)
    appraisal = playouts.appraisal()
    cards: list[CardValue] = []
    if seat == deal.turn:
        verdict, solved = judge(playouts, appraisal.best), solve(game) if deal.is_open else {}
        for card, one in sorted(
            verdict.cards.items(), key=lambda c: (c[1].weight, -c[1].value.mean)
        ):
            cards.append(
                {
                    "card": str(card),
                    "grade": one.grade,
                    "value": round(one.value.mean, 2),
                    "error": round(one.value.error, 2),
                    "chance": one.chance and round(one.chance, 3),
                    "open_hand": solved.get(card),
                    "reason": None if one.grade == "good" else verdict.why(card).message(language),
                }
            )
    return Findings(seat, round(appraisal.expected.mean, 2), cards, dict(appraisal.holders))
