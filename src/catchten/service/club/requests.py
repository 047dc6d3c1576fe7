"""What a client may ask of the club."""

from typing import Annotated, Literal

from pydantic import Field

from catchten.service.requests import NewTable
from catchten.tables.commands import NewSetup
from catchten.tables.model import Model

_Title = Annotated[str, Field(max_length=60, pattern=r"^[^\p{Cc}]*$")]


class NewServerTable(NewTable):
    """A `public` table is listed in the lobby. Only a club has `rated` ones."""

    public: bool = False
    rated: bool = False


class SeatRequest(Model):
    """Without a `table`, any will do. A member's `name` is that of the club."""

    name: str = ""
    table: str | None = None


class Joining(Model):
    """`key` stands after the # of an invitation, or of the organiser's link.

    With the latter, `take_over` moves the member of that name to this browser.
    """

    name: str = ""
    key: str = ""
    take_over: bool = False


class MemberChange(Model):
    name: str | None = None
    barred: bool | None = None
    organiser: bool | None = None


class ClubChange(Model):
    """`replace` names a link that is to stop working."""

    open: bool | None = None
    replace: Literal["organiser", "invitation"] | None = None


class SeasonChange(Model):
    name: _Title = ""
    best: Annotated[int, Field(ge=1, le=100)] = 6


class NewEvening(Model):
    """Each round has `deals`, and lasts `minutes`. If `automatic`, the next begins by itself."""

    name: _Title = ""
    setup: NewSetup = NewSetup()
    rounds: int = 4
    deals: int = 4
    minutes: int = 20
    real_cards: bool = False
    fixed_pairs: bool = False
    automatic: bool = True


class EntryChange(Model):
    """`partner` is a member's id, or empty for none."""

    playing: bool = True
    partner: Annotated[str, Field(pattern="^[0-9a-f]{0,20}$")] | None = None


class OwnEntry(EntryChange):
    """`name` is for one who is not yet a member."""

    name: str = ""


class NewEntry(Model):
    name: str
