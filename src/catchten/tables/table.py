"""A table as it stands: the sum of its events."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from catchten.locale import Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import Card, Deal, Game, Rules, Tally
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.messages import Phase
from catchten.tables.policy import Policy, policy_of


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
    kind: str = "game"
    code: str = ""
    host: str = ""
    setup: e.Setup = e.Setup()  # noqa: RUF009  (it is frozen)
    game: Game = Game(Rules())  # noqa: RUF009
    seats: tuple[Seat, ...] = ()
    away: frozenset[str] = frozenset()
    guests: frozenset[str] = frozenset()  # everyone who has ever had a seat
    among_people: bool = False  # when the cards first went out
    barred: frozenset[str] = frozenset()
    ready: frozenset[str] = frozenset()
    undo: UndoRequest | None = None
    said: tuple[int, e.Said] | None = None
    rematch: str | None = None
    hinted: tuple[int, int] | None = None  # the last hint's sequence number and seat
    aided: frozenset[int] = frozenset()  # the seats that have had a hint or an undo
    # A pad keeps all that was entered, even deals that a correction has put after the win.
    tallies: tuple[Tally, ...] = ()
    first_dealer: int = 0
    # A command that answers an earlier sequence number than these is stale.
    moved_seq: int = 0  # the last card, deal or undo
    rewound_seq: int = 0  # the last deal or undo
    waiting_since: float = 0.0  # for the next card, or for the others to be ready

    @property
    def policy(self) -> Policy:
        return policy_of(self.kind)

    @property
    def phase(self) -> Phase:
        if not self.game.deals and self.policy.has_lobby:
            return "lobby"
        if self.game.turn is not None:
            return "playing"
        return "finished" if self.policy.is_over(self) else "between"

    @property
    def people(self) -> list[str]:
        """The players who have seats, in seat order."""
        return list(dict.fromkeys(seat.player for seat in self.seats if seat.player))

    def check_host(self, player: str) -> None:
        if player != self.host:
            raise TableError("host_only")

    def check_phase(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise TableError("not_now")

    def check_visible(self, player: str) -> None:
        if not (self.policy.allows_watching or player == self.host or player in self.people):
            raise TableError("no_watching")

    def dealer_of(self, tally: int) -> int:
        return (self.first_dealer + tally) % self.setup.players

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

    def after_all(self, events: Iterable[e.Event], at: float) -> "Table":
        table = self
        for event in events:
            table = table.after(event, at)
        return table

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
                moved["among_people"] = self.among_people or len(self.people) > 1
                return {**moved, "game": self.game.add(deal), "rewound_seq": seq}
            case e.Undone():
                game, aided = self.game.undo(event.seat), self.aided | {event.seat}
                return {**moved, "game": game, "rewound_seq": seq, "aided": aided}
            case e.Hinted():
                return {"hinted": (seq, event.seat), "aided": self.aided | {event.seat}}
            case e.Tallied():
                honours: dict[Any, Any] = event.honours
                dealer, tallies = self.dealer_of(event.deal), list(self.tallies)
                tally = Tally(self.game.rules, dealer, tuple(event.cards), **honours)
                tallies[event.deal : event.deal + 1] = [tally]
                return {**moved, **self._scored(tallies)}
            case e.Erased():
                return {**moved, **self._scored(self.tallies[:-1])}
            case e.Opened():
                facts = event.model_dump(include={"host", "code", "kind", "first_dealer"})
                return {**facts, **self._set_up(event.setup, event.start)}
            case e.Configured():
                return self._set_up(event.setup)
            case e.Seated():
                seats = list(self.seats)
                seats[event.seat] = Seat(event.name, event.player, event.bot)
                return {
                    "seats": tuple(seats),
                    "guests": self.guests.union(filter(None, [event.player])),
                }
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

    def _scored(self, tallies: Sequence[Tally]) -> dict[str, Any]:
        game = Game(self.game.rules)
        for tally in tallies:
            game = game if game.winners else game.add(tally)
        return {"tallies": tuple(tallies), "game": game}

    def _set_up(self, setup: e.Setup, start: list[int] | None = None) -> dict[str, Any]:
        seats = (self.seats + (Seat(),) * setup.players)[: setup.players]
        return {"setup": setup, "game": Game(setup.rules(), start=start), "seats": seats}
