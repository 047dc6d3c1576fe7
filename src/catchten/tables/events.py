"""What can happen at a table. These are stored, so a field once released keeps its meaning.

A player is an id: the hash of their first token.
Seats count from 0, and cards are codes such as `TH`.
"""

import hashlib
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from catchten.rules import Card, Deal, Rules
from catchten.tables.model import Model, RuleFields

Pace = Literal["live", "slow"]


class Setup(RuleFields):
    """The rules, the bots' level, the seconds for a turn (0: no timer), and hints among people."""

    level: str = "expert"
    timer: int = 0
    hints: bool = False
    best_of: Literal[1, 3, 5] = 1
    pace: Pace = "live"


class Lock(Model):
    """Cards that are only for those who have finished the first `deals` of a challenge."""

    challenge: str
    deals: int


class Opened(Model):
    type: Literal["opened"] = "opened"
    host: str
    code: str = ""  # if empty, it follows from the table's id
    setup: Setup
    kind: Annotated[str, Field(pattern="^[a-z_]+$")] = "game"  # a module of `kinds`
    start: list[int] | None = None
    first_dealer: int = 0  # at a score pad


class Configured(Model):
    """The table has a new setup. Once the cards are out, only its pace differs."""

    type: Literal["configured"] = "configured"
    setup: Setup


class Seated(Model):
    """A player, a bot, or with neither nobody, now has the seat. A player may be a `program`."""

    type: Literal["seated"] = "seated"
    seat: int
    name: str = ""
    player: str | None = None
    bot: str | None = None
    program: bool = False
    face: str = ""
    hints: bool = False


class FaceChosen(Model):
    type: Literal["face_chosen"] = "face_chosen"
    seat: int
    face: str
    player: str | None = None


class HintsAllowed(Model):
    """Whether whoever has this seat may take hints, at a table where the others may not."""

    type: Literal["hints_allowed"] = "hints_allowed"
    seat: int
    allowed: bool


class Barred(Model):
    """The player may not sit. In a later game, `name` and `seat` are those that they last had."""

    type: Literal["barred"] = "barred"
    player: str
    name: str = ""
    seat: int | None = None
    face: str = ""
    hints: bool = False


class Unbarred(Model):
    type: Literal["unbarred"] = "unbarred"
    player: str


class HostPassed(Model):
    """With `lent`, only until the absent host returns."""

    type: Literal["host_passed"] = "host_passed"
    player: str
    lent: bool = False


class Invited(Model):
    """At a rematch the player's seats are held, and the deal waits a while for them."""

    type: Literal["invited"] = "invited"
    player: str


class Accepted(Model):
    type: Literal["accepted"] = "accepted"
    player: str


class Held(Model):
    """A bot has the seat only until this player comes back."""

    type: Literal["held"] = "held"
    player: str
    seat: int
    name: str
    face: str = ""
    hints: bool = False


class Withdrawn(Model):
    """The player no longer asks for a seat, and none is held for them."""

    type: Literal["withdrawn"] = "withdrawn"
    player: str


class Claimed(Model):
    """A latecomer asks the host for a bot's seat."""

    type: Literal["claimed"] = "claimed"
    seat: int
    name: str
    player: str
    program: bool = False


class ClaimRefused(Model):
    type: Literal["claim_refused"] = "claim_refused"
    player: str


class Substituted(Model):
    """The next card was chosen by a weaker bot than the seat's own.

    That costs the game its place in the record, unless the engine was only `warming` up.
    """

    type: Literal["substituted"] = "substituted"
    seat: int
    level: str
    warming: bool = False


class Imported(Model):
    """What an export said of the game, beyond its cards. `versions.py` explains `taken_back`."""

    type: Literal["imported"] = "imported"
    among_people: bool
    marks: list[tuple[int, str]]
    played_out: list[tuple[int, int, int]] = []  # noqa: RUF012  (pydantic copies it)
    taken_back: list[str] = []  # noqa: RUF012
    helped: list[tuple[int, int, int | None]] = []  # noqa: RUF012


class Dealt(Model):
    type: Literal["dealt"] = "dealt"
    dealer: int
    turned: str
    hands: list[list[list[str]]]

    @classmethod
    def of(cls, deal: Deal) -> "Dealt":
        hands = [[[str(card) for card in hand] for hand in seat] for seat in deal.hands]
        return cls(dealer=deal.dealer, turned=str(deal.turned), hands=hands)

    def deal(self, rules: Rules) -> Deal:
        hands = [[map(Card.parse, hand) for hand in seat] for seat in self.hands]
        return Deal(rules, self.dealer, Card.parse(self.turned), hands)

    @property
    def fingerprint(self) -> str:
        """A hash of the turned card and the hands, which ignores the order of a hand's cards."""
        hands = " ".join("".join(sorted(hand)) for seat in self.hands for hand in seat)
        return hashlib.sha256(f"{self.turned} {hands}".encode()).hexdigest()[:32]


class SetDeals(Model):
    """The table is one player's attempt at a challenge's deals.

    `lines` are the cards of each deal as they fell in the game that the challenge was made from.
    The attempt counts if it ends before `counts_until`, or if that is None. It is ranked among
    those made against the same `edition` of the bots, or with an edition of 0 among none.

    An imported attempt whose `challenge` is not here has None, and lacks `missing` deals.
    """

    type: Literal["assigned"] = "assigned"
    challenge: str | None
    day: str | None
    deals: list[Dealt]
    lines: list[list[str]]
    counts_until: float | None
    edition: int = 1
    missing: int = 0

    @property
    def count(self) -> int:
        return len(self.deals) + self.missing


class BotsChanged(Model):
    """An upgrade has changed the bots in the middle of an attempt."""

    type: Literal["bots_changed"] = "bots_changed"


class DuelEnded(Model):
    """The attempt was a duel against `level`, and this is how it went for the player."""

    type: Literal["duel_ended"] = "duel_ended"
    level: str
    result: Literal["won", "lost", "drawn"]


class EveningRound(Model):
    """The table is one of an evening's round, which has `count` deals and lasts for `seconds`.

    Rounds and tables count from 0. With real cards there are no `deals`.
    """

    type: Literal["drawn"] = "drawn"
    evening: str
    round: int
    table: int
    count: int
    deals: list[Dealt]
    seconds: int


class Arrived(Model):
    """A player who was drawn for the table has opened it."""

    type: Literal["arrived"] = "arrived"
    player: str


class Published(Model):
    """Whether the lobby lists the table. One from a `quick` match deals as soon as it is full."""

    type: Literal["published"] = "published"
    public: bool
    quick: bool = False


class Stopped(Model):
    """Play ends early. The rest of a deal that is under way is played out for everyone."""

    type: Literal["stopped"] = "stopped"


class Renamed(Model):
    type: Literal["renamed"] = "renamed"
    player: str
    seat: int
    name: str


class Transferred(Model):
    """The same person has the seat, under a new id."""

    type: Literal["transferred"] = "transferred"
    player: str
    seat: int
    name: str


class Hidden(Model):
    """The table leaves one `player`'s games for good, or else everyone's until it is opened."""

    type: Literal["hidden"] = "hidden"
    hidden: bool
    player: str | None = None


class Taught(Model):
    """Which lesson the table has. Without this it is the first."""

    type: Literal["taught"] = "taught"
    script: str


class Branched(Model):
    """The first deal is played on from a real one, in which the sides made these points.

    `lock` is that of the review which it came from.
    """

    type: Literal["branched"] = "branched"
    points: list[int]
    lock: Lock | None = None


class MatchScore(Model):
    """What each side had won before this game: games of the match, and whole matches.

    `players` are, by seat, the people who won them. If it is empty, they are those now seated.
    """

    type: Literal["carried"] = "carried"
    previous: str | None  # the game before
    games: list[int]
    matches: list[int]
    players: list[str | None] = []  # noqa: RUF012


class PlayingOut(Model):
    """The seat's remaining cards of the deal are played for it."""

    type: Literal["playing_out"] = "playing_out"
    seat: int


class Played(Model):
    type: Literal["played"] = "played"
    card: str


class Readied(Model):
    type: Literal["readied"] = "readied"
    player: str


class UndoAsked(Model):
    type: Literal["undo_asked"] = "undo_asked"
    seat: int
    voters: list[str]


class UndoAgreed(Model):
    type: Literal["undo_agreed"] = "undo_agreed"
    player: str


class UndoRefused(Model):
    type: Literal["undo_refused"] = "undo_refused"


class Undone(Model):
    type: Literal["undone"] = "undone"
    seat: int


class Away(Model):
    """A bot stands in for the player, or no longer does. They have `left` if they chose to go.

    With a `seat`, it stands in only for that one of the people who share a device.
    """

    type: Literal["away"] = "away"
    player: str
    away: bool
    left: bool = False
    seat: int | None = None


class Overdue(Model):
    """A slow table has waited so long for a card that the others may give the seat to a bot."""

    type: Literal["overdue"] = "overdue"


class ChallengeSent(Model):
    """One of the table's people has made a challenge for the others."""

    type: Literal["challenge_sent"] = "challenge_sent"
    challenge: str


class Said(Model):
    type: Literal["said"] = "said"
    seat: int
    phrase: str


class Rematched(Model):
    type: Literal["rematched"] = "rematched"
    table: str | None  # None once that table has been dropped


class Hinted(Model):
    type: Literal["hinted"] = "hinted"
    seat: int


class Tallied(Model):
    """A deal is entered on a score pad, or corrected."""

    type: Literal["tallied"] = "tallied"
    deal: int
    cards: list[int]
    honours: dict[str, int | None]


class FirstDealerCorrected(Model):
    type: Literal["first_dealer_corrected"] = "first_dealer_corrected"
    seat: int


class Erased(Model):
    """The score pad's last deal is struck out."""

    type: Literal["erased"] = "erased"


Event = (
    Opened
    | Configured
    | Seated
    | FaceChosen
    | HintsAllowed
    | Barred
    | Unbarred
    | HostPassed
    | Invited
    | Accepted
    | Held
    | Withdrawn
    | Claimed
    | ClaimRefused
    | Substituted
    | Imported
    | Dealt
    | SetDeals
    | BotsChanged
    | DuelEnded
    | EveningRound
    | Arrived
    | Published
    | Stopped
    | Renamed
    | Transferred
    | Hidden
    | Branched
    | Taught
    | MatchScore
    | PlayingOut
    | Played
    | Readied
    | UndoAsked
    | UndoAgreed
    | UndoRefused
    | Undone
    | Away
    | Overdue
    | ChallengeSent
    | Said
    | Rematched
    | Hinted
    | Tallied
    | FirstDealerCorrected
    | Erased
)
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def events_of(deal: Deal) -> list[Event]:
    """Return the events that deal these cards and play them as far as they have been played."""
    return [Dealt.of(deal), *(Played(card=str(card)) for _, card in deal.plays)]
