"""What can happen at a table. These are stored, so a field once released keeps its meaning.

A player is the hash of a token. Seats count from 0, and cards are codes such as `TH`.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from catchten import bots
from catchten.rules import CatchTenError, Deal, Rules
from catchten.rules.errors import quote


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


Kind = Literal["game", "lesson", "practice", "pad"]


class Setup(Model):
    """The rules, the bots' level, the seconds for a turn (0: no timer), and hints among people."""

    players: int = 4
    sides: int | None = None
    ruleset: str = "italian"
    honours: str = "captor"
    must_trump: bool = False
    target: int = 41
    level: str = "expert"
    timer: Annotated[int, Field(ge=0, le=600)] = 0
    hints: bool = False

    def rules(self) -> Rules:
        return Rules(
            self.players,
            self.sides,
            ruleset=self.ruleset,
            honours=self.honours,
            must_trump=self.must_trump,
            target=self.target,
        )

    def check(self) -> None:
        self.rules()
        if self.level not in bots.LEVELS:
            raise CatchTenError(
                "unknown_bot", text=quote(self.level), choices=", ".join(bots.LEVELS)
            )


class Opened(Model):
    type: Literal["opened"] = "opened"
    host: str
    code: str
    setup: Setup
    kind: Kind = "game"
    start: list[int] | None = None
    first_dealer: int = 0  # at a score pad


class Configured(Model):
    type: Literal["configured"] = "configured"
    setup: Setup


class Seated(Model):
    """A person, a bot, or with neither nobody, now has the seat."""

    type: Literal["seated"] = "seated"
    seat: int
    name: str = ""
    player: str | None = None
    bot: str | None = None


class Barred(Model):
    type: Literal["barred"] = "barred"
    player: str


class HostPassed(Model):
    type: Literal["host_passed"] = "host_passed"
    player: str


class Dealt(Model):
    type: Literal["dealt"] = "dealt"
    dealer: int
    turned: str
    hands: list[list[list[str]]]

    @classmethod
    def of(cls, deal: Deal) -> "Dealt":
        hands = [[[str(card) for card in hand] for hand in seat] for seat in deal.hands]
        return cls(dealer=deal.dealer, turned=str(deal.turned), hands=hands)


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
    """A bot stands in for the player, or no longer does."""

    type: Literal["away"] = "away"
    player: str
    away: bool


class Said(Model):
    type: Literal["said"] = "said"
    seat: int
    phrase: str


class Rematched(Model):
    type: Literal["rematched"] = "rematched"
    table: str


class Hinted(Model):
    type: Literal["hinted"] = "hinted"
    seat: int


Honours = dict[Literal["jack", "ten", "ace", "king", "queen"], int | None]


class Tallied(Model):
    """A deal is entered on a score pad, or corrected."""

    type: Literal["tallied"] = "tallied"
    deal: int
    cards: list[int]
    honours: Honours


class Erased(Model):
    """The score pad's last deal is struck out."""

    type: Literal["erased"] = "erased"


Event = (
    Opened
    | Configured
    | Seated
    | Barred
    | HostPassed
    | Dealt
    | Played
    | Readied
    | UndoAsked
    | UndoAgreed
    | UndoRefused
    | Undone
    | Away
    | Said
    | Rematched
    | Hinted
    | Tallied
    | Erased
)
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
