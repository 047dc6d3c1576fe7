"""A table in brief, stored beside its log so that a list of games needs no replay."""

from pydantic import BaseModel

from catchten.tables.events import Setup
from catchten.tables.table import Seat, Table


class Summary(BaseModel):
    setup: Setup
    host: str
    seats: tuple[Seat, ...]
    deals: int
    totals: tuple[int, ...]
    winners: tuple[int, ...]

    @classmethod
    def of(cls, table: Table) -> "Summary":
        game = table.game
        return cls(
            setup=table.setup,
            host=table.host,
            seats=table.seats,
            deals=len(game.scores),
            totals=game.totals,
            winners=game.winners,
        )

    @property
    def members(self) -> set[str]:
        """The players in whose lists the table stands."""
        return {self.host, *(seat.player for seat in self.seats if seat.player)}
