"""A table in brief, stored beside its log so that a list of games needs no replay."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from pydantic import BaseModel

from catchten.rules import Card, Deal, Game, Rank
from catchten.tables.events import Setup
from catchten.tables.table import Seat, Table


class Summary(BaseModel):
    kind: str
    setup: Setup
    host: str
    seats: tuple[Seat, ...]
    among_people: bool
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    aided: frozenset[int]
    tens: list[dict[str, int]]  # by seat

    @classmethod
    def of(cls, table: Table) -> "Summary":
        game = table.game
        return cls(
            kind=table.kind,
            setup=table.setup,
            host=table.host,
            seats=table.seats,
            among_people=table.among_people,
            totals=game.totals,
            winners=game.winners,
            aided=table.aided,
            tens=_tens(game),
        )

    @property
    def members(self) -> set[str]:
        """The players in whose lists the table stands."""
        return {self.host, *(seat.player for seat in self.seats if seat.player)}

    def seats_of(self, players: Collection[str]) -> list[int]:
        return [n for n, seat in enumerate(self.seats) if seat.player in players]

    def was_aided(self, players: Collection[str]) -> bool:
        return not self.aided.isdisjoint(self.seats_of(players))

    def result(self, players: Collection[str]) -> str:
        if not self.winners:
            return "unfinished"
        sides = {self.setup.rules().side_of(seat) for seat in self.seats_of(players)}
        return "finished" if len(sides) != 1 else "won" if sides & set(self.winners) else "lost"


class Listing(NamedTuple):
    id: str
    phase: str
    updated: float
    summary: Summary


def _tens(game: Game) -> list[dict[str, int]]:
    """In finished deals: the Tens that each seat caught, and of its own those saved and lost."""
    tens: list[dict[str, int]] = [Counter() for _ in range(game.rules.players)]
    for deal in game.deals[: len(game.scores)]:
        for trick in deal.tricks if isinstance(deal, Deal) else ():
            if isinstance(deal, Deal) and (fate := deal.fate_of_ten(trick)):
                holder = trick.seats[trick.cards.index(Card(Rank.TEN, deal.trumps))]
                tens[holder]["saved" if fate == "saved" else "lost"] += 1
                tens[trick.taker]["caught"] += fate == "caught"
    return tens
