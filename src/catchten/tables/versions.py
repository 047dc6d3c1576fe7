"""Tell how two copies of one game are related, wherever each has been.

A version is a hash of the moves so far, which are all face up. A copy has passed through the
versions that lead to its present one, and through those that an undo or a correction took back.
"""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from catchten.rules import Deal
from catchten.tables import events as e
from catchten.tables.log import Entry, replay
from catchten.tables.table import Table

IDENTITY = 8  # so many signs of a table's id are the same in every copy of its game
MOST_TAKEN_BACK = 300  # the latest are kept


class Copy(NamedTuple):
    table: Table
    versions: list[str]  # in order, the present one last
    taken_back: list[str]

    def includes(self, other: "Copy") -> bool:
        """Return whether the other copy's latest version is one that this copy has, or once had."""
        return other.versions[-1] in (*self.versions, *self.taken_back)


def copy_of(table_id: str, log: Iterable[Entry]) -> Copy:
    table, taken_back = Table(table_id), list[str]()
    for entry in log:
        before, table = table, replay(table, [entry])
        # A pad's moves change with any of its events, and a game's with an undo.
        undone = table.rewound_seq == table.seq and len(table.game.deals) == len(before.game.deals)
        if undone or (before.game.deals and not table.policy.has_lobby):
            now = set(_versions(table))
            taken_back += [one for one in _versions(before) if one not in now]
        if table.imported and not before.imported:
            imported = e.EVENT.validate_json(entry.body)
            taken_back += imported.taken_back if isinstance(imported, e.Imported) else []
    latest = list(dict.fromkeys(reversed(taken_back)))[:MOST_TAKEN_BACK]
    return Copy(table, _versions(table), latest[::-1])


def version_of(table: Table) -> str:
    return _versions(table)[-1]


def _versions(table: Table) -> list[str]:
    def after(version: str, move: str) -> str:
        return hashlib.sha256(f"{version} {move}".encode()).hexdigest()[:12]

    return list(accumulate(_moves(table), after, initial=""))


def _moves(table: Table) -> Iterator[str]:
    for number, deal in enumerate(table.game.deals):
        if isinstance(deal, Deal):
            yield f"{deal.dealer} {deal.turned}"
            yield from (str(card) for _, card in deal.plays)
        else:
            names = [] if number else [seat.name for seat in table.seats]
            yield f"{names} {deal.dealer} {deal.cards} {deal.score.points}"
    if table.phase == "finished":
        yield "end"
