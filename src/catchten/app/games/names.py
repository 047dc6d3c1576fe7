"""Players' names as lists and reviews show them."""

from catchten.locale import Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.tables.names import is_numbered_bot


def names_in(record: Record, say: Language) -> list[str]:
    """List the names by seat, with bots marked."""
    seats = record.seats or [HUMAN] * len(record.players)
    return [
        name if seat == HUMAN else marked(name, say)
        for name, seat in zip(record.players, seats, strict=True)
    ]


def marked(bot: str, say: Language) -> str:
    """Return a bot's name as it is shown, so that it is never taken for a person's."""
    return bot if is_numbered_bot(bot) else say("table.bot", name=bot)
