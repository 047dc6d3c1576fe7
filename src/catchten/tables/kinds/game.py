"""An ordinary game, among people or against bots."""

from catchten.tables import events as e
from catchten.tables import match, openings
from catchten.tables.names import clean_name
from catchten.tables.policy import Outcome, Policy
from catchten.tables.table import Table


def for_friends(host: str, setup: e.Setup, name: str, kind: str = "game") -> list[e.Event]:
    seated = e.Seated(seat=0, name=clean_name(name), player=host)
    return [openings.opened(host, setup, kind=kind), seated]


def against_bots(host: str, setup: e.Setup, name: str) -> list[e.Event]:
    seated = e.Seated(seat=0, name=name and clean_name(name), player=host)
    return openings.started([openings.opened(host, setup), seated])


class Game(Policy):
    counts = graded = allows_joining = allows_challenge = True

    def rematch(self, table: Table, player: str) -> Outcome:
        """A new table with the same seats. The others' are held for them, unless they have left."""
        others = [one for one in table.people if one != player and one not in table.away]
        kind = table.kind if self.counts else "game"
        events: list[e.Event] = [openings.opened(player, table.setup, kind=kind)]
        for n, seat in enumerate(table.seats):
            if seat.bot or seat.player in (player, *others):
                events.append(e.Seated(seat=n, **seat._asdict()))
        if self.counts:
            events.append(match.carried_from(table))
        events += [e.Published(public=False)] * table.published
        events += [e.Invited(player=other) for other in others]
        return openings.rematch(events if others else openings.started(events))


POLICY = Game()
