"""What a table does by itself: bots' cards, the next deal, and giving up on those who are gone."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from catchten.coach import lesson
from catchten.tables import events as e
from catchten.tables import referee
from catchten.tables.attendance import Attendance
from catchten.tables.table import Table


@dataclass(frozen=True)
class Patience:
    """In seconds."""

    absence: float = 45  # before a bot stands in: enough for a phone to wake and reconnect
    ready: float = 30  # after the first player asks for the next deal
    vote: float = 30
    takeover: float = 3  # before a node does what another node at the table should have done
    showing: float = 0.6  # added to a timer for each seat, while the screen shows the last cards


class Duty(NamedTuple):
    """Something to do at time `at`. `about` tells it from an earlier one of its kind."""

    at: float
    kind: Literal["card", "deal", "vote_over", "timeout", "absent"]
    about: int | str


def next_duty(table: Table, who: Attendance, patience: Patience) -> Duty | None:
    present = who.present
    watching = _watching(table, present)
    duties = []
    # Bots never finish a game behind the backs of all its people.
    if watching:
        duties += [
            Duty(since + patience.absence, "absent", player)
            for player, since in who.gone.items()
            if _giving_up(table, player, present)
        ]
    if table.undo:
        duties.append(Duty(table.undo.at + patience.vote, "vote_over", table.moved_seq))
    elif (turn := table.game.turn) is not None:
        player = table.seats[turn].player
        if player is None or (player in table.away and watching):
            duties.append(Duty(0, "card", table.moved_seq))
        elif ends := deadline(table, present, patience):
            duties.append(Duty(ends, "timeout", player))
    elif table.phase == "between" and table.ready:
        waiting = watching - table.ready
        duties.append(Duty(table.waiting_since + patience.ready if waiting else 0, "deal", 0))
    return min(duties, key=lambda duty: duty.at, default=None)


def deadline(table: Table, present: Mapping[str, float], patience: Patience) -> float | None:
    """When the turn timer runs out. It runs only while someone else is kept waiting."""
    turn = table.game.turn
    if turn is None or not table.setup.timer or table.undo:
        return None
    player = table.seats[turn].player
    others = [present[other] for other in _watching(table, present) if other != player]
    if player is None or player in table.away or not others:
        return None
    return (
        max(table.waiting_since, min(others))
        + table.setup.timer
        + patience.showing * len(table.seats)
    )


def doing(duty: Duty, table: Table, present: Collection[str]) -> list[e.Event]:
    """The events of any duty but a bot's card, which takes thought."""
    if duty.kind == "deal":
        prepared = table.kind == "lesson"
        return [e.Dealt.of(lesson.deal(1)) if prepared else referee.dealing(table.game)]
    if duty.kind == "vote_over":
        return [e.UndoRefused()]
    if duty.kind == "timeout":
        return [e.Away(player=str(duty.about), away=True)]
    return _giving_up(table, str(duty.about), present)


def _watching(table: Table, present: Collection[str]) -> set[str]:
    return {player for player in table.people if player in present} - table.away


def _giving_up(table: Table, player: str, present: Collection[str]) -> list[e.Event]:
    events = referee.passing_host(table, present) if player == table.host else []
    if table.phase in ("playing", "between") and player in set(table.people) - table.away:
        events.append(e.Away(player=player, away=True))
    return events
