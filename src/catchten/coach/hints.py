"""A card, why it is better than another, and the words for that."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from typing_extensions import TypedDict

from catchten.coach.chapters import OF_REASON
from catchten.coach.clues import Clue
from catchten.locale import Language
from catchten.rules import Card, Deal


class Words(TypedDict):
    """A `reason`, the `figures` behind it, and the `chapter` of the path that teaches it."""

    reason: str
    figures: str
    chapter: str | None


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
    they weigh more. `example` gives one typical deal, played on from each card. `clue` is what
    another seat has shown, if the choice turns on it.
    """

    other: Card
    column: str | None = None
    measure: str = ""
    figures: Figures | None = None
    chances: Figures | None = None
    example: Callable[[], tuple[Deal, Deal]] | None = None
    clue: Clue | None = None


@dataclass(frozen=True)
class Hint:
    """A card, and the code of its `reason`. `taking` is the card that leads the trick so far."""

    card: Card
    reason: str
    taking: Card | None
    difference: Difference | None = field(default=None, compare=False, repr=False)

    def message(self, language: str = "en") -> str:
        """Say the reason in a language: any clue, the cause, and then what comes of the card."""
        said = self.words(language)
        return f"{said['reason']} {said['figures']}".strip()

    def words(self, language: str) -> Words:
        """Say the reason and its figures apart. Where there is no cause, the figures stand in."""
        say, told = Language(language), self.difference
        fields: dict[str, object] = {
            "card": self.card,
            "suit": self.card.suit,
            "taking": self.taking,
        }
        if told is None:
            return {
                "reason": say(f"reason.{self.reason}", **fields),
                "figures": "",
                "chapter": None,
            }
        fields |= {"other": told.other, "other_suit": told.other.suit, "column": told.column}
        causes = [] if self.reason == "best" else [say(f"reason.{self.reason}", **fields)]
        figures, chapter = [], OF_REASON.get(self.reason)
        if clue := told.clue:
            about = {"card": clue.against, "suit": clue.against.suit, "number": clue.number}
            causes.insert(0, say(f"clue.{clue.kind}", who=clue.who, **about))
            chapter = "read"
        if told.figures:
            share = told.column != "cards"
            a, b = (_percent(n) if share else say.number(n) for n in told.figures)
            figures.append(say(f"consequence.{told.measure}", a=a, b=b, **fields))
        if told.chances:
            a, b = map(_percent, told.chances)
            figures.append(say("consequence.game", a=a, b=b, **fields))
            if not told.figures:
                causes, chapter = [say("consequence.count_out", **fields)], "count_out"
        if not causes:
            causes, figures = figures or [say("consequence.close", **fields)], []
        return {"reason": " ".join(causes), "figures": " ".join(figures), "chapter": chapter}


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
