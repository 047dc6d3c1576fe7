"""A deal laid out for a review or a puzzle."""

from collections.abc import Iterable, Sequence

from catchten.coach import Hint, hints
from catchten.locale import Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import Deal
from catchten.rules.cards import arrange
from catchten.rules.ruleset import MAX_TARGET
from catchten.service import positions, replies
from catchten.tables import messages, views
from catchten.tables.names import is_numbered_bot


def study(
    names: Sequence[str],
    deal: Deal,
    totals: Sequence[int],
    at: Iterable[int],
    you: int | None = None,
    number: int = 0,
) -> replies.Study:
    """With a frame for each number of cards played in `at`."""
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


def names_in(record: Record, say: Language) -> list[str]:
    """The names by seat, with bots marked."""
    seats = record.seats or [HUMAN] * len(record.players)
    return [
        name if seat == HUMAN else marked(name, say)
        for name, seat in zip(record.players, seats, strict=True)
    ]


def marked(bot: str, say: Language) -> str:
    """A bot's name as it is shown, so that it is never taken for a person's."""
    return bot if is_numbered_bot(bot) else say("table.bot", name=bot)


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
    lines: list[replies.Line] = []
    for card, deal in hints.example(hint):
        first = [played for _, played in deal.plays].index(card) + 1
        shown = study(names, deal, totals, range(first, len(deal.plays) + 1), you)
        lines.append({"card": str(card), "study": shown, "points": list(deal.score.points)})
    return {"reason": hint.message(say.code), "lines": lines}
