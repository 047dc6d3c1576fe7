"""Lay a deal out, card by card, for a review or a puzzle."""

from collections.abc import Iterable, Sequence

from catchten.app.study import positions, replies
from catchten.bots import characters
from catchten.coach import Hint, hints
from catchten.locale import Language
from catchten.records.record import HUMAN, Record
from catchten.rules import Deal, Rules
from catchten.rules.cards import arrange
from catchten.rules.ruleset import MAX_TARGET
from catchten.tables import messages, views


def players_in(record: Record, faces: Sequence[str] | None = None) -> list[replies.Player]:
    """List a record's players, with the faces that they had at their table."""
    count = len(record.players)
    kinds = record.seats or [HUMAN] * count
    return [
        {"name": name, "bot": None if kind == HUMAN else kind, "face": face}
        for name, kind, face in zip(record.players, kinds, faces or [""] * count, strict=True)
    ]


def stand_ins(rules: Rules) -> list[replies.Player]:
    """List players for a deal that is nobody's. They borrow the bots' names and faces."""
    return [{"name": name, "bot": None, "face": name} for name in characters.NAMES[: rules.players]]


def study(
    players: Sequence[replies.Player],
    deal: Deal,
    totals: Sequence[int],
    at: Iterable[int],
    you: int | None = None,
    number: int = 0,
) -> replies.Study:
    """Lay a deal out for a page, with a frame for each number of cards played in `at`."""
    rules = deal.rules
    return {
        "players": list(players),
        "you": you,
        "setup": messages.Rules(**vars(rules)),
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
    players: Sequence[replies.Player],
    hint: Hint,
    totals: Sequence[int],
    you: int | None,
    say: Language,
) -> replies.Example:
    lines: list[replies.Continuation] = []
    for card, deal in hints.example(hint):
        first = [played for _, played in deal.plays].index(card) + 1
        shown = study(players, deal, totals, range(first, len(deal.plays) + 1), you)
        lines.append({"card": str(card), "study": shown, "points": list(deal.score.points)})
    return {"reason": hint.message(say.code), "lines": lines}
