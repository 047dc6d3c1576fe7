"""One choice graded: what each card would have cost, in points and in chances of the game."""

from dataclasses import dataclass
from typing import NamedTuple

from typing_extensions import TypedDict

from catchten.coach.appraisal import Estimate
from catchten.coach.comparison import compare
from catchten.coach.hints import Hint
from catchten.coach.playouts import Playouts
from catchten.engine.position import WIN
from catchten.rules import Card

_GRADES = {"blunder": 6.0, "mistake": 2.5, "slip": 1.0}  # the least loss for each, in points
_NOISE = 3.0  # standard errors: the best of several cards is also the luckiest of them
_LEVEL = 0.005  # chances of the game this near the best are as good, and points then decide


class CardData(TypedDict):
    """A card's grade and value. `loss` is `game_lost` near the target, or else `points_lost`."""

    grade: str
    value: float
    error: float
    loss: float
    parts: dict[str, float]
    points_lost: float
    game_lost: float | None
    chance: float | None
    reason: str | None
    figures: str
    chapter: str | None


class VerdictData(TypedDict):
    played: str
    grade: str
    best: str
    reason: str
    to_win: bool
    mattered: bool
    totals: list[int]
    open_loss: float
    cards: dict[str, CardData]


class Choice(NamedTuple):
    """A card against the best one. `weight` is the larger clear loss, on the scale of points."""

    value: Estimate
    parts: dict[str, float]
    points_lost: float
    chance: float | None
    game_lost: float | None
    weight: float

    @property
    def grade(self) -> str:
        return next((name for name, least in _GRADES.items() if self.weight >= least), "good")


def clear_loss(loss: Estimate) -> float:
    """Return a loss, or 0 if it is within the sampling noise, whatever its size."""
    return loss.mean if loss.mean > _NOISE * loss.error else 0


@dataclass(frozen=True)
class Verdict:
    """A card that was played and the cards that could have been, graded by what the seat knew."""

    playouts: Playouts
    played: Card
    best: Card
    cards: dict[Card, Choice]

    @property
    def choice(self) -> Choice:
        return self.cards[self.played]

    @property
    def mattered(self) -> bool:
        return any(choice.grade != "good" for choice in self.cards.values())

    def why(self, other: Card | None = None) -> Hint:
        """Explain the best card against the one played, or if that was as good, the worst."""
        costs = {c: (one.weight, one.points_lost, c != self.best) for c, one in self.cards.items()}
        worst = max(costs, key=costs.__getitem__)
        other = other or (worst if self.choice.grade == "good" else self.played)
        return compare(self.playouts, self.best, other)

    def as_data(self, language: str, open_loss: float) -> VerdictData:
        return {
            "played": str(self.played),
            "grade": self.choice.grade,
            "best": str(self.best),
            "reason": self.why().message(language),
            "to_win": self.playouts.to_win,
            "mattered": self.mattered,
            "totals": list(self.playouts.view.totals),
            "open_loss": round(open_loss, 2),
            "cards": {str(card): self._card_data(card, language) for card in self.cards},
        }

    def _card_data(self, card: Card, language: str) -> CardData:
        one = self.cards[card]
        said = None if one.grade == "good" else self.why(card).words(language)
        return {
            "grade": one.grade,
            "value": round(one.value.mean, 2),
            "error": round(one.value.error, 2),
            "loss": round(one.points_lost if one.game_lost is None else one.game_lost, 3),
            "parts": {column: round(part, 3) for column, part in one.parts.items()},
            "points_lost": round(one.points_lost, 2),
            "game_lost": one.game_lost and round(one.game_lost, 3),
            "chance": one.chance and round(one.chance, 3),
            "reason": said and said["reason"],
            "figures": said["figures"] if said else "",
            "chapter": said and said["chapter"],
        }


def judge(playouts: Playouts, played: Card) -> Verdict:
    legal, estimate = playouts.view.legal_cards, playouts.estimate
    values = {card: estimate(playouts[card].margins) for card in legal}
    chances = {card: estimate(playouts[card].chances).mean for card in legal if playouts.to_win}
    level = [card for card in chances if chances[card] >= max(chances.values()) - _LEVEL]
    best = max(level or legal, key=lambda card: (values[card].mean, card == played))
    cards = {}
    for card in legal:
        points = playouts.gain(playouts[best].margins, playouts[card].margins)
        weight, game_lost = clear_loss(points), None
        if playouts.to_win:
            game = playouts.gain(playouts[best].chances, playouts[card].chances)
            weight, game_lost = max(weight, WIN * clear_loss(game)), max(0.0, game.mean)
        lost, parts = max(0.0, points.mean), playouts.parts(card)
        cards[card] = Choice(values[card], parts, lost, chances.get(card), game_lost, weight)
    return Verdict(playouts, played, best, cards)
