"""How each event changes a table."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

from catchten.rules import Game
from catchten.rules.cards import Card
from catchten.tables import events as e
from catchten.tables.table import CODE_SIGNS, Seat, Sitter, Table, UndoRequest

T = TypeVar("T")
W = TypeVar("W", Sitter, e.Claimed)
MOST_CHALLENGES = 5  # that a table shows


def applied(table: Table, event: e.Event, at: float) -> Table:
    """Return a new table that has had the event. The rules may refuse it."""
    new = object.__new__(Table)  # `copy` would take longer than playing the card does
    vars(new).update(vars(table))
    new.seq += 1
    if not (_play(new, event, at) or _people(new, event, at) or _facts(new, event, at)):
        new.policy.apply(new, event, at)
    return new


def preview(table: Table, events: Iterable[e.Event]) -> Table:
    """Return the table as these events would leave it, in order to decide what follows them."""
    for event in events:
        table = applied(table, event, 0)
    return table


def _play(table: Table, event: e.Event, at: float) -> bool:
    """Apply an event about the cards, and return whether it was one."""
    match event:
        case e.Played():
            _note_bots_card(table, table.game.turn or 0)
            table.game = table.game.play(Card.parse(event.card))
            table.note_move(at)
        case e.Dealt():
            _deal(table, event, at)
        case e.Readied():
            table.waiting_since = table.waiting_since if table.ready else at
            table.ready |= {event.player}
        case e.UndoAsked():
            place, _ = table.last_card_of([event.seat]) or (0, 0)
            table.undo = UndoRequest(event.seat, frozenset(event.voters), at)
            table.undo_asked |= {place}
        case e.UndoAgreed():
            if table.undo:  # some stored logs have a vote that went on after a change of seats
                table.undo = table.undo._replace(voters=table.undo.voters - {event.player})
        case e.UndoRefused():
            _end_vote(table, at)
        case e.Undone():
            place, _ = table.last_card_of([event.seat]) or (0, 0)
            table.undo_asked = frozenset(n for n in table.undo_asked if n < place)
            _help(table, event.seat, None)
            _stop_playing_out(table, event.seat, place)
            table.game, table.rewound_seq = table.game.undo(event.seat), table.seq
            table.note_move(at)
        case e.Hinted():
            table.hinted = table.seq, event.seat
            _help(table, event.seat, _place(table))
        case e.Substituted():
            table.substituted = table.seq, event.seat, event.level
            _discount(table, [] if event.warming else range(len(table.seats)), "weaker_bots")
        case e.Overdue():
            table.overdue = True
        case e.PlayingOut():
            _play_out(table, [event.seat])
        case e.Stopped():
            _stop(table)
            table.note_move(at)
        case _:
            return False
    return True


def _people(table: Table, event: e.Event, at: float) -> bool:
    """Apply an event about who is at the table, and return whether it was one."""
    match event:
        case e.Seated():
            _seat(table, event, at)
        case e.FaceChosen():
            seat = table.seats[event.seat]._replace(face=event.face)
            table.seats = _with(table.seats, event.seat, seat)
        case e.HintsAllowed():
            seat = table.seats[event.seat]._replace(hints=event.allowed)
            table.seats = _with(table.seats, event.seat, seat)
        case e.Renamed():
            seat = table.seats[event.seat]._replace(name=event.name)
            table.seats = _with(table.seats, event.seat, seat)
            table.named |= {(event.player, event.seat, event.name)}
        case e.Transferred():
            _transfer(table, event)
        case e.Arrived():
            table.absent -= set(table.seats_of(event.player))
        case e.Barred():
            _bar(table, event)
        case e.Unbarred():
            table.removed = _without(table.removed, event.player)
        case e.Held():
            others = (one for one in table.held if one.seat != event.seat)
            table.held = (*others, Sitter(**event.model_dump(exclude={"type"})))
            table.guests |= {event.player}
        case e.Withdrawn():
            table.claims = _without(table.claims, event.player)
            table.held = _without(table.held, event.player)
        case e.Claimed():
            table.claims += (event,)
            table.guests |= {event.player}
        case e.ClaimRefused():
            table.claims = _without(table.claims, event.player)
            table.refused |= {event.player}
        case e.HostPassed():
            table.host, table.owner = event.player, table.owner if event.lent else event.player
        case e.Invited():
            table.invited, table.invited_at = table.invited | {event.player}, at
        case e.Accepted():
            table.invited -= {event.player}
        case e.Away(seat=int(number)):
            table.timed_out |= {number}
        case e.Away(away=True):
            table.away |= {event.player}
            table.left |= {event.player} if event.left else set()
        case e.Away():
            own, turn = table.seats_of(event.player), table.game.turn
            if turn is not None and turn in own and table.has_stand_in(turn):
                table.waiting_since, table.overdue = at, False
            table.away -= {event.player}
            table.left -= {event.player}
            table.timed_out -= set(own)
        case e.Said():
            table.said = table.seq, event
        case _:
            return False
    return True


def _facts(table: Table, event: e.Event, at: float) -> bool:
    """Apply an event about the table itself, and return whether it was one."""
    match event:
        case e.Opened():
            table.kind, table.code = event.kind, event.code or _code_of(table.id)
            table.host = table.owner = event.host
            _set_up(table, event.setup, event.start)
            table.policy.apply(table, event, at)
        case e.Configured() if table.game.deals:
            table.setup, table.waiting_since, table.overdue = event.setup, at, False
        case e.ChallengeSent():
            table.challenges = (*table.challenges[1 - MOST_CHALLENGES :], event.challenge)
        case e.Configured():
            old, new = ((s.players, s.rules().sides, s.best_of) for s in (table.setup, event.setup))
            table.match_score = table.match_score if old == new else None
            _set_up(table, event.setup)
        case e.Published():
            table.public, table.published, table.quick = event.public, True, event.quick
        case e.Imported():
            table.imported, table.among_people = True, event.among_people
            table.not_counted = frozenset(event.marks)
            table.played_out = frozenset(event.played_out)
            aided = (seat for seat, mark in event.marks if mark == "aided")
            anywhere = ((n, seat, None) for seat in aided for n in range(len(table.game.deals)))
            table.helped = frozenset(event.helped or anywhere)
        case e.MatchScore():
            table.match_score, table.previous = event, event.previous
            table.sitters = tuple(event.players or (seat.player for seat in table.seats))
        case e.Rematched():
            table.rematched_at = table.rematched_at if table.rematch else at
            table.rematch = event.table
        case e.Hidden(player=str(player)):
            table.hidden_from |= {player}
        case e.Hidden():
            table.hidden = event.hidden
        case _:
            return False
    return True


def _deal(table: Table, event: e.Dealt, at: float) -> None:
    if not table.game.deals:  # the first deal settles whether the match goes on
        table.match_score = table.score_so_far
        before = table.sitters if table.match_score else [None] * len(table.seats)
        pairs = zip(table.seats, before, strict=True)
        table.sitters = tuple(seat.player or last for seat, last in pairs)
    table.among_people |= len(table.people) > 1
    table.with_programs |= any(seat.program for seat in table.seats)
    table.undo_asked, table.refused = frozenset(), frozenset()
    table.game, table.rewound_seq = table.game.add(event.deal(table.game.rules)), table.seq
    table.note_move(at)


def _note_bots_card(table: Table, seat: int) -> None:
    """Record it if a bot chooses the seat's next card."""
    player = table.seats[seat].player
    if (not player or table.has_stand_in(seat)) and not table.is_playing_out(seat):
        table.by_bots |= {(len(table.game.deals) - 1, seat)}
        _discount(table, [seat] if player else [], "stood_in")


def _place(table: Table) -> int:
    return len(table.game.last_deal.plays) if table.game.last_deal else 0


def _help(table: Table, seat: int, place: int | None) -> None:
    table.helped |= {(len(table.game.deals) - 1, seat, place)}
    _discount(table, [seat], "aided")


def _play_out(table: Table, seats: Iterable[int]) -> None:
    table.played_out |= {(len(table.game.deals) - 1, seat, _place(table)) for seat in seats}


def _stop_playing_out(table: Table, seat: int, since: int) -> None:
    """End the seat's playing out of this deal, and that of all who began at `since` or later."""
    last = len(table.game.deals) - 1
    table.played_out = frozenset(
        (n, s, at) for n, s, at in table.played_out if n < last or (s != seat and at < since)
    )


def _stop(table: Table) -> None:
    """End play early. Whoever is absent has left the deal that is under way, or else the next."""
    number, gone = len(table.game.scores), table.away | table.awaited
    table.by_bots |= {(number, n) for n, s in enumerate(table.seats) if s.bot or s.player in gone}
    table.stopped = True
    if (deal := table.game.last_deal) and deal.turn is not None:
        seats = [n for n in range(len(table.seats)) if not table.is_playing_out(n)]
        table.cut_short = number, len(deal.plays)
        _play_out(table, seats)
        _discount(table, seats, "stopped")


def _end_vote(table: Table, at: float) -> None:
    """End any vote. The turn timer stood still during it, and goes on from there."""
    if table.undo:
        table.waiting_since += at - max(table.undo.at, table.waiting_since)
        table.undo = None


def _discount(table: Table, seats: Iterable[int], reason: str) -> None:
    """Keep the game out of the records of these seats' players."""
    table.not_counted |= {(seat, reason) for seat in seats}


def _seat(table: Table, event: e.Seated, at: float) -> None:
    seat = Seat(event.name, event.player, event.bot, event.program, event.face, event.hints)
    table.seats = _with(table.seats, event.seat, seat)
    people = set(table.people)
    table.guests |= people
    table.named |= {(event.player or "", event.seat, event.name)}
    table.away &= people
    table.left &= people
    table.invited &= people
    table.timed_out -= {event.seat}
    table.claims = tuple(claim for claim in table.claims if claim.player not in people)
    if event.player:
        table.held = _without((one for one in table.held if one.seat != event.seat), event.player)
    if event.player and table.game.turn == event.seat and table.is_slow:
        table.waiting_since, table.overdue = at, False
    if event.player and table.game.deals:
        table.sitters = _with(table.sitters, event.seat, event.player)
        table.among_people = True
        table.with_programs |= event.program
        _discount(table, [event.seat], "joined_late")
        _stop_playing_out(table, event.seat, table.game.rules.cards_dealt)
    _end_vote(table, at)  # a vote does not outlast a change of seats


def _bar(table: Table, event: e.Barred) -> None:
    sitter = Sitter(**event.model_dump(exclude={"type"}))
    if own := table.seats_of(event.player):
        sitter = Sitter.at(own[0], table.seats[own[0]])
    table.removed += (sitter,)
    table.held = _without(table.held, event.player)
    table.guests |= {event.player}
    table.owner = table.host if event.player == table.owner else table.owner


def _transfer(table: Table, event: e.Transferred) -> None:
    old, new = table.seats[event.seat].player, event.player

    def swapped(players: Iterable[str]) -> frozenset[str]:
        return frozenset(new if one == old else one for one in players)

    seat = table.seats[event.seat]._replace(player=new, name=event.name)
    table.seats = _with(table.seats, event.seat, seat)
    table.host, table.owner = (new if one == old else one for one in (table.host, table.owner))
    table.away, table.left, table.ready = map(swapped, (table.away, table.left, table.ready))
    table.invited, table.hidden_from = swapped(table.invited), swapped(table.hidden_from)
    table.sitters = tuple(new if one == old else one for one in table.sitters)
    table.undo = table.undo and table.undo._replace(voters=swapped(table.undo.voters))
    table.guests |= {new}
    table.named |= {(new, event.seat, event.name)}


def _set_up(table: Table, setup: e.Setup, start: list[int] | None = None) -> None:
    table.setup, table.game = setup, Game(setup.rules(), start=start)
    table.seats = (table.seats + (Seat(),) * setup.players)[: setup.players]
    table.held = tuple(one for one in table.held if (one.seat or 0) < setup.players)


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


def _without(waiting: Iterable[W], player: str) -> tuple[W, ...]:
    return tuple(one for one in waiting if one.player != player)


def _code_of(table_id: str) -> str:
    """Return the table's short code, which is as hard to guess as its id, up to its length."""
    digest = hashlib.sha256(f"code {table_id}".encode()).digest()
    return "".join(CODE_SIGNS[int.from_bytes(digest[n::8]) % len(CODE_SIGNS)] for n in range(8))
