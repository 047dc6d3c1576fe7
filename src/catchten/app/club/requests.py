"""What a client may ask of the club."""

from typing import Annotated, Literal

from pydantic import Field

from catchten.app.games.requests import NewTable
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
    """`key` stands after the # of an invitation, of the organisers' link or of a member's link.

    With the organisers' link, `take_over` moves the member of that `name` to this browser. With a
    member's link, it agrees that the browser, and any member that it is, become that member.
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
    """Without `best`, it stays as it is, or as it was in the season before."""

    name: _Title = ""
    best: Annotated[int, Field(ge=1, le=100)] | None = None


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


class EveningChange(Model):
    """Only what is given changes. `deals` and `minutes` hold from the next round on.

    The table, the kind of cards and the pairs can change only before the first round.
    """

    name: _Title | None = None
    setup: NewSetup | None = None
    rounds: int | None = None
    deals: int | None = None
    minutes: int | None = None
    real_cards: bool | None = None
    fixed_pairs: bool | None = None
    automatic: bool | None = None


class EntryChange(Model):
    """`partner` is a member's id, or empty for none."""

    playing: bool = True
    partner: Annotated[str, Field(pattern="^[0-9a-f]{0,20}$")] | None = None


class OwnEntry(EntryChange):
    """`name` is for one who is not yet a member."""

    name: str = ""


class NewEntry(Model):
    """If a member has that name, `same_person` says that it is they who are meant."""

    name: str
    same_person: bool = False
