"""An ordinary game, among people or against bots."""

from collections.abc import Collection

from catchten.tables import events as e
from catchten.tables import match, openings, seating
from catchten.tables.names import clean_name
from catchten.tables.outcome import Outcome, Step
from catchten.tables.table import Policy, Table


def for_friends(host: str, setup: e.Setup, name: str, kind: str = "game") -> list[e.Event]:
    seated = e.Seated(seat=0, name=clean_name(name), player=host)
    return [e.Opened(host=host, setup=setup, kind=kind), seated]


def against_bots(host: str, setup: e.Setup, name: str) -> list[Step]:
    seated = e.Seated(seat=0, name=name and clean_name(name), player=host)
    return openings.started(POLICY, [e.Opened(host=host, setup=setup), seated])


class Game(Policy):
    counts = graded = allows_joining = allows_challenge = allows_seat_hints = True

    def rematch(self, table: Table, player: str, present: Collection[str]) -> Outcome:
        """The same table's next game. Its deal waits a while for everyone who has not left."""
        policy, kind, code = (self, table.kind, table.code) if self.counts else (POLICY, "game", "")
        events: list[e.Event] = [
            e.Opened(host=table.owner, code=code, setup=table.setup, kind=kind)
        ]
        events += [e.Published(public=False)] * table.published
        events += seating.for_next_game(table, player, present)
        if self.counts:
            events.append(match.score_after(table))
        waits = any(isinstance(event, e.Invited) for event in events)
        return openings.rematch(table, events if waits else openings.started(policy, events))


POLICY = Game()
