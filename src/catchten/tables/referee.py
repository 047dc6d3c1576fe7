"""Decide what a player's command makes happen, or why it is refused."""

import secrets
import unicodedata
from collections.abc import Collection
from typing import Any

from catchten.bots.levels import BOT_NAMES
from catchten.coach import lesson
from catchten.records.record import check_name
from catchten.rules import Card, Game
from catchten.rules.ruleset import check_seat
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables import pad
from catchten.tables.table import Phase, Table, TableError

# Past this a table takes only what ends its game, so that chatter cannot make it slow to load.
MOST_EVENTS = 20_000
# No 0, O, 1, I or L. Eight of these give 8.5e11 codes.
CODE_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def new_id() -> str:
    """A table's id is also its invitation, so it cannot be guessed."""
    return secrets.token_hex(10)


def opening(host: str, setup: e.Setup, **more: Any) -> e.Opened:
    setup.check()
    code = "".join(secrets.choice(CODE_SIGNS) for _ in range(8))
    return e.Opened(host=host, code=code, setup=setup, **more)


def dealing(game: Game) -> e.Dealt:
    deal = game.deal().last_deal
    assert deal
    return e.Dealt.of(deal)


def starting(table: Table) -> list[e.Event]:
    """Bots take the empty seats, and the cards go out."""
    empty = [n for n, seat in enumerate(table.seats) if not (seat.player or seat.bot)]
    return [*_bots_at(table, empty), dealing(table.game)]


def clean_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name).strip(" ")
    check_name(name)
    if len(name) > c.MAX_NAME:
        raise TableError("name_long", most=c.MAX_NAME)
    return name


def decide(
    table: Table, player: str, command: c.Command, present: Collection[str]
) -> list[e.Event]:
    """`present` are the players who have the table open."""
    if command.v != c.PROTOCOL:
        raise TableError("old_client")
    if command.seq > table.seq:
        raise TableError("stale")
    if table.seq > MOST_EVENTS and command.type not in ("play", "ready"):
        raise TableError("too_many")
    if table.kind == "pad":
        return pad.decide(table, player, command)
    match command:
        case c.Sit():
            return _sit(table, player, command)
        case c.Configure():
            return _configure(table, player, command.setup)
        case c.Remove():
            return _remove(table, player, command.seat)
        case c.Plain(type="start"):
            _as_host(table, player)
            _during(table, "lobby")
            if not table.people:
                raise TableError("nobody_seated")
            return starting(table)
        case c.Plain(type="leave"):
            return _leave(table, player, present)
    if not table.seats_of(player):
        raise TableError("not_seated")
    # Whoever does anything at the table is back at it.
    back: list[e.Event] = [e.Away(player=player, away=False)] if player in table.away else []
    return back + _take_part(table, player, command)


def _take_part(table: Table, player: str, command: c.Command) -> list[e.Event]:
    match command:
        case c.Play():
            if command.seq < table.moved_seq:
                raise TableError("stale")
            if table.game.turn not in table.seats_of(player):
                raise TableError("not_your_turn")
            card = Card.parse(command.card)
            if table.kind == "lesson" and lesson.scripted(table.game) not in (None, card):
                raise TableError("off_script", card=str(lesson.scripted(table.game)))
            return [e.Played(card=str(card))]
        case c.Enter():
            raise TableError("not_now")
        case c.Say():
            own = table.seats_of(player)
            seat = next((n for n in own if n == table.game.turn), own[0])
            return [e.Said(seat=seat, phrase=command.phrase)]
        case c.Vote():
            if not table.undo or player not in table.undo.voters:
                raise TableError("no_vote")
            if not command.agree:
                return [e.UndoRefused()]
            last = table.undo.voters == {player}
            return [e.Undone(seat=table.undo.seat) if last else e.UndoAgreed(player=player)]
        case c.Plain(type="ready"):
            if table.phase != "between" or command.seq < table.moved_seq:
                raise TableError("stale")
            return [] if player in table.ready else [e.Readied(player=player)]
        case c.Plain(type="undo"):
            return _undo(table, player, command.seq)
        case c.Plain(type="rematch"):
            _during(table, "finished")
            return [] if table.rematch else [e.Rematched(table=new_id())]
    return []


def rematching(table: Table, host: str) -> list[e.Event]:
    """The first events of a new table with the same people in the same seats."""
    seated = [e.Seated(seat=n, **seat._asdict()) for n, seat in enumerate(table.seats)]
    return [opening(host, table.setup), *seated, dealing(Game(table.game.rules))]


def undo_seat(table: Table, player: str | None) -> int | None:
    """The player's seat that played last in this deal, if its card may be taken back."""
    deal, own = table.game.last_deal, table.seats_of(player)
    if not own or not deal or table.undo or table.game.winners or table.kind == "lesson":
        return None
    return next((seat for seat, _ in reversed(deal.plays) if seat in own), None)


def passing_host(table: Table, present: Collection[str]) -> list[e.Event]:
    """The role goes to the first seated player who is at the table."""
    heirs = [p for p in table.people if p != table.host and p in present and p not in table.away]
    return [e.HostPassed(player=heirs[0])] if heirs else []


def _sit(table: Table, player: str, command: c.Sit) -> list[e.Event]:
    _during(table, "lobby")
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


def _configure(table: Table, player: str, setup: e.Setup) -> list[e.Event]:
    _as_host(table, player)
    _during(table, "lobby")
    setup.check()
    homeless = [seat for seat in table.seats[setup.players :] if seat.player]
    free = [n for n, seat in enumerate(table.seats[: setup.players]) if not seat.player]
    if len(homeless) > len(free):
        raise TableError("too_few_seats")
    moved = [e.Seated(seat=n, **seat._asdict()) for n, seat in zip(free, homeless, strict=False)]
    return [e.Configured(setup=setup), *moved]


def _remove(table: Table, player: str, seat: int) -> list[e.Event]:
    check_seat(table.game.rules, seat)
    target = table.seats[seat].player
    if target == player and table.phase == "lobby":
        return [e.Seated(seat=seat)]
    _as_host(table, player)
    _during(table, "lobby", "playing", "between")
    if target is None or target == player:
        raise TableError("nobody_to_remove")
    return [e.Barred(player=target), *vacating(table, table.seats_of(target))]


def vacating(table: Table, seats: list[int]) -> list[e.Seated]:
    """Once the cards are out a seat cannot be empty, so a bot takes it."""
    return [e.Seated(seat=n) for n in seats] if table.phase == "lobby" else _bots_at(table, seats)


def _leave(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    own = table.seats_of(player)
    events = passing_host(table, present) if player == table.host else []
    if table.phase == "lobby":
        return events + [e.Seated(seat=n) for n in own]
    if own and player not in table.away and table.phase != "finished":
        events.append(e.Away(player=player, away=True))
    return events


def _undo(table: Table, player: str, seq: int) -> list[e.Event]:
    if seq < table.rewound_seq:
        raise TableError("stale")
    seat = undo_seat(table, player)
    if seat is None:
        raise TableError("nothing_to_undo")
    voters = [other for other in table.people if other != player and other not in table.away]
    return [e.UndoAsked(seat=seat, voters=voters) if voters else e.Undone(seat=seat)]


def _bots_at(table: Table, seats: list[int]) -> list[e.Seated]:
    taken = {seat.name.casefold() for seat in table.seats}
    names = [name for name in BOT_NAMES[1:] + BOT_NAMES[:1] if name.casefold() not in taken]
    names += [f"Bot {seat + 1}" for seat in seats]
    return [
        e.Seated(seat=seat, name=name, bot=table.setup.level)
        for seat, name in zip(seats, names, strict=False)
    ]


def _as_host(table: Table, player: str) -> None:
    if player != table.host:
        raise TableError("host_only")


def _during(table: Table, *phases: Phase) -> None:
    if table.phase not in phases:
        raise TableError("not_now")
