"""The slow pace, at which a table waits for each person's card and does all else by itself."""

from collections.abc import Collection

from catchten.tables import events as e
from catchten.tables import seating
from catchten.tables.errors import TableError
from catchten.tables.table import Table


def to_play(table: Table) -> str | None:
    """Return the player whose card a slow table waits for, if it waits for anyone's."""
    turn = table.game.turn
    if not table.is_slow or turn is None or table.has_stand_in(turn) or table.plays_itself(turn):
        return None
    return table.seats[turn].player


def to_deal(table: Table) -> str | None:
    """Return the host of a slow table that is full, and so waits only for the first deal."""
    full = all(seat.player for seat in table.seats)
    return table.host if table.is_slow and table.phase == "lobby" and full else None


def may_deal(table: Table, player: str | None) -> bool:
    """Return whether a player may begin the game.

    A slow table must not wait for its host, so anyone seated may once it is full or has met before.
    """
    settled = table.is_slow and bool(table.previous or to_deal(table))
    return table.policy.is_host(table, player) or (settled and player in table.people)


def unseen_by(table: Table) -> frozenset[str]:
    """Return the people who have yet to say, by `ready`, that they have seen a slow game's end."""
    ended = table.is_slow and table.phase == "finished"
    return frozenset(table.people if ended else ()) - table.ready


def is_moving(table: Table) -> bool:
    """Return whether a slow table has a card to play or a deal to begin without anyone's word.

    It stands still once bots have all its people's seats.
    """
    in_play = table.is_slow and table.phase in ("playing", "between")
    return in_play and not to_play(table) and bool(set(table.people) - table.away)


def change(table: Table, player: str, setup: e.Setup, present: Collection[str]) -> list[e.Event]:
    """Change the pace of a game in play.

    Slowing down gives their seat back to all who did not choose to leave. Going live needs
    everyone there, or the host could have a bot replace whoever is not.
    """
    table.check_host(player)
    table.check_phase("playing", "between")
    new = table.setup.model_copy(update={"pace": setup.pace})
    others_same = setup.rules() == new.rules() and all(
        getattr(setup, key) == getattr(new, key) for key in ("level", "timer", "hints", "best_of")
    )
    if not (table.policy.allows_slow_pace and others_same):
        raise TableError("not_now")
    if setup.pace == table.setup.pace:
        return []
    if setup.pace == "slow":
        staying = (one for one in table.people if one not in table.left)
        back = (event for one in staying for event in seating.come_back(table, one))
        return [e.Configured(setup=new), *back]
    for seat in table.seats:
        if seat.player and seat.player not in present and seat.player not in table.away:
            raise TableError("not_all_here", name=seat.name)
    return [e.Configured(setup=new)]


def hand_over(table: Table, player: str, seq: int) -> list[e.Event]:
    """Let a bot stand in for the player whose card is overdue, until they come back."""
    if seq < table.moved_seq:
        raise TableError("stale")
    if (late := to_play(table)) in (None, player) or not table.overdue:
        raise TableError("not_overdue")
    assert late
    host = seating.pass_host(table, [player], lent=True) if late == table.host else []
    return [*host, e.Away(player=late, away=True)]
