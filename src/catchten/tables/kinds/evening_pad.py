"""The score pad of an evening's table with real cards. Its players keep it, and organisers too."""

from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds.evening import InRound
from catchten.tables.kinds.pad import Pad, entries_of
from catchten.tables.outcome import Outcome
from catchten.tables.table import Table


class EveningPad(InRound, Pad):
    imported_as = "pad"

    def is_host(self, table: Table, player: str | None) -> bool:
        """Return whether the player may keep the pad.

        Once the evening's end has stopped it, only organisers can correct it.
        """
        return player == table.host or (player in table.people and not table.stopped)

    def is_over(self, table: Table) -> bool:
        own = table.part(e.EveningRound)
        return own is not None and len(entries_of(table).tallies) >= own.count

    def decide(self, table: Table, player: str, command: c.Command) -> Outcome:
        if command.type not in ("enter", "undo", "restore"):
            raise TableError("not_now")
        return super().decide(table, player, command)


POLICY = EveningPad()
