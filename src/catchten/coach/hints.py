"""A card, why it is better than another, and the words for that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from catchten.locale import Language
from catchten.rules import Card, Deal


class Figures(NamedTuple):
    """One measure after the better card, and after the other."""

    better: float
    other: float


@dataclass(frozen=True)
class Difference:
    """What follows from a card rather than from `other`, on the same imagined deals.

    `column` is that of the score sheet where it gains most, and None if it gains in none. `measure`
    says what the `figures` are: how often the side `loses` or `scores` the column's honour, its
    `own` points for cards, or the others' (`theirs`). `chances` of the game are given where
    they weigh more. `example` gives one typical deal, played on from each card.
    """

    other: Card
    column: str | None = None
    measure: str = ""
    figures: Figures | None = None
    chances: Figures | None = None
    example: Callable[[], tuple[Deal, Deal]] | None = None


@dataclass(frozen=True)
class Hint:
    """A card, and the code of its `reason`. `taking` is the card that leads the trick so far."""

    card: Card
    reason: str
    taking: Card | None
    difference: Difference | None = field(default=None, compare=False, repr=False)

    def message(self, language: str = "en") -> str:
        """Say the reason in a language: what comes of the card, and then the cause."""
        say, told = Language(language), self.difference
        fields: dict[str, object] = {"card": self.card, "suit": self.card.suit}
        fields["taking"] = self.taking
        if told is None:
            return say(f"reason.{self.reason}", **fields)
        fields |= {"other": told.other, "column": told.column}
        sentences = []
        if told.figures:
            share = told.column != "cards"
            a, b = (_percent(n) if share else say.number(n) for n in told.figures)
            sentences.append(say(f"consequence.{told.measure}", a=a, b=b, **fields))
        if self.reason != "best":
            sentences.append(say(f"reason.{self.reason}", **fields))
        if told.chances:
            a, b = map(_percent, told.chances)
            sentences.append(
                say(
                    "consequence.game" if told.figures else "consequence.count_out",
                    a=a,
                    b=b,
                    **fields,
                )
            )
        return " ".join(sentences) or say("consequence.close", **fields)


def example(hint: Hint) -> list[tuple[Card, Deal]]:
    """Return the two cards, each with an imagined deal played out; nothing if they are alike."""
    told = hint.difference
    return (
        list(zip((hint.card, told.other), told.example(), strict=True))
        if told and told.example
        else []
    )


def _percent(share: float) -> str:
    return str(round(100 * share))
