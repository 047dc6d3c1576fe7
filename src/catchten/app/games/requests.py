"""What the routes for games are sent."""

from catchten.tables.commands import NewSetup
from catchten.tables.model import Model


class NewTable(Model):
    """A table to open. With `start`, bots take the other seats and the cards go out at once."""

    setup: NewSetup = NewSetup()
    name: str = ""
    start: bool = False


class NewPad(Model):
    setup: NewSetup = NewSetup()
    names: list[str]
    dealer: int = 0


class Code(Model):
    code: str
