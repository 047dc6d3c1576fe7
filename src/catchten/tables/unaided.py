"""Find the choices of a game that a player made without help."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from catchten.tables import events as e
from catchten.tables.log import Entry, replay
from catchten.tables.table import Table


class Unaided(NamedTuple):
    """A player's `seats`, by deal, in the deals without an undo or a stand-in.

    `hinted` has the deal and the number of cards played at each hint that they took.
    """

    table: Table
    seats: dict[int, int]
    hinted: set[tuple[int, int]]

    def chose(self, number: int, cards: int) -> bool:
        """Whether the player's card at this place of a deal was their own choice."""
        own = by_hand(self.table.played_out, number, self.seats[number], cards)
        return own and (number, cards) not in self.hinted


def unaided(table_id: str, log: Iterable[Entry], player: str) -> Unaided:
    table, seats, hinted = Table(table_id), dict[int, int](), set[tuple[int, int]]()
    for entry in log:
        dealt = len(table.game.deals)
        table = replay(replace(table, not_counted=frozenset()), [entry])
        own, number = table.seats_of(player), len(table.game.deals) - 1
        if number >= dealt and len(own) == 1:
            seats[number] = own[0]
        if any(seat in own and mark != "weaker_bots" for seat, mark in table.not_counted):
            match e.EVENT.validate_json(entry.body):
                case e.Hinted() if table.game.last_deal:
                    hinted.add((number, len(table.game.last_deal.plays)))
                case e.Imported():
                    seats.clear()  # an export does not say in which deal
                case _:
                    seats.pop(number, None)
        if table.game.turn is not None and own != [seats.get(number)]:
            seats.pop(number, None)
    return Unaided(table, seats, hinted)


def by_hand(played_out: Iterable[Sequence[int]], number: int, seat: int, cards: int) -> bool:
    """Whether the player chose the card at this place of a deal, and did not play it out."""
    return not any((n, s) == (number, seat) and at <= cards for n, s, at in played_out)
