"""A table as it stands: the sum of its events."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from catchten.locale import Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import Card, CatchTenError, Deal, Game, Rules
from catchten.tables import events as e

Phase = Literal["lobby", "playing", "between", "finished"]


class TableError(CatchTenError):
    """A table refuses a request."""


class Seat(NamedTuple):
    name: str = ""
    player: str | None = None
    bot: str | None = None


class UndoRequest(NamedTuple):
    seat: int
    voters: frozenset[str]  # those who have yet to agree
    at: float


@dataclass(frozen=True)
class Table:
    id: str
    seq: int = 0
    code: str = ""
    host: str = ""
    setup: e.Setup = e.Setup()  # noqa: RUF009  (it is frozen)
    game: Game = Game(Rules())  # noqa: RUF009
    seats: tuple[Seat, ...] = ()
    away: frozenset[str] = frozenset()
    barred: frozenset[str] = frozenset()
    ready: frozenset[str] = frozenset()
    undo: UndoRequest | None = None
    said: tuple[int, e.Said] | None = None
    rematch: str | None = None
    # A command that answers an earlier sequence number than these is stale.
    moved_seq: int = 0  # the last card, deal or undo
    rewound_seq: int = 0  # the last deal or undo
    waiting_since: float = 0.0  # for the next card, or for the others to be ready

    @property
    def phase(self) -> Phase:
        if not self.game.deals:
            return "lobby"
        if self.game.turn is not None:
            return "playing"
        return "finished" if self.game.winners else "between"

    @property
    def people(self) -> list[str]:
        """The players who have seats, in seat order."""
        return list(dict.fromkeys(seat.player for seat in self.seats if seat.player))

    def seats_of(self, player: str | None) -> list[int]:
        """Several, where people share a device."""
        return [n for n, seat in enumerate(self.seats) if player and seat.player == player]

    def record(self, player: str | None, say: Language) -> Record:
        """The game file, with only the cards that the player has seen."""
        own = self.seats_of(player)
        # On a shared device the file is for all who sit at it, so it holds no one's hand.
        game = self.game.seen_by(own[0] if len(own) == 1 else None)
        names = [seat.name or say("table.player", number=n) for n, seat in enumerate(self.seats, 1)]
        return Record(game, tuple(names), seats=tuple(seat.bot or HUMAN for seat in self.seats))

    def after(self, event: e.Event, at: float) -> "Table":
        return replace(self, seq=self.seq + 1, **self._changes(event, self.seq + 1, at))

    def _changes(self, event: e.Event, seq: int, at: float) -> dict[str, Any]:
        moved: dict[str, Any] = {
            "moved_seq": seq,
            "waiting_since": at,
            "undo": None,
            "ready": frozenset(),
        }
        match event:
            case e.Played():
                return {**moved, "game": self.game.play(Card.parse(event.card))}
            case e.Dealt():
                hands = [[map(Card.parse, hand) for hand in seat] for seat in event.hands]
                deal = Deal(self.game.rules, event.dealer, Card.parse(event.turned), hands)
                return {**moved, "game": self.game.add(deal), "rewound_seq": seq}
            case e.Undone():
                return {**moved, "game": self.game.undo(event.seat), "rewound_seq": seq}
            case e.Opened():
                return {"host": event.host, "code": event.code, **self._set_up(event.setup)}
            case e.Configured():
                return self._set_up(event.setup)
            case e.Seated():
                seats = list(self.seats)
                seats[event.seat] = Seat(event.name, event.player, event.bot)
                return {"seats": tuple(seats)}
            case e.Barred():
                return {"barred": self.barred | {event.player}, "undo": None}
            case e.HostPassed():
                return {"host": event.player}
            case e.Readied():
                since = self.waiting_since if self.ready else at
                return {"ready": self.ready | {event.player}, "waiting_since": since}
            case e.UndoAsked():
                return {"undo": UndoRequest(event.seat, frozenset(event.voters), at)}
            case e.UndoAgreed():
                assert self.undo
                return {"undo": self.undo._replace(voters=self.undo.voters - {event.player})}
            case e.UndoRefused():
                return {"undo": None, "waiting_since": at}
            case e.Away(away=True):
                return {"away": self.away | {event.player}}
            case e.Away():
                return {"away": self.away - {event.player}, "waiting_since": at}
            case e.Said():
                return {"said": (seq, event)}
            case e.Rematched():
                return {"rematch": event.table}

    def _set_up(self, setup: e.Setup) -> dict[str, Any]:
        seats = (self.seats + (Seat(),) * setup.players)[: setup.players]
        return {"setup": setup, "game": Game(setup.rules()), "seats": seats}
