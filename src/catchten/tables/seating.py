"""Who sits where, and who is the host."""

import unicodedata
from collections.abc import Collection

from catchten.bots.levels import BOT_NAMES
from catchten.records.record import check_name
from catchten.rules.ruleset import check_seat
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.table import Table


def start(table: Table) -> list[e.Event]:
    """Bots take the empty seats, and the cards go out."""
    empty = [n for n, seat in enumerate(table.seats) if not (seat.player or seat.bot)]
    return [*_bots_at(table, empty), e.Dealt.of(table.policy.next_deal(table))]


def forget(table: Table, players: Collection[str]) -> list[e.Event]:
    """The players give up the table for good."""
    heirs = [other for other in table.people if other not in players and table.host in players]
    seats = [seat for player in players for seat in table.seats_of(player)]
    return [*(e.HostPassed(player=heir) for heir in heirs[:1]), *vacate(table, seats)]


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip(" ")
    check_name(name)
    if len(name) > c.MAX_NAME:
        raise TableError("name_long", most=c.MAX_NAME)
    return name


def pass_host(table: Table, present: Collection[str]) -> list[e.Event]:
    """The role goes to the first seated player who is at the table."""
    heirs = [p for p in table.people if p != table.host and p in present and p not in table.away]
    return [e.HostPassed(player=heirs[0])] if heirs else []


def sit(table: Table, player: str, command: c.Sit) -> list[e.Event]:
    table.check_phase("lobby")
    check_seat(table.game.rules, command.seat)
    if player in table.barred:
        raise TableError("barred")
    owner, name = table.seats[command.seat].player, clean_name(command.name)
    if owner not in (None, player):
        raise TableError("seat_taken")
    left = [] if command.also or owner else table.seats_of(player)[:1]
    for n, seat in enumerate(table.seats):
        if n not in (command.seat, *left) and seat.name.casefold() == name.casefold():
            raise TableError("name_taken", name=name)
    return [
        *(e.Seated(seat=n) for n in left),
        e.Seated(seat=command.seat, name=name, player=player),
    ]


def configure(table: Table, player: str, asked: c.NewSetup) -> list[e.Event]:
    table.check_host(player)
    table.check_phase("lobby")
    setup = asked.checked()
    homeless = [seat for seat in table.seats[setup.players :] if seat.player]
    free = [n for n, seat in enumerate(table.seats[: setup.players]) if not seat.player]
    if len(homeless) > len(free):
        raise TableError("too_few_seats")
    moved = [e.Seated(seat=n, **seat._asdict()) for n, seat in zip(free, homeless, strict=False)]
    return [e.Configured(setup=setup), *moved]


def remove(table: Table, player: str, seat: int) -> list[e.Event]:
    check_seat(table.game.rules, seat)
    target = table.seats[seat].player
    if target == player and table.phase == "lobby":
        return [e.Seated(seat=seat)]
    table.check_host(player)
    table.check_phase("lobby", "playing", "between")
    if target is None or target == player:
        raise TableError("nobody_to_remove")
    return [e.Barred(player=target), *vacate(table, table.seats_of(target))]


def vacate(table: Table, seats: list[int]) -> list[e.Seated]:
    """Once the cards are out a seat cannot be empty, so a bot takes it."""
    return [e.Seated(seat=n) for n in seats] if table.phase == "lobby" else _bots_at(table, seats)


def leave(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    own = table.seats_of(player)
    events = pass_host(table, present) if player == table.host else []
    if table.phase == "lobby":
        return events + [e.Seated(seat=n) for n in own]
    if own and player not in table.away and table.phase != "finished":
        events.append(e.Away(player=player, away=True))
    return events


def _bots_at(table: Table, seats: list[int]) -> list[e.Seated]:
    taken = {seat.name.casefold() for seat in table.seats}
    names = [name for name in BOT_NAMES[1:] + BOT_NAMES[:1] if name.casefold() not in taken]
    names += [f"Bot {seat + 1}" for seat in seats]
    return [
        e.Seated(seat=seat, name=name, bot=table.setup.level)
        for seat, name in zip(seats, names, strict=False)
    ]
