"""A table of an evening's round: the same deals as at the others, in seats that were drawn."""

import random
from typing import NamedTuple

from catchten.rules import Deal, View
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables import messages
from catchten.tables.errors import TableError
from catchten.tables.kinds.challenge import view_and_seed
from catchten.tables.outcome import Outcome
from catchten.tables.table import Policy, Table


class Began(NamedTuple):
    at: float


class InRound(Policy):
    """The policy that an evening's tables share, whether or not their cards are real."""

    by_margin = True
    allows_drop = False

    def apply(self, table: Table, event: e.Event, at: float) -> None:
        super().apply(table, event, at)
        if isinstance(event, e.EveningRound):
            table.keep(event)
            table.keep(Began(at))
            people = (n for n, seat in enumerate(table.seats) if seat.player)
            table.absent = frozenset(people if event.deals else ())

    def extend_view(self, table: Table, view: messages.Changing, now: float, date: float) -> None:
        super().extend_view(table, view, now, date)
        if (own := table.part(e.EveningRound)) and (began := table.part(Began)):
            view["round"] = {
                "evening": own.evening,
                "number": own.round,
                "table": own.table,
                "deals": own.count,
                "seconds": round(max(0, own.seconds - (now - began.at)), 1),
            }


class EveningTable(InRound):
    graded = rated = True
    allows_undo = False
    imported_as = "challenge"

    def allows_hints(self, table: Table) -> bool:
        return False

    def next_deal(self, table: Table, chance: random.Random) -> Deal:
        own = table.part(e.EveningRound)
        assert own
        return own.deals[len(table.game.deals)].deal(table.game.rules)

    def bot_view(self, table: Table, seat: int) -> tuple[View, int | None]:
        assert table.game.last_deal
        return view_and_seed(table.game.last_deal, seat)

    def is_over(self, table: Table) -> bool:
        own = table.part(e.EveningRound)
        return own is not None and len(table.game.deals) >= own.count

    def decide(self, table: Table, player: str, command: c.Command) -> Outcome | None:
        if command.type not in ("play", "play_out", "ready", "say", "leave", "back"):
            raise TableError("not_now")
        return None


POLICY = EveningTable()
