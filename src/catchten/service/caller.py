"""Who is asking."""

from dataclasses import dataclass

from catchten.locale import Language
from catchten.tables.table import Table


@dataclass(frozen=True)
class Caller:
    """`players` are the ids that they have had. New tables are opened under the first."""

    players: tuple[str, ...]
    say: Language

    def at(self, table: Table) -> str:
        """The player that the caller is at a table."""
        known = (*table.people, table.host, *table.barred)
        return next((player for player in self.players if player in known), self.players[0])
