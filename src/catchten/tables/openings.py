"""What the first events of every kind of table are made from."""

import hashlib
from collections.abc import Sequence

from catchten.bots.characters import family_of
from catchten.rules import Game
from catchten.rules.ruleset import check_seat
from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.apply import preview
from catchten.tables.commands import NewSetup
from catchten.tables.outcome import Opening, Outcome, Step
from catchten.tables.table import Policy, Table


def started(policy: Policy, events: Sequence[e.Event]) -> list[Step]:
    """Return a lobby's events, followed by the steps that start its game."""
    return [*events, *seating.start(preview(Table("", policy), events))]


def rematch(table: Table, events: Sequence[Step]) -> Outcome:
    """Open the next game with these first events, and point the finished one to it."""
    game_id = hashlib.sha256(f"after {table.id} {table.seq}".encode()).hexdigest()[:20]
    return [e.Rematched(table=game_id), Opening(game_id, events)]


def prepared(host: str, game: Game, own: int, level: str, kind: str) -> list[e.Event]:
    """Return the events that seat one person against bots, in the game's last deal as it stands."""
    check_seat(game.rules, own)
    deal, setup = game.last_deal, NewSetup(**vars(game.rules), level=level).checked()
    assert deal
    first = e.Opened(host=host, setup=setup, kind=kind, start=list(game.start))
    return [first, *among_bots(host, setup, own), *e.events_of(deal)]


def among_bots(
    host: str,
    setup: e.Setup,
    own: int,
    name: str = "",
    *,
    program: bool = False,
    duel: bool = False,
) -> list[e.Event]:
    """Return the events that seat the host among bots.

    In a `duel` the level's character has had the player's seat, so only its family is seated.
    """
    names, players = family_of(setup.level)[duel:], setup.players
    seats = [
        e.Seated(seat=n, name=names[(n - own) % players - 1], bot=setup.level)
        for n in range(players)
    ]
    seats[own] = e.Seated(seat=own, name=name, player=host, program=program)
    table = preview(Table(""), [e.Opened(host=host, setup=setup), *seats])
    return [*seats, *seating.make_way(table, name)]
