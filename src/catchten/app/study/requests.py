"""What the routes for study are sent."""

from typing import Annotated
from urllib.parse import urlencode

from pydantic import ConfigDict, Field

from catchten.tables.events import Lock
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.model import Model, RuleFields

ChallengeId = Annotated[str, Field(pattern="^[0-9a-f-]{0,20}$")]


class PlayOn(Model):
    deal: int
    seat: int
    cards_played: int
    level: str = "expert"


class Try(Model):
    """A try at a puzzle. Without a card it asks for the answer, which counts as a miss."""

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
