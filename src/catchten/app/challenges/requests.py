"""What the routes for challenges are sent."""

from catchten.rules import CatchTenError
from catchten.tables.commands import NewSetup
from catchten.tables.kinds.challenge import MOST_DEALS
from catchten.tables.model import Model


class NewChallenge(Model):
    """A challenge to make. Of its setup, only the rules and the level apply."""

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
