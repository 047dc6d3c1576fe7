"""Lay a deal out, card by card, for a review or a puzzle."""

from collections.abc import Iterable, Sequence

from catchten.app.study import positions, replies
from catchten.coach import Hint, hints
from catchten.locale import Language
from catchten.rules import Deal
from catchten.rules.cards import arrange
from catchten.rules.ruleset import MAX_TARGET
from catchten.tables import messages, views


def study(
    names: Sequence[str],
    deal: Deal,
    totals: Sequence[int],
    at: Iterable[int],
    you: int | None = None,
    number: int = 0,
) -> replies.Study:
    """Lay a deal out for a page, with a frame for each number of cards played in `at`."""
    rules = deal.rules
    return {
        "names": tuple(names),
        "you": you,
        "setup": messages.Rules(**vars(rules)),
        "sides": [rules.side_of(seat) for seat in range(rules.players)],
        "totals": tuple(totals) if rules.target < MAX_TARGET else None,
        "position": positions.query_of(deal, totals),
        "tricks": [views.trick_view(deal, trick) for trick in deal.tricks],
        "frames": [_frame(deal.rewound(cards), number) for cards in at],
    }


def _frame(deal: Deal, number: int) -> replies.Frame:
    return {
        "deal": views.deal_view(deal, number + 1),
        "hands": [
            list(map(str, arrange(deal.hand(seat), deal.trumps)))
            for seat in range(deal.rules.players)
        ],
        "legal": [str(card) for card in deal.legal_cards],
    }


def example(
    names: Sequence[str], hint: Hint, totals: Sequence[int], you: int | None, say: Language
) -> replies.Example:
    lines: list[replies.Continuation] = []
    for card, deal in hints.example(hint):
        first = [played for _, played in deal.plays].index(card) + 1
        shown = study(names, deal, totals, range(first, len(deal.plays) + 1), you)
        lines.append({"card": str(card), "study": shown, "points": list(deal.score.points)})
    return {"reason": hint.message(say.code), "lines": lines}
