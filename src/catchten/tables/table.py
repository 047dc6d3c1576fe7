"""A table as it stands: the sum of its events."""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from catchten.locale import Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import Card, Game, Rules, Tally
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.messages import Phase
from catchten.tables.policy import Policy, policy_of

Changes = dict[str, Any]
# No 0, O, 1, I or L. Eight of these give 8.5e11 codes.
CODE_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


class Seat(NamedTuple):
    name: str = ""
    player: str | None = None
    bot: str | None = None
    program: bool = False


class Sitter(NamedTuple):
    """Someone who had a seat, and may have it back."""

    player: str
    name: str
    seat: int | None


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
    setup: e.Setup = e.Setup()  # noqa: RUF009  (it is frozen)
    game: Game = Game(Rules())  # noqa: RUF009
    previous: str | None = None  # the game that this one is the rematch of
    rematch: str | None = None
    rematched_at: float = 0

    seats: tuple[Seat, ...] = ()
    host: str = ""
    owner: str = ""  # the host by right, who has the role back on returning
    away: frozenset[str] = frozenset()
    left: frozenset[str] = frozenset()  # those of the `away` who chose to go
    timed_out: frozenset[int] = frozenset()  # seats, whose device's other seats play on
    guests: frozenset[str] = frozenset()  # everyone whose name is in the log
    named: frozenset[tuple[str, int, str]] = frozenset()  # each player, seat and name so far
    among_people: bool = False  # once the cards were out
    with_programs: bool = False  # likewise
    removed: tuple[Sitter, ...] = ()  # those who are barred
    held: tuple[Sitter, ...] = ()  # bots' seats that are theirs again when they come
    invited: frozenset[str] = frozenset()  # to a rematch, and not yet come
    invited_at: float | None = field(default=None, compare=False)
    claims: tuple[e.Claimed, ...] = ()
    refused: frozenset[str] = frozenset()  # claims, in this deal

    ready: frozenset[str] = frozenset()
    undo: UndoRequest | None = None
    undo_asked: frozenset[int] = frozenset()  # for these cards of the deal, by their place in it
    said: tuple[int, e.Said] | None = None
    hinted: tuple[int, int] | None = None  # the last hint's sequence number and seat
    substituted: tuple[int, int, str] | None = None
    # Why a seat's result is not its player's own doing, such as (0, "aided").
    marks: frozenset[tuple[int, str]] = frozenset()

    # The deal, seat and place in the deal from which a seat's cards were played out for it.
    played_out: frozenset[tuple[int, int, int]] = frozenset()
    carried: e.Carried | None = None
    sitters: tuple[str | None, ...] = ()  # by seat, the last person who played in it in this match
    assigned: e.Assigned | None = None
    original_points: list[int] | None = None
    lock: e.Lock | None = None
    imported: bool = False
    hidden: bool = False
    hidden_from: frozenset[str] = frozenset()
    public: bool = False
    published: bool = False  # it, or a table that it is the rematch of, has been public
    quick: bool = False
    drawn: e.Drawn | None = None
    drawn_at: float = field(default=0.0, compare=False)
    absent: frozenset[int] = frozenset()  # seats that were drawn for people who have not come
    stopped: bool = False
    cut_short: tuple[int, int] | None = None  # the deal under way then, and its cards so far
    by_bots: frozenset[tuple[int, int]] = frozenset()  # each deal and seat that a bot played in

    # A pad keeps all that was entered, even deals that a correction has put after the win.
    tallies: tuple[Tally, ...] = ()
    struck: tuple[Tally, ...] = ()  # since the last entry, in the order of striking
    first_dealer: int = 0

    # A command that answers an earlier sequence number than these is stale.
    moved_seq: int = 0  # the last card, deal or undo
    rewound_seq: int = 0  # the last deal or undo
    # For the next card, or for the others to be ready.
    waiting_since: float = field(default=0.0, compare=False)

    @property
    def policy(self) -> Policy:
        return policy_of(self.kind)

    @property
    def phase(self) -> Phase:
        if not self.game.deals and self.policy.has_lobby:
            return "lobby"
        if self.game.turn is not None:
            return "playing"
        return "finished" if self.stopped or self.policy.is_over(self) else "between"

    @property
    def people(self) -> list[str]:
        """The players who have seats, in seat order."""
        return list(dict.fromkeys(seat.player for seat in self.seats if seat.player))

    @property
    def barred(self) -> list[str]:
        return [one.player for one in self.removed]

    @property
    def awaited(self) -> set[str]:
        return {player for n in self.absent if (player := self.seats[n].player)}

    @property
    def deals_assigned(self) -> int:
        return len(self.assigned.deals) + self.assigned.missing if self.assigned else 0

    @property
    def tally(self) -> e.Carried | None:
        """What the sides won before this game, unless other people have taken their seats."""
        if self.carried and self.phase == "lobby":
            pairs = zip(self.seats, self.sitters, strict=True)
            return (
                None
                if any(seat.player not in (None, last) for seat, last in pairs)
                else self.carried
            )
        return self.carried

    def has_stand_in(self, seat: int) -> bool:
        """Whether a bot plays for the person in this seat."""
        return self.seats[seat].player in self.away or seat in self.timed_out

    def is_playing_out(self, seat: int | None) -> bool:
        own = len(self.game.deals) - 1, seat
        return bool(self.played_out) and any(one[:2] == own for one in self.played_out)

    def check_host(self, player: str) -> None:
        if not self.policy.is_host(self, player):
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

    def names_of(self, players: Collection[str]) -> set[tuple[int, str]]:
        """Each seat and name that the players have had here."""
        return {(seat, name) for player, seat, name in self.named if player in players}

    def last_card_of(self, seats: Sequence[int]) -> tuple[int, int] | None:
        """Its place in the deal, and its seat."""
        plays = self.game.last_deal.plays if self.game.last_deal else ()
        for place in reversed(range(len(plays))):
            if plays[place][0] in seats:
                return place, plays[place][0]
        return None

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
        table = object.__new__(Table)  # `replace` would take longer than playing the card does
        vars(table).update(vars(self), seq=self.seq + 1, **self._changes(event, self.seq + 1, at))
        return table

    def _changes(self, event: e.Event, seq: int, at: float) -> Changes:
        moved: Changes = {"moved_seq": seq, "waiting_since": at, "undo": None, "ready": frozenset()}
        match event:
            case e.Played():
                game = self.game.play(Card.parse(event.card))
                return {**moved, **self._by_a_bot(self.game.turn or 0), "game": game}
            case e.Dealt():
                deal = event.deal(self.game.rules)
                moved["among_people"] = self.among_people or len(self.people) > 1
                moved["with_programs"] = self.with_programs or any(s.program for s in self.seats)
                moved["undo_asked"] = moved["refused"] = frozenset()
                moved |= {} if self.game.deals else self._begun()
                return {**moved, "game": self.game.add(deal), "rewound_seq": seq}
            case e.Undone():
                place, _ = self.last_card_of([event.seat]) or (0, 0)
                moved["undo_asked"] = frozenset(n for n in self.undo_asked if n < place)
                moved |= self._marked([event.seat], "aided") | self._stop_playing_out(
                    event.seat, place
                )
                return {**moved, "game": self.game.undo(event.seat), "rewound_seq": seq}
            case e.Hinted():
                return {"hinted": (seq, event.seat), **self._marked([event.seat], "aided")}
            case e.Substituted():
                marks = self._marked([] if event.warming else range(len(self.seats)), "weaker_bots")
                return {"substituted": (seq, event.seat, event.level), **marks}
            case e.Imported():
                known = {"marks": frozenset(event.marks), "played_out": frozenset(event.played_out)}
                return {"among_people": event.among_people, "imported": True, **known}
            case e.PlayingOut():
                return self._playing_out([event.seat])
            case e.Stopped():
                return {**moved, **self._stop()}
            case e.Published():
                return {"public": event.public, "published": True, "quick": event.quick}
            case e.Drawn():
                absent = (n for n, seat in enumerate(self.seats) if seat.player and event.deals)
                return {"drawn": event, "drawn_at": at, "absent": frozenset(absent)}
            case e.Arrived():
                return {"absent": self.absent - set(self.seats_of(event.player))}
            case e.Assigned():
                return {"assigned": event}
            case e.BotsChanged():
                return {
                    "assigned": self.assigned and self.assigned.model_copy(update={"edition": 0})
                }
            case e.Branched():
                return {"original_points": event.points, "lock": event.lock}
            case e.Carried():
                sitters = tuple(event.players or (seat.player for seat in self.seats))
                return {"carried": event, "previous": event.previous, "sitters": sitters}
            case e.Hidden(player=str(player)):
                return {"hidden_from": self.hidden_from | {player}}
            case e.Hidden():
                return {"hidden": event.hidden}
            case e.Renamed():
                seats = list(self.seats)
                seats[event.seat] = seats[event.seat]._replace(name=event.name)
                named = (event.player, event.seat, event.name)
                return {"seats": tuple(seats), "named": self.named | {named}}
            case e.Transferred():
                return self._transferred(event)
            case e.Tallied():
                honours: dict[Any, Any] = event.honours
                dealer, tallies = self.dealer_of(event.deal), list(self.tallies)
                tally = Tally(self.game.rules, dealer, tuple(event.cards), **honours)
                tallies[event.deal : event.deal + 1] = [tally]
                restored = self.struck[-1:] == tuple(tallies[len(self.tallies) :])
                struck = self.struck[:-1] if restored else ()
                return {**moved, **self._scored(tallies), "struck": struck}
            case e.Erased():
                struck = (*self.struck, self.tallies[-1])
                return {**moved, **self._scored(self.tallies[:-1]), "struck": struck}
            case e.Opened():
                facts = event.model_dump(include={"host", "kind", "first_dealer"})
                facts["code"] = event.code or _code_of(self.id)
                return {**facts, "owner": event.host, **self._set_up(event.setup, event.start)}
            case e.Configured():
                old, new = (
                    (s.players, s.rules().sides, s.best_of) for s in (self.setup, event.setup)
                )
                return {
                    **self._set_up(event.setup),
                    "carried": self.carried if old == new else None,
                }
            case e.Seated():
                return self._seated(event, at)
            case e.Barred():
                return self._barred(event)
            case e.Held():
                held = [one for one in self.held if one.seat != event.seat]
                held.append(Sitter(event.player, event.name, event.seat))
                return {"held": tuple(held), "guests": self.guests | {event.player}}
            case e.Withdrawn():
                return {
                    "claims": tuple(one for one in self.claims if one.player != event.player),
                    "held": tuple(one for one in self.held if one.player != event.player),
                }
            case e.Unbarred():
                return {"removed": tuple(s for s in self.removed if s.player != event.player)}
            case e.HostPassed():
                return {"host": event.player, "owner": self.owner if event.lent else event.player}
            case e.Invited():
                return {"invited": self.invited | {event.player}, "invited_at": at}
            case e.Accepted():
                return {"invited": self.invited - {event.player}}
            case e.Claimed():
                return {"claims": (*self.claims, event), "guests": self.guests | {event.player}}
            case e.ClaimRefused():
                claims = tuple(claim for claim in self.claims if claim.player != event.player)
                return {"claims": claims, "refused": self.refused | {event.player}}
            case e.Readied():
                since = self.waiting_since if self.ready else at
                return {"ready": self.ready | {event.player}, "waiting_since": since}
            case e.UndoAsked():
                place, _ = self.last_card_of([event.seat]) or (0, 0)
                request = UndoRequest(event.seat, frozenset(event.voters), at)
                return {"undo": request, "undo_asked": self.undo_asked | {place}}
            case e.UndoAgreed():
                if not self.undo:  # in the first release a vote could outlast a change of seats
                    return {}
                return {"undo": self.undo._replace(voters=self.undo.voters - {event.player})}
            case e.UndoRefused():
                return self._vote_over(at)
            case e.Away(seat=int(seat)):
                return {"timed_out": self.timed_out | {seat}}
            case e.Away(away=True):
                left = self.left | {event.player} if event.left else self.left
                return {"away": self.away | {event.player}, "left": left}
            case e.Away():
                own, turn = self.seats_of(event.player), self.game.turn
                stood_in = turn is not None and turn in own and self.has_stand_in(turn)
                return {
                    "away": self.away - {event.player},
                    "left": self.left - {event.player},
                    "timed_out": self.timed_out - set(own),
                    "waiting_since": at if stood_in else self.waiting_since,
                }
            case e.Said():
                return {"said": (seq, event)}
            case e.Rematched():
                return {
                    "rematch": event.table,
                    "rematched_at": self.rematched_at if self.rematch else at,
                }

    def _begun(self) -> Changes:
        """At the first deal it is settled whether the tally goes on."""
        tally = self.tally
        before = self.sitters if tally else [None] * len(self.seats)
        sitters = (seat.player or last for seat, last in zip(self.seats, before, strict=True))
        return {"carried": tally, "sitters": tuple(sitters)}

    def _barred(self, event: e.Barred) -> Changes:
        seat = next(iter(self.seats_of(event.player)), None)
        name = event.name if seat is None else self.seats[seat].name
        sitter = Sitter(event.player, name, event.seat if seat is None else seat)
        return {
            "removed": (*self.removed, sitter),
            "held": tuple(one for one in self.held if one.player != event.player),
            "guests": self.guests | {event.player},
            "owner": self.host if event.player == self.owner else self.owner,
        }

    def _seated(self, event: e.Seated, at: float) -> Changes:
        seats = list(self.seats)
        seats[event.seat] = Seat(event.name, event.player, event.bot, event.program)
        people = {seat.player for seat in seats if seat.player}
        changes: Changes = {
            "seats": tuple(seats),
            "guests": self.guests | people,
            "named": self.named | {(event.player or "", event.seat, event.name)},
            "away": self.away & people,
            "left": self.left & people,
            "timed_out": self.timed_out - {event.seat},
            "invited": self.invited & people,
            "claims": tuple(claim for claim in self.claims if claim.player not in people),
        }
        if event.player:
            kept = (one for one in self.held if one.seat != event.seat)
            changes["held"] = tuple(one for one in kept if one.player != event.player)
        if event.player and self.game.deals:
            changes["sitters"] = _with(self.sitters, event.seat, event.player)
            changes |= {"among_people": True, **self._marked([event.seat], "joined_late")}
            changes["with_programs"] = self.with_programs or event.program
            changes |= self._stop_playing_out(event.seat, self.game.rules.cards_dealt)
        if self.undo:  # a vote does not outlast a change of seats
            changes |= self._vote_over(at)
        return changes

    def _transferred(self, event: e.Transferred) -> Changes:
        seats, old, new = list(self.seats), self.seats[event.seat].player, event.player
        seats[event.seat] = seats[event.seat]._replace(player=new, name=event.name)
        changes: Changes = {key: new for key in ("host", "owner") if getattr(self, key) == old}
        for key in ("away", "left", "invited", "ready", "hidden_from"):
            changes[key] = frozenset(new if one == old else one for one in getattr(self, key))
        changes["sitters"] = tuple(new if one == old else one for one in self.sitters)
        if self.undo and old in self.undo.voters:
            changes["undo"] = self.undo._replace(voters=self.undo.voters - {old} | {new})
        named = self.named | {(new, event.seat, event.name)}
        return {**changes, "seats": tuple(seats), "guests": self.guests | {new}, "named": named}

    def _by_a_bot(self, seat: int) -> Changes:
        """For a card of the seat."""
        player = self.seats[seat].player
        if (player and not self.has_stand_in(seat)) or self.is_playing_out(seat):
            return {}
        by_bots = self.by_bots | {(len(self.game.deals) - 1, seat)}
        return {"by_bots": by_bots, **self._marked([seat] if player else [], "stood_in")}

    def _playing_out(self, seats: Iterable[int]) -> Changes:
        place = len(self.game.last_deal.plays) if self.game.last_deal else 0
        started = {(len(self.game.deals) - 1, seat, place) for seat in seats}
        return {"played_out": self.played_out | started}

    def _stop(self) -> Changes:
        """Whoever is absent has left the deal that is under way, or else the next."""
        number, gone = len(self.game.scores), self.away | self.awaited
        left = {(number, n) for n, seat in enumerate(self.seats) if seat.bot or seat.player in gone}
        changes: Changes = {"stopped": True, "by_bots": self.by_bots | left}
        if (deal := self.game.last_deal) and deal.turn is not None:
            seats = [n for n in range(len(self.seats)) if not self.is_playing_out(n)]
            changes |= {"cut_short": (number, len(deal.plays)), **self._playing_out(seats)}
            changes |= self._marked(seats, "stopped")
        return changes

    def _stop_playing_out(self, seat: int, since: int) -> Changes:
        """In this deal the seat stops playing out, as do all who began at `since` or later."""
        last = len(self.game.deals) - 1
        kept = {
            (n, s, at) for n, s, at in self.played_out if n < last or (s != seat and at < since)
        }
        return {"played_out": frozenset(kept)}

    def _vote_over(self, at: float) -> Changes:
        """The turn timer stood still during the vote, and goes on from there."""
        paused = at - max(self.undo.at, self.waiting_since) if self.undo else 0
        return {"undo": None, "waiting_since": self.waiting_since + paused}

    def _marked(self, seats: Iterable[int], mark: str) -> Changes:
        return {"marks": self.marks | {(seat, mark) for seat in seats}}

    def _scored(self, tallies: Sequence[Tally]) -> Changes:
        game = Game(self.game.rules)
        for tally in tallies:
            game = game if game.winners else game.add(tally)
        return {"tallies": tuple(tallies), "game": game}

    def _set_up(self, setup: e.Setup, start: list[int] | None = None) -> Changes:
        seats = (self.seats + (Seat(),) * setup.players)[: setup.players]
        held = tuple(one for one in self.held if (one.seat or 0) < setup.players)
        game = Game(setup.rules(), start=start)
        return {"setup": setup, "game": game, "seats": seats, "held": held}


def _with(players: tuple[str | None, ...], seat: int, player: str) -> tuple[str | None, ...]:
    return (*players[:seat], player, *players[seat + 1 :])


def _code_of(table_id: str) -> str:
    """The short code is as hard to guess as the id, up to its length."""
    digest = hashlib.sha256(f"code {table_id}".encode()).digest()
    return "".join(CODE_SIGNS[int.from_bytes(digest[n::8]) % len(CODE_SIGNS)] for n in range(8))
