"""A pure table, driven by commands."""

import itertools

from catchten.rules import CatchTenError
from catchten.tables import events as e
from catchten.tables import seating, timers, views
from catchten.tables.commands import MESSAGE
from catchten.tables.decide import decide
from catchten.tables.log import to_writes
from catchten.tables.presence import Presence
from catchten.tables.table import Table


class Sandbox:
    """A table with a clock that a test moves, and no room, store or bots."""

    def __init__(self, events, present=()):
        self.now, self.presence, self.opened = 1000.0, Presence(), {}
        self.table, self.entries = Table("table"), []
        self.apply(events)
        self.enter(*present)

    @classmethod
    def playing(cls, game, *players, kind="game", **setup):
        """Seats with no player get bots. All the players are present."""
        setup = e.Setup(**vars(game.rules), **setup)
        events = [e.Opened(host=players[0], setup=setup, kind=kind, start=list(game.start))]
        for seat, player in itertools.zip_longest(range(setup.players), players):
            who = {"player": player} if player else {"bot": setup.level}
            events.append(e.Seated(seat=seat, name=f"{player or 'bot'}{seat}", **who))
        for deal in game.deals:
            events += [e.Dealt.of(deal), *(e.Played(card=str(card)) for _, card in deal.plays)]
        return cls(events, set(filter(None, players)))

    def apply(self, outcome):
        own, *others = to_writes(self.table, outcome, self.now)
        self.table = own.table
        self.entries += own.entries
        self.opened |= {write.table.id: write.events for write in others}
        self._note_presence()

    def enter(self, *players):
        for player in players:
            self.presence.enter(player)
            if events := seating.arrive(self.table, player):
                self.apply(events)
        self._note_presence()

    def exit(self, player):
        self.presence.exit(player, self.now)
        self._note_presence()

    def _note_presence(self):
        self.presence.update(timers.expected(self.table), self.now)

    def send(self, player, kind, **fields):
        """Returns `ack`, or the code of the refusal."""
        command = {"v": 1, "id": "id", "seq": self.table.seq, "type": kind, **fields}
        try:
            asked = MESSAGE.validate_python(command)
            self.apply(decide(self.table, player, asked, self.presence.present))
        except CatchTenError as error:
            return error.code
        return "ack"

    @property
    def timer(self):
        return timers.next_timer(self.table, self.presence, timers.Timeouts())

    def wait(self):
        """Let the next timer run out. Returns the seconds that passed."""
        timer, before = self.timer, self.now
        self.now = max(self.now, timer.at)
        self.apply(timers.fire(timer, self.table, self.presence.present))
        return self.now - before

    @property
    def changing(self):
        return views.changing(self.table, self.presence, timers.Timeouts(), self.now, self.now)

    @property
    def view(self):
        return self.changing | views.steady(self.table, self.presence.present)

    def own(self, player):
        return views.own(self.table, player)
