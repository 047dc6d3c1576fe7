"""Which deals of a game a player played alone."""

from collections.abc import Iterable
from dataclasses import replace

from catchten.rules import Game
from catchten.tables import events as e
from catchten.tables.log import Entry, replay
from catchten.tables.table import Table


def unaided_deals(table_id: str, log: Iterable[Entry], player: str) -> tuple[Game, dict[int, int]]:
    """The game, and the player's seat in each deal without a hint, an undo or a stand-in."""
    table, seats = Table(table_id), dict[int, int]()
    for entry in log:
        dealt = len(table.game.deals)
        table = replay(replace(table, marks=frozenset()), [entry])
        own, number = table.seats_of(player), len(table.game.deals) - 1
        if number >= dealt and len(own) == 1:
            seats[number] = own[0]
        marked = any(seat in own and mark != "weaker_bots" for seat, mark in table.marks)
        if marked and isinstance(e.EVENT.validate_json(entry.body), e.Imported):
            seats.clear()  # an export does not say in which deal
        if marked or (table.game.turn is not None and own != [seats.get(number)]):
            seats.pop(number, None)
    return table.game, seats
