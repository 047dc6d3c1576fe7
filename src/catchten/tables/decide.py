"""Decide what a player's command makes happen, or why it is refused."""

from collections.abc import Collection
from dataclasses import replace

from catchten.bots import heuristics
from catchten.rules import Card, View
from catchten.tables import commands as c
from catchten.tables import events as e
from catchten.tables import pace, seating
from catchten.tables.errors import TableError
from catchten.tables.outcome import Outcome
from catchten.tables.settled import Reason, settled
from catchten.tables.table import SCREEN, Table

# Past this a table refuses what its game can do without, so that it never becomes slow to load.
MOST_EVENTS = 20_000
_DISPENSABLE = {
    "say",
    "undo",
    "sit",
    "choose_face",
    "allow_hints",
    "first_dealer",
    "configure",
    "publish",
    "claim",
    "readmit",
    "enter",
    "restore",
}


def decide(table: Table, player: str, command: c.Command, present: Collection[str]) -> Outcome:
    """Return what a player's command makes happen, or raise TableError.

    `present` are the players who have the table open.
    """
    if command.v != c.PROTOCOL:
        raise TableError("old_client")
    if player == SCREEN:
        raise TableError("not_seated")
    if command.seq > table.seq:
        raise TableError("stale")
    if table.seq > MOST_EVENTS and command.type in _DISPENSABLE:
        raise TableError("table_full")
    if table.hidden and command.type in ("play", "play_out"):  # from a page that was left open
        return [
            e.Hidden(hidden=False),
            *decide(replace(table, hidden=False), player, command, present),
        ]
    if (outcome := table.policy.decide(table, player, command)) is not None:
        return outcome
    match command:
        case c.Sit():
            return seating.sit(table, player, command)
        case c.ChooseFace():
            return seating.choose_face(table, player, command)
        case c.AllowHints():
            return seating.allow_hints(table, player, command)
        case c.Configure() if table.phase != "lobby":
            return pace.change(table, player, command.setup.checked(), present)
        case c.Configure():
            return seating.configure(table, player, command.setup)
        case c.Publish():
            return seating.publish(table, player, command.public)
        case c.Remove():
            return seating.remove(table, player, command.seat, command.name)
        case c.Readmit():
            return seating.readmit(table, player, command.number, present)
        case c.Claim():
            return seating.claim(table, player, command)
        case c.Admit():
            return seating.admit(table, player, command)
        case c.Plain(type="start"):
            if not pace.may_deal(table, player):
                raise TableError("host_only")
            table.check_phase("lobby")
            if not set(table.people) - table.invited:
                raise TableError("nobody_seated")
            return seating.start(table)
        case c.Plain(type="leave"):
            return seating.leave(table, player, present)
    host_for_others = player == table.host and set(table.people) - table.left
    if not (table.seats_of(player) or (host_for_others and command.type == "rematch")):
        raise TableError("not_seated")
    # Whoever does anything at the table is back at it, but not for another on the same device.
    own_turn = isinstance(command, c.Play) and table.game.turn in table.timed_out
    back = player in table.away or command.type == "back" or own_turn
    outcome = _take_part(table, player, command, present)
    return [*seating.come_back(table, player), *outcome] if back else outcome


def _take_part(table: Table, player: str, command: c.Command, present: Collection[str]) -> Outcome:
    match command:
        case c.Play():
            return _play(table, player, command)
        case c.Enter() | c.CorrectFirstDealer() | c.Plain(type="restore"):
            raise TableError("not_now")
        case c.Say():
            own = table.seats_of(player)
            seat = next((n for n in own if n == table.game.turn), own[0])
            return [e.Said(seat=seat, phrase=command.phrase)]
        case c.Vote():
            return _vote(table, player, command)
        case c.Plain(type="hand_over"):
            return pace.hand_over(table, player, command.seq)
        case c.Plain(type="ready") if table.is_slow:
            return [e.Readied(player=player)] if player in pace.unseen_by(table) else []
        case c.Plain(type="ready"):
            if table.phase != "between" or command.seq < table.moved_seq:
                raise TableError("stale")
            return [] if player in table.ready else [e.Readied(player=player)]
        case c.Plain(type="play_out"):
            return _play_out(table, player, command.seq)
        case c.Plain(type="undo"):
            return _undo(table, player, command.seq)
        case c.Plain(type="rematch"):
            table.check_phase("finished")
            if player in table.barred:
                raise TableError("barred")
            return [] if table.rematch else table.policy.rematch(table, player, present)
    return []


def _seat_to_play(table: Table, player: str, seq: int) -> int:
    seat = table.game.turn
    if seq < table.moved_seq or table.is_playing_out(seat):
        raise TableError("stale")
    if seat is None or seat not in table.seats_of(player):
        raise TableError("not_your_turn")
    return seat


def _play(table: Table, player: str, command: c.Play) -> Outcome:
    _seat_to_play(table, player, command.seq)
    card, scripted = Card.parse(command.card), table.policy.scripted_card(table)
    if scripted not in (None, card):
        raise TableError("off_script", card=str(scripted))
    return [e.Played(card=str(card))]


def why_play_out(table: Table, view: View) -> Reason | None:
    """Return why the seat to play, whose `view` this is, may play out; None if it may not."""
    offered = table.policy.allows_play_out and not table.undo
    return settled(view, by_margin=table.policy.by_margin) if offered else None


def _play_out(table: Table, player: str, seq: int) -> Outcome:
    seat = _seat_to_play(table, player, seq)
    if not why_play_out(table, table.game.view(seat)):
        raise TableError("not_settled")
    return [e.PlayingOut(seat=seat)]


def automatic_card(table: Table, seat: int) -> Card | None:
    """Return the card of the seat to play, if no bot is needed to choose it."""
    if table.plays_itself(seat):
        return heuristics.choose(table.game.view(seat))
    return table.policy.scripted_card(table)


def allows_undo(table: Table) -> bool:
    """Return whether cards may be taken back.

    A slow table has no undo, since the others are not there to agree.
    """
    return table.policy.allows_undo and not table.is_slow


def _card_to_undo(table: Table, player: str | None) -> tuple[int, int] | None:
    if not allows_undo(table) or table.undo or table.stopped or table.phase == "finished":
        return None
    return table.last_card_of(table.seats_of(player))


def can_undo(table: Table, player: str | None) -> bool:
    card = _card_to_undo(table, player)
    return card is not None and card[0] not in table.undo_asked


def _undo(table: Table, player: str, seq: int) -> Outcome:
    if seq < table.rewound_seq:
        raise TableError("stale")
    if (card := _card_to_undo(table, player)) is None:
        raise TableError("nothing_to_undo")
    place, seat = card
    if place in table.undo_asked:
        raise TableError("undo_once")
    voters = [other for other in table.people if other != player and other not in table.away]
    return [e.UndoAsked(seat=seat, voters=voters) if voters else e.Undone(seat=seat)]


def _vote(table: Table, player: str, command: c.Vote) -> Outcome:
    if not table.undo or player not in table.undo.voters:
        raise TableError("no_vote")
    if not command.agree:
        return [e.UndoRefused()]
    last = table.undo.voters == {player}
    return [e.Undone(seat=table.undo.seat) if last else e.UndoAgreed(player=player)]


def seat_to_hint(table: Table, player: str) -> int:
    seat = table.game.turn
    if seat is None or seat not in table.seats_of(player):
        raise TableError("not_your_turn")
    if not (table.policy.allows_hints(table) or table.seats[seat].hints):
        raise TableError("no_hints")
    return seat


def note_hint(table: Table, seat: int, seq: int) -> Outcome:
    """Record a hint that was asked for at `seq`, once for each card."""
    if seq < table.moved_seq:
        raise TableError("stale")
    return [] if table.hinted and table.hinted[0] > table.moved_seq else [e.Hinted(seat=seat)]


def can_challenge(table: Table, player: str | None) -> bool:
    """Return whether the player can make a challenge of this game.

    It must be their own finished game against bots.
    """
    if table.among_people or not (table.policy.allows_challenge and table.game.winners):
        return False
    return table.people == [player] and len(table.seats_of(player)) == 1


def rename(table: Table, renamed: e.Renamed) -> Outcome:
    seat = table.seats[renamed.seat]
    if seat.player != renamed.player or seat.name == renamed.name:
        return []
    if table.seq > MOST_EVENTS and renamed.name:
        raise TableError("table_full")
    return [*seating.make_way(table, renamed.name), renamed]
