"""An ordinary game, among people or against bots."""

from catchten.tables import events as e
from catchten.tables import openings, seating
from catchten.tables.policy import Opening, Outcome, Policy
from catchten.tables.table import Table


def for_friends(host: str, setup: e.Setup, name: str) -> list[e.Event]:
    seated = e.Seated(seat=0, name=seating.clean_name(name), player=host)
    return [openings.opened(host, setup), seated]


def against_bots(host: str, setup: e.Setup, name: str) -> list[e.Event]:
    seated = e.Seated(seat=0, name=name and seating.clean_name(name), player=host)
    return openings.started([openings.opened(host, setup), seated])


class Game(Policy):
    counts = True

    def rematch(self, table: Table, player: str) -> Outcome:
        """A new table with the same people in the same seats."""
        seated = [e.Seated(seat=n, **seat._asdict()) for n, seat in enumerate(table.seats)]
        events = openings.started([openings.opened(table.host, table.setup), *seated])
        new_id = openings.new_id()
        return [e.Rematched(table=new_id), Opening(new_id, events)]


POLICY = Game()
