"""Encode what a table's pages are sent, without building again what has not changed."""

from collections.abc import Collection, Iterable

from pydantic_core import to_json

from catchten.tables import messages, views
from catchten.tables.table import Table


class Updates:
    """An encoder of one table's `messages.Update`s, which reuses the parts that have not changed.

    Most updates follow one card in the middle of a hand. The steady part of the view is then as it
    was, and so is the own part of all but the player of that card and the player of the next.
    """

    def __init__(self) -> None:
        self._table = Table("")
        self._present: set[str] = set()
        self._steady = ""
        self._own: dict[str, str] = {}

    def encode(
        self,
        table: Table,
        present: Collection[str],
        changing: messages.Changing,
        players: Iterable[str],
        *,
        warming: bool,
    ) -> list[str]:
        """Return the update for each of the players."""
        before, self._table = self._table, table
        if _is_one_card_on(before, table) and self._present == set(present):
            for seat in (before.game.turn, table.game.turn):
                self._own.pop(table.seats[seat or 0].player or "", None)
        else:
            self._present, self._own = set(present), {}
            self._steady = to_json(views.steady(table, present)).decode()
        shared = f"{to_json(changing).decode()[:-1]},{self._steady[1:]}"
        end = f',"warming":{"true" if warming else "false"}}}'
        return [f'{{"type":"table","table":{shared},"you":{self._you(one)}{end}' for one in players]

    def _you(self, player: str) -> str:
        if player not in self._own:
            self._own[player] = to_json(views.own(self._table, player)).decode()
        return self._own[player]


def _is_one_card_on(before: Table, table: Table) -> bool:
    """Return whether a card is all that has happened, and it ended neither a hand nor a vote."""
    was, deal = before.game.last_deal, table.game.last_deal
    if not (was and deal) or table.seq != before.seq + 1 or before.undo or deal.turn is None:
        return False
    return len(deal.plays) == len(was.plays) + 1 and deal.hand_number == was.hand_number
