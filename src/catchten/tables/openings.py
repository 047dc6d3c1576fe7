"""What the first events of every kind of table are made from."""

import secrets
from collections.abc import Sequence
from typing import Any

from catchten.bots.levels import BOT_NAMES
from catchten.rules import Game
from catchten.rules.ruleset import check_seat
from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.commands import NewSetup
from catchten.tables.policy import Opening, Outcome, policy_of
from catchten.tables.table import Table

# No 0, O, 1, I or L. Eight of these give 8.5e11 codes.
CODE_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_id() -> str:
    """A table's id is also its invitation, so it cannot be guessed."""
    return secrets.token_hex(10)


def opened(host: str, setup: e.Setup, **more: Any) -> e.Opened:
    code = "".join(secrets.choice(CODE_SIGNS) for _ in range(8))
    return e.Opened(host=host, code=code, setup=setup, **more)


def started(events: Sequence[e.Event]) -> list[e.Event]:
    """A lobby's events, and then its start."""
    return [*events, *seating.start(Table("").after_all(events, 0))]


def rematch(events: Sequence[e.Event]) -> Outcome:
    """Open a table with these first events, and point the old one to it."""
    table_id = new_id()
    return [e.Rematched(table=table_id), Opening(table_id, events)]


def prepared(host: str, game: Game, own: int, level: str, kind: str) -> list[e.Event]:
    """One person against bots, in the game's last deal as it stands."""
    check_seat(game.rules, own)
    deal, setup = game.last_deal, NewSetup(**vars(game.rules), level=level).checked()
    assert deal
    first = opened(host, setup, kind=kind, start=list(game.start))
    return [first, *among_bots(host, setup, own), *policy_of(kind).events_of(0, deal)]


def among_bots(
    host: str, setup: e.Setup, own: int, name: str = "", *, program: bool = False
) -> list[e.Seated]:
    seats = [e.Seated(seat=n, name=BOT_NAMES[n], bot=setup.level) for n in range(setup.players)]
    seats[own] = e.Seated(seat=own, name=name, player=host, program=program)
    return seats
