"""Who sits where, and who is the host."""

from collections.abc import Collection

from catchten.bots.levels import BOT_NAMES
from catchten.rules.ruleset import check_seat
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.names import clean_name
from catchten.tables.policy import CLUB
from catchten.tables.table import Table


def start(table: Table) -> list[e.Event]:
    """Bots take the seats that are empty or only held, and the cards go out."""
    free = [
        n
        for n, seat in enumerate(table.seats)
        if seat.player in table.invited or not (seat.player or seat.bot)
    ]
    return [*_bots_at(table, free), e.Dealt.of(table.policy.next_deal(table))]


def arrive(table: Table, player: str) -> list[e.Event]:
    """Whoever opens the table has their seat and their role back, and accepts a rematch."""
    events = come_back(table, player)
    if table.hidden:
        events.append(e.Hidden(hidden=False))
    if player == table.owner != table.host:
        events.append(e.HostPassed(player=player))
    if player in table.awaited and table.phase != "finished":
        events.append(e.Arrived(player=player))
    if player in table.invited:
        events.append(e.Accepted(player=player))
    if table.invited == {player}:
        events += start(table.after_all(events, 0))
    return events


def come_back(table: Table, player: str) -> list[e.Event]:
    return [e.Away(player=player, away=False)] if player in table.away else []


def sit(table: Table, player: str, command: c.Sit) -> list[e.Event]:
    table.check_phase("lobby")
    _check_free(table, player, command.seat)
    owner = table.seats[command.seat].player
    left = [] if command.also or owner else table.seats_of(player)[:1]
    name = clean_name(command.name, names_beside(table, command.seat, *left))
    return [
        *(e.Seated(seat=n) for n in left),
        e.Seated(seat=command.seat, name=name, player=player, program=command.program),
    ]


def names_beside(table: Table, *seats: int) -> list[str]:
    return [seat.name for n, seat in enumerate(table.seats) if n not in seats]


def claim(table: Table, player: str, command: c.Claim) -> list[e.Event]:
    table.check_phase("playing", "between")
    if not table.policy.allows_joining or player in table.people:
        raise TableError("not_now")
    _check_free(table, player, command.seat)
    if player in table.refused:
        raise TableError("claim_refused")
    if any(player == other.player or command.seat == other.seat for other in table.claims):
        raise TableError("seat_claimed")
    taken = [*names_beside(table, command.seat), *(other.name for other in table.claims)]
    name = clean_name(command.name, taken)
    return [e.Claimed(seat=command.seat, name=name, player=player, program=command.program)]


def admit(table: Table, player: str, command: c.Admit) -> list[e.Event]:
    table.check_host(player)
    table.check_phase("playing", "between")
    asked = next((one for one in table.claims if one.seat == command.seat), None)
    if asked is None:
        raise TableError("stale")
    if not command.agree:
        return [e.ClaimRefused(player=asked.player)]
    return [e.Seated(**asked.model_dump(exclude={"type"}))]


def _check_free(table: Table, player: str, seat: int) -> None:
    check_seat(table.game.rules, seat)
    if player in table.barred:
        raise TableError("barred")
    if table.seats[seat].player not in (None, player):
        raise TableError("seat_taken")


def configure(table: Table, player: str, asked: c.NewSetup) -> list[e.Event]:
    table.check_host(player)
    table.check_phase("lobby")
    setup = asked.checked()
    homeless = [seat for seat in table.seats[setup.players :] if seat.player]
    free = [n for n, seat in enumerate(table.seats[: setup.players]) if not seat.player]
    if len(homeless) > len(free):
        raise TableError("too_few_seats")
    # They move first, so that none of them is ever without a seat.
    moved = [e.Seated(seat=n, **seat._asdict()) for n, seat in zip(free, homeless, strict=False)]
    bots = [e.Seated(seat=n) for n in free if table.seats[n].bot]
    return [*bots, *moved, e.Configured(setup=setup)]


def publish(table: Table, player: str, public: bool) -> list[e.Event]:
    table.check_host(player)
    table.check_phase("lobby")
    return [] if public == table.public else [e.Published(public=public)]


def stop(table: Table) -> list[e.Event]:
    return [] if table.stopped or table.phase in ("lobby", "finished") else [e.Stopped()]


def remove(table: Table, player: str, seat: int, name: str | None) -> list[e.Event]:
    """One seat. Its player is barred only if it was their last."""
    check_seat(table.game.rules, seat)
    if name not in (None, table.seats[seat].name):
        raise TableError("stale")
    target = table.seats[seat].player
    if target == player and table.phase == "lobby":
        return [e.Seated(seat=seat)]
    table.check_host(player)
    table.check_phase("lobby", "playing", "between")
    last = table.seats_of(target) == [seat]
    if target is None or (target == player and last):
        raise TableError("nobody_to_remove")
    return [*([e.Barred(player=target)] if last else []), *_vacate(table, [seat])]


def readmit(table: Table, player: str, number: int) -> list[e.Event]:
    table.check_host(player)
    if not 0 <= number < len(table.barred):
        raise TableError("stale")
    return [e.Unbarred(player=table.barred[number])]


def leave(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    own = table.seats_of(player)
    events = pass_host(table, present, lent=False) if player == table.host else []
    if table.phase == "lobby":
        return events + [e.Seated(seat=n) for n in own]
    if own and player not in table.away:
        events.append(e.Away(player=player, away=True))
    return events


def pass_host(table: Table, present: Collection[str], *, lent: bool) -> list[e.Event]:
    """The role goes to the first seated person who is at the table. The club never gives it up."""
    if table.host == CLUB:
        return []
    heirs = [
        p for p in _may_host(table) if p != table.host and p in present and p not in table.away
    ]
    return [e.HostPassed(player=heirs[0], lent=lent or table.host != table.owner)] if heirs else []


def _may_host(table: Table) -> list[str]:
    """A program would never deal."""
    return [seat.player for seat in table.seats if seat.player and not seat.program]


def forget(table: Table, players: Collection[str]) -> list[e.Event]:
    """The players give up the table for good."""
    others = [other for other in (table.host, *_may_host(table)) if other not in players]
    led = table.host in players or table.owner in players
    seats = [seat for player in players for seat in table.seats_of(player)]
    return [
        *(e.HostPassed(player=heir) for heir in others[:led]),
        *(e.Unbarred(player=player) for player in table.barred if player in players),
        *(e.ClaimRefused(player=one.player) for one in table.claims if one.player in players),
        *_vacate(table, seats),
    ]


def transfer(table: Table, players: Collection[str], to: str) -> list[e.Event]:
    return [
        e.Transferred(player=to, seat=n, name=seat.name)
        for n, seat in enumerate(table.seats)
        if seat.player in players
    ]


def _vacate(table: Table, seats: list[int]) -> list[e.Seated]:
    """Once the cards are out a seat cannot be empty, so a bot takes it."""
    return _bots_at(table, seats) if table.game.last_deal else [e.Seated(seat=n) for n in seats]


def _bots_at(table: Table, seats: list[int]) -> list[e.Seated]:
    taken = {seat.name.casefold() for seat in table.seats}
    names = [name for name in BOT_NAMES[1:] + BOT_NAMES[:1] if name.casefold() not in taken]
    names += [f"Bot {seat + 1}" for seat in seats]
    return [
        e.Seated(seat=seat, name=name, bot=table.setup.level)
        for seat, name in zip(seats, names, strict=False)
    ]
