"""One player's one attempt at a challenge: set deals, against bots that answer everyone alike."""

import random
import re
from collections.abc import Sequence

from catchten.bots.levels import EDITIONS, LEVELS
from catchten.rules import Card, Deal, Game, View
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables import messages
from catchten.tables.errors import TableError
from catchten.tables.outcome import Outcome
from catchten.tables.table import Policy, Table

# The limit keeps every side far from the highest target, so each deal is played for its own margin.
MOST_DEALS = 16
_NONE = e.SetDeals(challenge=None, day=None, deals=[], lines=[], counts_until=None, edition=0)


def duel_id(level: str, fresh: str) -> str:
    """Make the id of a challenge that is a duel. It says so itself, as a day's id does."""
    return f"d{LEVELS.index(level)}-{fresh[:17]}"


def opponent_in(challenge: str | None) -> str | None:
    """Return the level that a challenge is a duel against, if it is one."""
    found = re.match("d([1-7])-", challenge or "")
    return LEVELS[int(found[1])] if found else None


def card_of_line(deal: Deal, line: Sequence[str]) -> Card | None:
    """Return the next card of `line`, if the deal has followed it so far."""
    played = [str(card) for _, card in deal.plays]
    follows = len(played) < len(line) and played == list(line[: len(played)])
    return Card.parse(line[len(played)]) if follows else None


def view_and_seed(deal: Deal, seat: int) -> tuple[View, int]:
    """Return a bot's view and seed for a challenge's deal.

    Neither depends on earlier deals, and only those who know every hand know the seed.
    """
    return Game(deal.rules).add(deal).view(seat), int(e.Dealt.of(deal).fingerprint[:15], 16)


def set_deals(table: Table) -> e.SetDeals:
    """Return the deals of an attempt. It has none until the event that sets them."""
    return table.part(e.SetDeals) or _NONE


class Challenge(Policy):
    graded = by_margin = True
    allows_undo = allows_watching = False

    def allows_hints(self, table: Table) -> bool:
        return False

    def next_deal(self, table: Table, chance: random.Random) -> Deal:
        return set_deals(table).deals[len(table.game.deals)].deal(table.game.rules)

    def scripted_card(self, table: Table) -> Card | None:
        game, lines = table.game, set_deals(table).lines
        if lines and game.last_deal and game.turn is not None and table.seats[game.turn].bot:
            return card_of_line(game.last_deal, lines[len(game.deals) - 1])
        return None

    def bot_view(self, table: Table, seat: int) -> tuple[View, int | None]:
        assert table.game.last_deal
        return view_and_seed(table.game.last_deal, seat)

    def before_bot(self, table: Table) -> list[e.Event]:
        edition = set_deals(table).edition
        return [] if edition in (0, EDITIONS[table.setup.level]) else [e.BotsChanged()]

    def is_over(self, table: Table) -> bool:
        return 0 < set_deals(table).count <= len(table.game.deals)

    def decide(self, table: Table, player: str, command: c.Command) -> Outcome | None:
        if command.type not in ("play", "play_out", "ready", "undo", "leave", "back"):
            raise TableError("not_now")
        if command.type == "ready" and set_deals(table).missing:
            raise TableError("deals_elsewhere")
        return [] if command.type == "leave" else None  # no bot ever stands in

    def apply(self, table: Table, event: e.Event, at: float) -> None:
        if isinstance(event, e.SetDeals | e.DuelEnded):
            table.keep(event)
        elif isinstance(event, e.BotsChanged):
            table.keep(set_deals(table).model_copy(update={"edition": 0}))

    def extend_view(self, table: Table, view: messages.Changing, now: float, date: float) -> None:
        deals = set_deals(table)
        late = deals.counts_until is not None and 0 < deals.counts_until <= date
        view["attempt"] = {
            "challenge": deals.challenge,
            "day": deals.day,
            "duel": opponent_in(deals.challenge),
            "deals": deals.count,
            "late": late and table.phase != "finished",
        }


POLICY = Challenge()
