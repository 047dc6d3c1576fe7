"""A game that counts for the club's ratings: no help, one seat each, and no way out of a loss."""

from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.kinds.game import Game, for_friends
from catchten.tables.outcome import Outcome
from catchten.tables.table import Table

TIMER = 30  # seconds, unless another is chosen: nobody may sit on a losing hand


def opening(host: str, setup: e.Setup, name: str) -> list[e.Event]:
    fair = setup.model_copy(update={"hints": False, "timer": setup.timer or TIMER, "pace": "live"})
    return for_friends(host, fair, name, "rated")


class Rated(Game):
    rated = True
    allows_undo = allows_joining = allows_challenge = allows_drop = allows_seat_hints = False
    allows_slow_pace = False
    imported_as = "game"

    def allows_hints(self, table: Table) -> bool:
        return False

    def decide(self, table: Table, player: str, command: c.Command) -> Outcome | None:
        if isinstance(command, c.Sit) and command.program:
            raise TableError("no_programs")
        second_seat = isinstance(command, c.Sit) and command.also
        removal = command.type == "remove" and table.phase != "lobby"
        if second_seat or removal or command.type == "configure":
            raise TableError("not_when_rated")
        return None


POLICY = Rated()
