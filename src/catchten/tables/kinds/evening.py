"""A table of an evening's round: the same deals as at the others, in seats that were drawn."""

import random

from catchten.rules import Deal, View
from catchten.tables import commands as c
from catchten.tables.errors import TableError
from catchten.tables.kinds.challenge import view_and_seed
from catchten.tables.policy import Outcome, Policy
from catchten.tables.table import Table


class EveningTable(Policy):
    graded = rated = by_margin = True
    allows_undo = allows_drop = False
    imported_as = "challenge"

    def allows_hints(self, table: Table) -> bool:
        return False

    def next_deal(self, table: Table, chance: random.Random) -> Deal:
        assert table.drawn
        return table.drawn.deals[len(table.game.deals)].deal(table.game.rules)

    def bot_view(self, table: Table, seat: int) -> tuple[View, int | None]:
        assert table.game.last_deal
        return view_and_seed(table.game.last_deal, seat)

    def is_over(self, table: Table) -> bool:
        return table.drawn is not None and len(table.game.deals) >= table.drawn.count

    def decide(self, table: Table, player: str, command: c.Command) -> Outcome | None:
        if command.type not in ("play", "play_out", "ready", "say", "leave", "back"):
            raise TableError("not_now")
        return None


POLICY = EveningTable()
