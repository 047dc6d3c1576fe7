"""What a table does by itself: bots' cards, the next deal, and giving up on those who are gone."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from catchten.tables import events as e
from catchten.tables import messages, pace, seating
from catchten.tables.outcome import NextDeal, Outcome
from catchten.tables.presence import Presence
from catchten.tables.table import Table


@dataclass(frozen=True)
class Timeouts:
    """How long a table waits for each thing, in seconds."""

    absence: float = 45  # before a bot stands in, or takes a seat at a rematch: a phone can wake
    ready: float = 30  # after the first player asks for the next deal
    vote: float = 30
    claim: float = 5  # before the request for a seat of someone who has gone is withdrawn
    abandoned: float = 600  # with no card, before a rated game ends as if everyone had left
    overdue: float = 3 * 24 * 3600  # before the others may give a slow table's seat to a bot
    interval: float = 60  # between an evening's rounds
    takeover: float = 3  # before a node does what another node at the table should have done
    showing: float = 0.6  # added to a timer for each seat, while the screen shows the last cards


class Timer(NamedTuple):
    """Something to do at time `at`. `about` tells it from an earlier one of its kind."""

    at: float
    kind: Literal["card", "deal", "vote_over", "timeout", "absent", "withdraw", "start", "overdue"]
    about: int | str


def next_timer(table: Table, who: Presence, timeouts: Timeouts) -> Timer | None:
    if table.is_slow and not table.undo:
        return _slow_timer(table, timeouts)
    present = who.present
    watching = _watching(table, present)
    timers = []
    # Bots never finish a game behind the backs of all its people. A rated one still notes who left.
    if (watching or table.policy.rated) and not table.is_slow:
        timers += [
            Timer(since + timeouts.absence, "absent", player)
            for player, since in who.gone.items()
            if _give_up_on(table, player, present)
        ]
    timers += [
        Timer(who.gone[one.player] + timeouts.claim, "withdraw", one.player)
        for one in table.claims
        if one.player in who.gone
    ]
    if table.undo:
        timers.append(Timer(table.undo.at + timeouts.vote, "vote_over", table.moved_seq))
    elif (turn := table.game.turn) is not None:
        player = table.seats[turn].player
        if player is None or (table.has_stand_in(turn) and watching) or table.is_playing_out(turn):
            timers.append(Timer(0, "card", table.moved_seq))
        elif ends := deadline(table, present, timeouts):
            timers.append(Timer(ends, "timeout", player))
    elif table.phase == "between" and table.ready:
        waiting = watching - table.ready
        timers.append(Timer(table.waiting_since + timeouts.ready if waiting else 0, "deal", 0))
    elif table.phase == "lobby" and table.invited_at is not None and watching:
        timers.append(
            Timer(table.invited_at + timeouts.absence if table.invited else 0, "start", 0)
        )
    elif table.phase == "lobby" and table.quick and all(seat.player for seat in table.seats):
        timers.append(Timer(0, "start", 0))
    return min(timers, key=lambda timer: timer.at, default=None)


def _slow_timer(table: Table, timeouts: Timeouts) -> Timer | None:
    if pace.is_moving(table):
        return Timer(0, "deal" if table.game.turn is None else "card", table.moved_seq)
    if pace.to_play(table) and not table.overdue:
        return Timer(table.waiting_since + timeouts.overdue, "overdue", table.moved_seq)
    return None


def waiting(table: Table, who: Presence, timeouts: Timeouts, now: float) -> messages.Waiting | None:
    """Return whom the table waits for and why, unless it is a player who is there and thinking."""

    def wait(reason: Any, players: Collection[str], until: float | None) -> messages.Waiting:
        seats = [n for n, seat in enumerate(table.seats) if seat.player in players]
        seconds = None if until is None else round(max(0, until - now), 1)
        return {"reason": reason, "seats": seats, "seconds": seconds}

    if table.undo:
        return wait("vote", table.undo.voters, table.undo.at + timeouts.vote)
    if table.is_slow:
        if (late := pace.to_play(table)) and (table.overdue or late not in who.present):
            reason: Any = "overdue" if table.overdue else "card"
            return {"reason": reason, "seats": [table.game.turn or 0], "seconds": None}
        return None
    if table.invited and table.invited_at is not None:
        return wait("rematch", table.invited, table.invited_at + timeouts.absence)
    if table.ready and (unready := _watching(table, who.present) - table.ready):
        return wait("deal", unready, table.waiting_since + timeouts.ready)
    player = None if table.game.turn is None else table.seats[table.game.turn].player
    thinking = player in who.present and player not in table.away
    if player is None or thinking or table.is_playing_out(table.game.turn):
        return None
    if not _watching(table, who.present):
        return wait("people", table.people, None)
    if player in table.away:
        return None
    return wait("return", [player], who.gone[player] + timeouts.absence)


def deadline(table: Table, present: Mapping[str, float], timeouts: Timeouts) -> float | None:
    """Return when the turn timer runs out. It runs only while someone else is kept waiting."""
    turn = table.game.turn
    if turn is None or not table.setup.timer or table.undo or table.is_slow:
        return None
    player = table.seats[turn].player
    others = [present[other] for other in _watching(table, present) if other != player]
    if player is None or table.has_stand_in(turn) or not others:
        return None
    return (
        max(table.waiting_since, min(others))
        + table.setup.timer
        + timeouts.showing * len(table.seats)
    )


def fire(timer: Timer, table: Table, present: Collection[str]) -> Outcome:
    """Return what a timer makes happen. A bot's card takes thought, and is not handled here."""
    if timer.kind == "deal":
        return [NextDeal()]
    if timer.kind == "start":
        return seating.start(table)
    if timer.kind == "overdue":
        return [e.Overdue()]
    if timer.kind == "vote_over":
        return [e.UndoRefused()]
    if timer.kind == "timeout":
        playing = set(table.seats_of(player := str(timer.about))) - table.timed_out
        return [
            e.Away(player=player, away=True, seat=table.game.turn if len(playing) > 1 else None)
        ]
    if timer.kind == "withdraw":
        return seating.withdraw(table, str(timer.about))
    return _give_up_on(table, str(timer.about), present)


def expected(table: Table) -> list[str]:
    """Return the players whose absence a timer may depend on."""
    return [table.host, *table.people, *(one.player for one in table.claims)]


def _watching(table: Table, present: Collection[str]) -> set[str]:
    return {player for player in table.people if player in present} - table.away


def _give_up_on(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    events = (
        seating.pass_host(table, present, lent=True)
        if player == table.host and table.phase != "finished"
        else []
    )
    seated = table.policy.has_lobby and table.phase in ("playing", "between")  # not at a pad
    if seated and player in set(table.people) - table.away:
        events.append(e.Away(player=player, away=True))
    return events
