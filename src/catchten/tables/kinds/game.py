"""An ordinary game, among people or against bots."""

from collections.abc import Collection
from dataclasses import replace

from catchten.tables import events as e
from catchten.tables import match, openings, seating
from catchten.tables.errors import TableError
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
    allows_slow_pace = True

    def rematch(self, table: Table, player: str, present: Collection[str]) -> Outcome:
        """Open the table's next game. Its deal waits a while for everyone who has not left."""
        events = _next_game(table, player, present)
        waits = any(isinstance(event, e.Invited) for event in events)
        policy = self if self.counts else POLICY
        return openings.rematch(table, events if waits else openings.started(policy, events))


def _next_game(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    counts = table.policy.counts
    kind, code = (table.kind, table.code) if counts else ("game", "")
    events: list[e.Event] = [e.Opened(host=table.owner, code=code, setup=table.setup, kind=kind)]
    events += [e.Published(public=False)] * table.published
    events += seating.for_next_game(table, player, present)
    return [*events, match.score_after(table)] if counts else events


def meet_again(table: Table, player: str) -> Outcome:
    """Open the next game on another day: everybody has their seat, and `player` is to deal."""
    if table.rematch or table.phase != "finished":
        return []
    if player in table.barred:
        raise TableError("barred")
    programs = frozenset(seat.player for seat in table.seats if seat.player and seat.program)
    everyone = replace(table, away=frozenset(), left=programs)  # a program has to ask again
    events = _next_game(everyone, player, [one.player for one in table.held])
    events = [one for one in events if not isinstance(one, e.Invited | e.HostPassed)]
    events += [e.HostPassed(player=player, lent=True)] * (player != table.owner)
    return openings.rematch(table, events)


POLICY = Game()
