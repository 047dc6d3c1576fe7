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
    """A request for a seat, at any table unless one is named. A member's `name` is ignored."""

    name: str = ""
    table: str | None = None


class Joining(Model):
    """A request to join the club.

    `key` stands after the # of an invitation, of the organisers' link or of a member's link. With
    the organisers' link, `take_over` moves the member of that `name` to this browser. With a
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
    """A change to the club's settings. `replace` names a link that is to stop working."""

    open: bool | None = None
    replace: Literal["organiser", "invitation"] | None = None


class SeasonChange(Model):
    """A change to a season. Without `best`, that stays as it is or was in the season before."""

    name: _Title = ""
    best: Annotated[int, Field(ge=1, le=100)] | None = None


class NewEvening(Model):
    """An evening to make. `deals` and `minutes` are of a round; `automatic` begins the next."""

    name: _Title = ""
    setup: NewSetup = NewSetup()
    rounds: int = 4
    deals: int = 4
    minutes: int = 20
    real_cards: bool = False
    fixed_pairs: bool = False
    automatic: bool = True


class EveningChange(Model):
    """A change to an evening.

    Only what is given changes. `deals` and `minutes` hold from the next round on. The table, the
    kind of cards and the pairs can change only before the first round.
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
    """A change to someone's entry. `partner` is a member's id, or empty for none."""

    playing: bool = True
    partner: Annotated[str, Field(pattern="^[0-9a-f]{0,20}$")] | None = None


class OwnEntry(EntryChange):
    """A change to the caller's entry. `name` is for one who is not yet a member."""

    name: str = ""


class NewEntry(Model):
    """Someone to enter by name. With `same_person`, the member who has that name is meant."""

    name: str
    same_person: bool = False
