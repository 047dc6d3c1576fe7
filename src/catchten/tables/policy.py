"""All that differs between kinds of table. Each module of `kinds` has one, as its `POLICY`."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from catchten.rules import Card, Deal, Tally, View
from catchten.rules.deal import shuffled
from catchten.tables import commands, messages
from catchten.tables.errors import TableError
from catchten.tables.events import Dealt, Event, Played

if TYPE_CHECKING:
    from catchten.tables.table import Table


CLUB = "club"  # the host of an evening's tables, in place of a player


@dataclass(frozen=True)
class NextDeal:
    """Stands for the table's next deal, which is shuffled only when it is written to the log."""


Step = Event | NextDeal


class Opening(NamedTuple):
    """The first events of another table."""

    id: str
    events: Sequence[Step]


# What a command or a timer makes happen. It is committed whole or not at all.
Outcome = Sequence[Step | Opening]


class Policy:
    page = "table"  # the template that shows it
    has_lobby = True
    counts = False  # towards its players' records
    graded = False  # towards their levels
    rated = False  # towards their ratings in the club
    by_margin = False  # the result is the player's margin, and not who reaches the target
    allows_undo = True
    allows_play_out = True
    allows_challenge = False  # to be made from a finished game
    allows_drop = True  # once the cards are out
    allows_watching = True
    allows_joining = False  # in a bot's seat, once the cards are out
    imported_as: str | None = None  # another kind, if its games cannot go on as they are elsewhere

    def is_host(self, table: "Table", player: str | None) -> bool:
        return player == table.host

    def allows_hints(self, table: "Table") -> bool:
        return table.setup.hints or sum(seat.player is not None for seat in table.seats) == 1

    def next_deal(self, table: "Table", chance: random.Random) -> Deal:
        rules, dealer = table.game.rules, table.game.next_dealer
        return shuffled(
            rules, chance.randrange(rules.players) if dealer is None else dealer, chance
        )

    def scripted_card(self, table: "Table") -> Card | None:
        """The card that the seat to play must play, be it a person's or a bot's."""
        return None

    def bot_view(self, table: "Table", seat: int) -> tuple[View, int | None]:
        """What the seat's bot is shown; and its seed, if no other card will do than that seed's."""
        return table.game.view(seat), None

    def before_bot(self, table: "Table") -> list[Event]:
        """What is written to the log before a bot's card."""
        return []

    def has_target(self, table: "Table") -> bool:
        return not self.by_margin

    def is_over(self, table: "Table") -> bool:
        """Asked between deals."""
        return bool(table.game.winners)

    def rematch(self, table: "Table", player: str, present: Collection[str]) -> Outcome:
        """What follows the end, when a player asks for more."""
        raise TableError("not_now")

    def events_of(self, number: int, deal: Deal | Tally) -> list[Event]:
        """A deal from a game file, as this kind's log would have it."""
        if isinstance(deal, Tally):
            raise TableError("not_reviewable", number=number + 1)
        return [Dealt.of(deal), *(Played(card=str(card)) for _, card in deal.plays)]

    def decide(self, table: "Table", player: str, command: commands.Command) -> Outcome | None:
        """The outcome of a command that this kind takes in its own way; None for the usual way."""
        return None

    def extend_view(self, table: "Table", view: messages.Table) -> None:
        """Fill in this kind's own keys of what everyone sees."""


@cache
def policy_of(kind: str) -> Policy:
    policy: Policy = import_module(f"catchten.tables.kinds.{kind}").POLICY
    return policy
