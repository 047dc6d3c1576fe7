"""Find the deals of a game that a player played without help."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from catchten.tables import events as e
from catchten.tables.log import Entry, replay
from catchten.tables.table import Table


def unaided_deals(table_id: str, log: Iterable[Entry], player: str) -> tuple[Table, dict[int, int]]:
    """The table, and the player's seat in each deal without a hint, an undo or a stand-in."""
    table, seats = Table(table_id), dict[int, int]()
    for entry in log:
        dealt = len(table.game.deals)
        table = replay(replace(table, not_counted=frozenset()), [entry])
        own, number = table.seats_of(player), len(table.game.deals) - 1
        if number >= dealt and len(own) == 1:
            seats[number] = own[0]
        marked = any(seat in own and mark != "weaker_bots" for seat, mark in table.not_counted)
        if marked and isinstance(e.EVENT.validate_json(entry.body), e.Imported):
            seats.clear()  # an export does not say in which deal
        if marked or (table.game.turn is not None and own != [seats.get(number)]):
            seats.pop(number, None)
    return table, seats


def by_hand(played_out: Iterable[Sequence[int]], number: int, seat: int, cards: int) -> bool:
    """Whether the player chose the card at this place of a deal, and did not play it out."""
    return not any((n, s) == (number, seat) and at <= cards for n, s, at in played_out)
