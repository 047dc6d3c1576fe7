"""Who sits where, and who is the host."""

from collections.abc import Collection

from catchten.bots.characters import family_of
from catchten.rules.ruleset import check_seat
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables.apply import preview
from catchten.tables.errors import TableError
from catchten.tables.names import as_seen, clean_name
from catchten.tables.outcome import NextDeal, Step
from catchten.tables.table import CLUB, Seat, Sitter, Table

_NUMBERED = [f"Bot {n}" for n in range(1, 100)]


def start(table: Table) -> list[Step]:
    """Return the steps that start a game: bots take the free seats, and the cards are dealt.

    Bots also keep the seats of invited players until they come.
    """
    late = [n for n, seat in enumerate(table.seats) if seat.player in table.invited]
    free = [n for n, seat in enumerate(table.seats) if n in late or not (seat.player or seat.bot)]
    return [*_bots_at(table, free), *_held(table, late), NextDeal()]


def _held(table: Table, seats: list[int]) -> list[e.Held]:
    people = ((n, table.seats[n]) for n in seats if not table.seats[n].program)
    return [e.Held(**Sitter.at(n, seat)._asdict()) for n, seat in people if seat.player]


def for_next_game(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    """Return the events that carry a table's people over to the next game that `player` asks for.

    At a live table the others are invited. A slow one just deals them in, and any bot that
    stands in goes on.
    """
    seats, barred = list(table.seats), table.barred
    for one in table.held:
        if one.seat is not None and one.player in present:
            seats[one.seat] = one.seated
    coming = {seat.player for seat in seats if seat.player} - table.left - set(barred) | {player}
    gone = [n for n, seat in enumerate(seats) if seat.player and seat.player not in coming]
    late = coming & table.away - {player}
    own_names = (*family_of(table.setup.level), *_NUMBERED)
    misnamed = [n for n, seat in enumerate(seats) if seat.bot and seat.name not in own_names]
    events: list[e.Event] = [
        *(e.Seated(seat=n, **seat._asdict()) for n, seat in enumerate(seats) if n not in gone),
        *_bots_at(table, misnamed),  # such as those that stood in for people in an imported game
        *_held(table, gone),
        *(e.Held(**one._asdict()) for one in table.held if one.player not in coming),
        *(e.Barred(**one._asdict()) for one in table.removed),
        *(e.Invited(player=other) for other in sorted(coming - {player}) if not table.is_slow),
        *(e.Away(player=one, away=True) for one in sorted(late) if table.is_slow),
    ]
    return events if table.owner in coming else [*events, e.HostPassed(player=player, lent=True)]


def arrive(table: Table, player: str) -> list[Step]:
    """Give whoever opens the table their seat and role back, and accept a rematch for them."""
    events = come_back(table, player)
    for one in table.held:
        if one.player == player:
            events += _seat_again(preview(table, events), one)
    if table.hidden:
        events.append(e.Hidden(hidden=False))
    if player == table.owner != table.host and table.phase != "finished":
        events.append(e.HostPassed(player=player))
    if player in table.awaited and table.phase != "finished":
        events.append(e.Arrived(player=player))
    if player in table.invited:
        events.append(e.Accepted(player=player))
    dealing = start(preview(table, events)) if table.invited == {player} else []
    return [*events, *dealing]


def _seat_again(table: Table, one: Sitter) -> list[e.Event]:
    """Return the events that give someone their seat back.

    There are none if the seat or the name is now another person's, or the game takes no latecomers.
    """
    joinable = table.phase == "lobby" or (table.policy.allows_joining and table.phase != "finished")
    if one.seat is None or table.seats[one.seat].player or not joinable:
        return []
    if one.name and as_seen(one.name) in map(as_seen, names_beside(table, one.seat)):
        return []
    seated = e.Seated(seat=one.seat, **one.seated._asdict())
    return [*_withdrawn_from(table, one.seat), *make_way(table, one.name, one.seat), seated]


def _withdrawn_from(table: Table, seat: int) -> list[e.Event]:
    return [e.Withdrawn(player=one.player) for one in table.claims if one.seat == seat]


def come_back(table: Table, player: str) -> list[e.Event]:
    stood_in = any(map(table.has_stand_in, table.seats_of(player)))
    return [e.Away(player=player, away=False)] if stood_in else []


def sit(table: Table, player: str, command: c.Sit) -> list[e.Event]:
    table.check_phase("lobby")
    _check_free(table, player, command.seat)
    owner = table.seats[command.seat].player
    # Of those who share a device, the name says who moves.
    own = sorted(table.seats_of(player), key=lambda n: table.seats[n].name != command.name)
    left = [] if command.also or owner else own[:1]
    name = clean_name(command.name, names_beside(table, command.seat, *left))
    # A person who moves, or is renamed, keeps their face and their hints.
    before = table.seats[left[0]] if left else table.seats[command.seat] if owner else Seat()
    seat = before._replace(name=name, player=player, program=command.program)
    return [
        *(e.Seated(seat=n) for n in left),
        *make_way(table, name, command.seat),
        e.Seated(seat=command.seat, **seat._asdict()),
    ]


def choose_face(table: Table, player: str, command: c.ChooseFace) -> list[e.Event]:
    if command.seat not in table.seats_of(player):
        raise TableError("not_seated")
    same = table.seats[command.seat].face == command.face
    return [] if same else [e.FaceChosen(seat=command.seat, face=command.face, player=player)]


def allow_hints(table: Table, player: str, command: c.AllowHints) -> list[e.Event]:
    table.check_host(player)
    check_seat(table.game.rules, command.seat)
    seat = table.seats[command.seat]
    if not table.policy.allows_seat_hints:
        raise TableError("no_hints")
    if not seat.player:
        raise TableError("nobody_to_remove")
    same = seat.hints == command.allowed
    return [] if same else [e.HintsAllowed(seat=command.seat, allowed=command.allowed)]


def names_beside(table: Table, *seats: int) -> list[str]:
    """Return the names of the people in the other seats."""
    return [seat.name for n, seat in enumerate(table.seats) if n not in seats and not seat.bot]


def make_way(table: Table, name: str, seat: int | None = None) -> list[e.Seated]:
    """Rename any other bot that has the name of the person who is taking `seat`."""
    same = [
        n for n, one in enumerate(table.seats) if one.bot and as_seen(one.name) == as_seen(name)
    ]
    return _bots_at(table, [n for n in same if n != seat]) if name else []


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
    asked = e.Claimed(seat=command.seat, name=name, player=player, program=command.program)
    return _grant(table, asked) if player == table.host else [asked]


def admit(table: Table, player: str, command: c.Admit) -> list[e.Event]:
    table.check_host(player)
    table.check_phase("playing", "between")
    asked = next((one for one in table.claims if one.seat == command.seat), None)
    if asked is None:
        raise TableError("stale")
    return _grant(table, asked) if command.agree else [e.ClaimRefused(player=asked.player)]


def _grant(table: Table, asked: e.Claimed) -> list[e.Event]:
    seated = e.Seated(**asked.model_dump(exclude={"type"}))
    return [*make_way(table, asked.name, asked.seat), seated]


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
    if setup.pace == "slow" and table.invited:  # it need wait for nobody to accept
        accepted = [e.Accepted(player=one) for one in sorted(table.invited)]
        return [*accepted, *configure(preview(table, accepted), player, asked)]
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
    """Remove a person from one seat. They are barred only if it was their last."""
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


def readmit(table: Table, player: str, number: int, present: Collection[str]) -> list[e.Event]:
    """Lift a removed player's bar.

    They have their seat back, now or when they come, unless a person has taken it.
    """
    table.check_host(player)
    if not 0 <= number < len(table.removed):
        raise TableError("stale")
    one = table.removed[number]
    events: list[e.Event] = [e.Unbarred(player=one.player)]
    if one.seat is None or one.seat >= len(table.seats) or table.seats[one.seat].player:
        return events
    seated = _seat_again(table, one) if one.player in present else []
    return events + (seated or [e.Held(**one._asdict())])


def leave(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    own = table.seats_of(player)
    gives_up = player == table.host and table.phase != "finished"
    events = pass_host(table, present, lent=False) if gives_up else []
    if table.phase == "lobby":
        return events + [e.Seated(seat=n) for n in own]
    if own and player not in table.left:
        events.append(e.Away(player=player, away=True, left=True))
    return events + withdraw(table, player)


def withdraw(table: Table, player: str) -> list[e.Event]:
    return [e.Withdrawn(player=player) for one in table.claims if one.player == player]


def pass_host(table: Table, present: Collection[str], *, lent: bool) -> list[e.Event]:
    """Pass the host's role to the first seated person who is present.

    The club never gives it up.
    """
    if table.host == CLUB:
        return []
    heirs = [
        p for p in _may_host(table) if p != table.host and p in present and p not in table.away
    ]
    return [e.HostPassed(player=heirs[0], lent=lent or table.host != table.owner)] if heirs else []


def _may_host(table: Table) -> list[str]:
    """Return the seated players who could be host. Programs are left out, since they never deal."""
    return [seat.player for seat in table.seats if seat.player and not seat.program]


def forget(table: Table, players: Collection[str]) -> list[e.Event]:
    """Return the events by which the players give up the table for good."""
    others = [other for other in (table.host, *_may_host(table)) if other not in players]
    led = table.host in players or table.owner in players
    seats = [seat for player in players for seat in table.seats_of(player)]
    waiting: list[e.Claimed | Sitter] = [*table.claims, *table.held]
    return [
        *(e.HostPassed(player=heir) for heir in others[:led]),
        *(e.Unbarred(player=player) for player in table.barred if player in players),
        *(e.Withdrawn(player=one.player) for one in waiting if one.player in players),
        *_vacate(table, seats),
    ]


def transfer(table: Table, players: Collection[str], to: str) -> list[e.Event]:
    """Move the players' seats, held seats and bars to another id of the same person.

    Their requests for seats are withdrawn.
    """
    seated = ((n, seat) for n, seat in enumerate(table.seats) if seat.player in players)
    events: list[e.Event] = [e.Transferred(player=to, seat=n, name=one.name) for n, one in seated]
    events += [
        e.Held(**one._replace(player=to)._asdict()) for one in table.held if one.player in players
    ]
    events += [e.Withdrawn(player=one.player) for one in table.claims if one.player in players]
    for one in (one for one in table.removed if one.player in players):
        events += [e.Unbarred(player=one.player), e.Barred(**one._replace(player=to)._asdict())]
    return events


def _vacate(table: Table, seats: list[int]) -> list[e.Seated]:
    """Empty the seats, or give them to bots once the cards have been dealt."""
    return _bots_at(table, seats) if table.game.last_deal else [e.Seated(seat=n) for n in seats]


def _bots_at(table: Table, seats: list[int]) -> list[e.Seated]:
    """Seat bots with unused names in these seats.

    At a club's tables they have only numbers, since any name may be a member's.
    """
    others: list[e.Claimed | Sitter | Seat] = [
        *table.seats,
        *table.held,
        *table.removed,
        *table.claims,
    ]
    taken = {as_seen(one.name) for one in others}
    in_club = table.published or table.policy.rated
    offered = [*(() if in_club else family_of(table.setup.level)), *_NUMBERED]
    names = [name for name in offered if as_seen(name) not in taken]
    return [
        e.Seated(seat=seat, name=name, bot=table.setup.level)
        for seat, name in zip(seats, names, strict=False)
    ]
