"""What a client may ask for, beside a table's commands."""

from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from pydantic import ConfigDict, Field

from catchten.rules import CatchTenError
from catchten.tables.commands import NewSetup
from catchten.tables.events import Lock
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.model import Model, RuleFields

ChallengeId = Annotated[str, Field(pattern="^[0-9a-f-]{0,20}$")]


class NewTable(Model):
    """With `start`, bots take the other seats and the cards go out at once."""

    setup: NewSetup = NewSetup()
    name: str = ""
    start: bool = False


class NewPad(Model):
    setup: NewSetup = NewSetup()
    names: list[str]
    dealer: int = 0


class NewChallenge(Model):
    """Each deal is played for its margin, so of the setup only the rules and the level apply."""

    setup: NewSetup = NewSetup()
    deals: int = 4

    def checked_deals(self) -> int:
        if not 1 <= self.deals <= MOST_DEALS:
            raise CatchTenError("challenge_deals", most=MOST_DEALS)
        return self.deals


class NewAttempt(Model):
    """The name for the standings. An empty one takes it out, and none leaves it as it is.

    A `program` joins no standings. With `todays`, a day that has ended since it was shown as
    today's gives way to the new day, unless its deals have been begun.
    """

    name: str | None = None
    program: bool = False
    todays: bool = False


class Code(Model):
    code: str


class PlayOn(Model):
    deal: int
    seat: int
    cards_played: int
    level: str = "expert"


class Key(Model):
    """What stands after the # of a private link."""

    key: str


_Name = Annotated[str, Field(max_length=100)]


class Settings(Model):
    """`courts` are the letters of Jack, Queen and King; empty to follow the language.

    `public_name` is the one that the player last agreed to show in standings.
    """

    speed: Literal["slow", "normal", "fast"] | None = None
    confirm_play: bool | None = None
    auto_play: bool | None = None
    sound: bool | None = None
    four_colours: bool | None = None
    tracker: bool | None = None
    courts: Literal["", "JQK", "FDR"] | None = None
    name: _Name | None = None
    public_name: _Name | None = None
    pad_names: Annotated[list[_Name], Field(max_length=8)] | None = None
    setup: NewSetup | None = None

    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_none=True)


class ProfileChange(Model):
    """`solved` and `missed` are first tries at puzzles, to be added."""

    settings: Settings = Settings()
    solved: list[str] = []  # noqa: RUF012  (pydantic copies it)
    missed: list[str] = []  # noqa: RUF012


class Try(Model):
    """Without a card, the answer is asked for, which counts as a miss."""

    card: str | None = None


class Position(RuleFields):
    """A deal, as the analysis board's link has it. Cards are codes run together, such as `AS7H`.

    `hands` has each seat's known cards as dealt, with `.` between seats and `_` between separate
    hands. `totals` has `.` between sides. `at` is how many of the `plays` have been made.
    The link of a challenge's deal names the `challenge`, and how many `deals` must be finished.
    """

    model_config = ConfigDict(strict=False)  # it comes as text

    totals: Annotated[str, Field(pattern=r"^(\d{1,4}(\.\d{1,4}){0,7})?$")] = ""
    dealer: int = 0
    turned: str
    hands: Annotated[str, Field(max_length=100)]
    plays: Annotated[str, Field(max_length=72)] = ""
    at: int = 0
    challenge: ChallengeId = ""
    deals: int = MOST_DEALS

    def lock(self) -> Lock | None:
        return Lock(challenge=self.challenge, deals=self.deals) if self.challenge else None

    def query(self) -> str:
        return urlencode(self.model_dump(exclude_defaults=True)).replace("=True", "=true")
