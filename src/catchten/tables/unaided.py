"""Find the choices of a game that a player made without help."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from catchten.tables import events as e
from catchten.tables.log import Entry, replay
from catchten.tables.table import Table

_GRADED_ANYWAY = {"weaker_bots", "aided"}  # marks. `Table.helped` says where the aid was


class Unaided(NamedTuple):
    """A player's `seats`, by deal, in the deals without an undo or a stand-in."""

    table: Table
    seats: dict[int, int]

    def chose(self, number: int, cards: int) -> bool:
        """Return whether the player's card at this place of a deal was their own choice."""
        seat, table = self.seats[number], self.table
        hinted = (number, seat, cards) in table.helped
        return not hinted and by_hand(table.played_out, number, seat, cards)


def unaided(table_id: str, log: Iterable[Entry], player: str) -> Unaided:
    table, seats = Table(table_id), dict[int, int]()
    for entry in log:
        dealt = len(table.game.deals)
        table = replay(replace(table, not_counted=frozenset()), [entry])
        own, number = table.seats_of(player), len(table.game.deals) - 1
        if number >= dealt and len(own) == 1:
            seats[number] = own[0]
        marked = {mark for seat, mark in table.not_counted if seat in own} - _GRADED_ANYWAY
        if marked and isinstance(e.EVENT.validate_json(entry.body), e.Imported):
            seats.clear()  # an export does not say in which deal
        if marked or (table.game.turn is not None and own != [seats.get(number)]):
            seats.pop(number, None)
    return Unaided(table, {n: s for n, s in seats.items() if (n, s, None) not in table.helped})


def by_hand(played_out: Iterable[Sequence[int]], number: int, seat: int, cards: int) -> bool:
    """Return whether the player chose the card at this place of a deal, and did not play it out."""
    return not any((n, s) == (number, seat) and at <= cards for n, s, at in played_out)
