"""What a client may ask of a table."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from catchten import bots
from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.tables import events
from catchten.tables.model import Model, RuleFields

PROTOCOL = 1
Phrase = Literal["hello", "luck", "well_played", "oops", "thanks", "hurry", "good_game"]
# Each is drawn in client/cards/faces.svg. With none, a person is shown by their initial.
Face = Literal[
    "", "piper", "captain", "painter", "cook", "scholar", "gardener",
    "grandma", "grandpa", "girl", "boy", "cat", "fox",
]  # fmt: skip
Honour = Literal["jack", "ten", "ace", "king", "queen"]


class NewSetup(RuleFields):
    """`timer` is the seconds for a turn, or 0. `hints` allows them among people.

    With `best_of` 3 or 5, rematches make a match, which the first side to 2 or 3 games wins.
    At a slow `pace` the table waits for each card for as long as it takes, and has no timer.
    """

    level: str = "expert"
    timer: Annotated[int, Field(ge=0, le=600)] = 0
    hints: bool = False
    best_of: Literal[1, 3, 5] = 1
    pace: events.Pace = "live"

    def checked(self) -> events.Setup:
        self.rules()
        if self.level not in bots.LEVELS:
            choices = ", ".join(bots.LEVELS)
            raise CatchTenError("unknown_bot", text=quote(self.level), choices=choices)
        return events.Setup(**vars(self))


class Envelope(BaseModel):
    """What can be read of a command that is otherwise malformed, or of another version."""

    v: int = PROTOCOL
    id: str | None = None


class _Command(Model):
    """`id` makes a resend harmless. `seq` is that of the update which the command answers."""

    v: int
    id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
    seq: int


class Sit(_Command):
    """Take an empty seat, or rename one's own. With `also`, keep the seats one already has."""

    type: Literal["sit"]
    seat: int
    name: str
    also: bool = False
    program: bool = False


class ChooseFace(_Command):
    type: Literal["choose_face"]
    seat: int
    face: Face


class AllowHints(_Command):
    """The host lets one person take hints, such as a child."""

    type: Literal["allow_hints"]
    seat: int
    allowed: bool


class Configure(_Command):
    """Change the setup. Once the cards are out, only its pace can change."""

    type: Literal["configure"]
    setup: NewSetup


class Publish(_Command):
    """List the table in the lobby, or take it off."""

    type: Literal["publish"]
    public: bool


class Remove(_Command):
    """With a `name`, it is refused if somebody else has the seat by now."""

    type: Literal["remove"]
    seat: int
    name: str | None = None


class Readmit(_Command):
    """Lift a removal. `number` is its place in `you.removed`."""

    type: Literal["readmit"]
    number: int


class Claim(_Command):
    """Ask for a bot's seat once the cards are out."""

    type: Literal["claim"]
    seat: int
    name: str
    program: bool = False


class Admit(_Command):
    """The host's answer to a claim."""

    type: Literal["admit"]
    seat: int
    agree: bool


class Play(_Command):
    type: Literal["play"]
    card: str


class Vote(_Command):
    type: Literal["vote"]
    agree: bool


class Say(_Command):
    type: Literal["say"]
    phrase: Phrase


class Enter(_Command):
    """A deal for the score pad. `long_trick` is the side that took the six-card trick."""

    type: Literal["enter"]
    deal: int
    unit: Literal["tricks", "cards"]
    taken: list[int]
    long_trick: int | None = None
    honours: dict[Honour, int | None]


class CorrectFirstDealer(_Command):
    type: Literal["first_dealer"]
    seat: int


class Plain(_Command):
    type: Literal[
        "start", "ready", "undo", "leave", "back", "rematch", "restore", "play_out", "hand_over"
    ]


class Ping(Model):
    type: Literal["ping"]


Command = (
    Sit
    | ChooseFace
    | AllowHints
    | Configure
    | Publish
    | Remove
    | Readmit
    | Claim
    | Admit
    | Play
    | Vote
    | Say
    | Enter
    | CorrectFirstDealer
    | Plain
)
MESSAGE: TypeAdapter[Command | Ping] = TypeAdapter(
    Annotated[Command | Ping, Field(discriminator="type")]
)
