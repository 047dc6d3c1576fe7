"""A table as its events have left it, and the policy by which its kind behaves."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from catchten.locale import Language
from catchten.records import Record
from catchten.records.record import HUMAN
from catchten.rules import Card, Deal, Game, Rules, Tally, View
from catchten.rules.deal import shuffled
from catchten.tables import commands, messages
from catchten.tables import events as e
from catchten.tables.errors import TableError
from catchten.tables.messages import Phase
from catchten.tables.outcome import Outcome

P = TypeVar("P")
CLUB = "club"  # the host of an evening's tables, in place of a player
SCREEN = "screen"  # in place of a player, for a page that shows the table to a whole room
# No 0, O, 1, I or L. Eight of these give 8.5e11 codes.
CODE_SIGNS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


class Seat(NamedTuple):
    name: str = ""
    player: str | None = None
    bot: str | None = None
    program: bool = False
    face: str = ""
    hints: bool = False  # even if the table allows none


class Sitter(NamedTuple):
    """Someone who had a seat, and may have it back."""

    player: str
    name: str
    seat: int | None
    face: str = ""
    hints: bool = False

    @classmethod
    def at(cls, number: int, seat: Seat) -> "Sitter":
        return cls(seat.player or "", seat.name, number, seat.face, seat.hints)

    @property
    def seated(self) -> Seat:
        return Seat(self.name, self.player, face=self.face, hints=self.hints)


class UndoRequest(NamedTuple):
    seat: int
    voters: frozenset[str]  # those who have yet to agree
    at: float


class Policy:
    """All that differs between kinds of table. Each module of `kinds` has one, as its `POLICY`."""

    page = "table/table"  # the template that shows it
    has_lobby = True
    counts = False  # towards its players' records
    graded = False  # towards their levels
    rated = False  # towards their ratings in the club
    by_margin = False  # the result is the player's margin, and not who reaches the target
    allows_undo = True
    allows_play_out = True
    allows_challenge = False  # to be made from a finished game
    allows_drop = True  # once the cards are out
    allows_watching = True
    allows_seat_hints = False  # given by the host to one person
    allows_joining = False  # in a bot's seat, once the cards are out
    allows_slow_pace = False
    imported_as: str | None = None  # another kind, if its games cannot go on as they are elsewhere

    def is_host(self, table: "Table", player: str | None) -> bool:
        return player == table.host

    def allows_hints(self, table: "Table") -> bool:
        return table.setup.hints or sum(seat.player is not None for seat in table.seats) == 1

    def next_deal(self, table: "Table", chance: random.Random) -> Deal:
        rules, dealer = table.game.rules, table.game.next_dealer
        return shuffled(
            rules, chance.randrange(rules.players) if dealer is None else dealer, chance
        )

    def scripted_card(self, table: "Table") -> Card | None:
        """Return the card that a script sets for the seat to play, person or bot, if any."""
        return None

    def bot_view(self, table: "Table", seat: int) -> tuple[View, int | None]:
        """Return the view for the seat's bot, and a seed if its card must be that seed's."""
        return table.game.view(seat), None

    def before_bot(self, table: "Table") -> list[e.Event]:
        """Return the events to write to the log before a bot's card."""
        return []

    def has_target(self, table: "Table") -> bool:
        return not self.by_margin

    def is_over(self, table: "Table") -> bool:
        """Return whether play has ended. It is called only between deals."""
        return bool(table.game.winners)

    def rematch(self, table: "Table", player: str, present: Collection[str]) -> Outcome:
        """Return what happens when a player asks for more after the game has ended."""
        raise TableError("not_now")

    def events_of(self, number: int, deal: Deal | Tally) -> list[e.Event]:
        """Return the events with which this kind would log a deal from a game file."""
        if isinstance(deal, Tally):
            raise TableError("not_reviewable", number=number + 1)
        return e.events_of(deal)

    def decide(self, table: "Table", player: str, command: commands.Command) -> Outcome | None:
        """Return a command's outcome if this kind handles it itself, or else None."""
        return None

    def apply(self, table: "Table", event: e.Event, at: float) -> None:
        """Change the table by an event that belongs to this kind, and keep its state in a part."""

    def extend_view(self, table: "Table", view: messages.Changing, now: float, date: float) -> None:
        """Fill in this kind's own keys of what everyone sees."""


def among_friends(policy: Policy, seats: Sequence[Seat], *, published: bool) -> bool:
    """Return whether two or more people sit at a table that no stranger could have come to."""
    people = sum(bool(seat.player) and not seat.program for seat in seats)
    return people > 1 and policy.counts and not (published or policy.rated)


@dataclass
class Table:
    """A table as its events have left it.

    Only `apply.py` and `Policy.apply` change a table, and only a copy that nobody else has.
    """

    id: str
    policy: Policy = Policy()  # noqa: RUF009  (it has no state)
    parts: tuple[object, ...] = ()  # the state that belongs to its kind, one of each type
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
    # Each seat whose result is not its player's own doing, with the reason, such as "aided".
    not_counted: frozenset[tuple[int, str]] = frozenset()
    # The deal, seat and place in the deal from which a seat's cards were played out for it.
    played_out: frozenset[tuple[int, int, int]] = frozenset()
    # The deal, seat and number of cards played at each hint. With None, the whole deal was helped.
    helped: frozenset[tuple[int, int, int | None]] = frozenset()
    match_score: e.MatchScore | None = None  # before this game
    challenges: tuple[str, ...] = ()  # the latest that were sent to the table during this game
    sitters: tuple[str | None, ...] = ()  # by seat, the last person who played in it in this match
    imported: bool = False
    hidden: bool = False
    hidden_from: frozenset[str] = frozenset()
    public: bool = False
    published: bool = False  # it, or a table that it is the rematch of, has been public
    quick: bool = False
    absent: frozenset[int] = frozenset()  # seats that were drawn for people who have not come
    overdue: bool = False  # the next card, at a slow table
    stopped: bool = False
    cut_short: tuple[int, int] | None = None  # the deal under way then, and its cards so far
    by_bots: frozenset[tuple[int, int]] = frozenset()  # each deal and seat that a bot played in

    # A command that answers an earlier sequence number than these is stale.
    moved_seq: int = 0  # the last card, deal or undo
    rewound_seq: int = 0  # the last deal or undo
    # When the table began to wait for the next card, or for the others to be ready.
    waiting_since: float = field(default=0.0, compare=False)

    def part(self, kind: type[P]) -> P | None:
        """Return the table's state of this type, or None if its kind keeps none."""
        return next((one for one in self.parts if isinstance(one, kind)), None)

    def keep(self, part: object) -> None:
        """Store a kind's state in place of any earlier one of the same type."""
        self.parts = (*(one for one in self.parts if type(one) is not type(part)), part)

    def note_move(self, at: float) -> None:
        """Start the wait for the next move, and end any vote and any wait for the next deal."""
        self.moved_seq, self.waiting_since = self.seq, at
        self.undo, self.ready, self.overdue = None, frozenset(), False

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
    def is_slow(self) -> bool:
        return self.setup.pace == "slow" and self.policy.allows_slow_pace

    @property
    def barred(self) -> list[str]:
        return [one.player for one in self.removed]

    @property
    def awaited(self) -> set[str]:
        return {player for n in self.absent if (player := self.seats[n].player)}

    @property
    def score_so_far(self) -> e.MatchScore | None:
        """What the sides won before this game, or None if other people have taken their seats."""
        if self.match_score and self.phase == "lobby":
            pairs = zip(self.seats, self.sitters, strict=True)
            if any(seat.player not in (None, last) for seat, last in pairs):
                return None
        return self.match_score

    def has_stand_in(self, seat: int) -> bool:
        """Return whether a bot plays for the person in this seat."""
        return self.seats[seat].player in self.away or seat in self.timed_out

    def is_playing_out(self, seat: int | None) -> bool:
        own = len(self.game.deals) - 1, seat
        return bool(self.played_out) and any(one[:2] == own for one in self.played_out)

    def plays_itself(self, seat: int) -> bool:
        """Return whether the seat's card is played without asking.

        That is so when it is playing out, or has one legal card at a slow table.
        """
        forced = self.is_slow and len(self.game.view(seat).legal_cards) == 1
        return forced or self.is_playing_out(seat)

    def check_host(self, player: str) -> None:
        if not self.policy.is_host(self, player):
            raise TableError("host_only")

    def check_phase(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise TableError("not_now")

    def check_visible(self, player: str) -> None:
        if not (self.policy.allows_watching or player == self.host or player in self.people):
            raise TableError("no_watching")

    def seats_of(self, player: str | None) -> list[int]:
        """Return the player's seats. There are several where people share a device."""
        return [n for n, seat in enumerate(self.seats) if player and seat.player == player]

    def names_of(self, players: Collection[str]) -> set[tuple[int, str]]:
        """Return each seat and name that the players have had here."""
        return {(seat, name) for player, seat, name in self.named if player in players}

    def last_card_of(self, seats: Sequence[int]) -> tuple[int, int] | None:
        """Return the place in the deal and the seat of the last card that these seats played."""
        plays = self.game.last_deal.plays if self.game.last_deal else ()
        for place in reversed(range(len(plays))):
            if plays[place][0] in seats:
                return place, plays[place][0]
        return None

    def record(self, player: str | None, say: Language) -> Record:
        """Return the game file, with only the cards that the player has seen."""
        own = self.seats_of(player)
        # On a shared device the file is for all who sit at it, so it holds no one's hand.
        game = self.game.seen_by(own[0] if len(own) == 1 else None)
        names = [seat.name or say("table.player", number=n) for n, seat in enumerate(self.seats, 1)]
        return Record(game, tuple(names), seats=tuple(seat.bot or HUMAN for seat in self.seats))
