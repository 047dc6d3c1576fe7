"""What the club needs of a store."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from catchten.app.club.model.evenings import Evening, Participant, Round
from catchten.app.club.model.members import Member, Rating, Season, Settings
from catchten.app.club.model.results import TableResult
from catchten.app.data.store import ServerDataStore
from catchten.tables.log import Write


class MemberStore(Protocol):
    """Names that look alike are one name, and a second use of it raises ConflictError."""

    async def club_settings(self) -> Settings:
        """The first call makes the keys."""

    async def change_club_settings(self, changes: Mapping[str, Any], /) -> None: ...

    async def members_of(self, players: Collection[str], /) -> list[Member]:
        """List the members that these ids are: one, unless several people share a joined cookie."""

    async def members_by_id(self, ids: Collection[str], /) -> dict[str, Member]:
        """This alone gives those who were erased too."""

    async def member_named(self, name: str, /) -> Member | None: ...

    async def find_members(self, text: str, skip: int, most: int, /) -> list[Member]: ...

    async def rated_members(self, skip: int, most: int, /) -> list[Member]:
        """Best first."""

    async def add_member(self, member: Member, /) -> None: ...

    async def change_member(self, member: str, changes: Mapping[str, Any], /) -> None:
        """Barring takes them out of the evenings that have not ended."""

    async def keep_pass(self, member: str, hashed: str, /) -> None:
        """Store the hash of the key that gives a membership to a browser, in place of any other."""

    async def member_with_pass(self, hashed: str, /) -> Member | None: ...

    async def link_member(self, member: Member, player: str, /) -> None:
        """They become the player's, with their tables, unless they have changed meanwhile.

        Any member that the player already is becomes part of this one.
        """

    async def rate(
        self,
        table_id: str,
        players: Collection[str],
        rated: Callable[[dict[str, Rating]], dict[str, Rating]],
        /,
    ) -> None:
        """Change the ratings of those who are members, unless the table's job is done already."""

    async def seasons(self) -> list[Season]:
        """In order. There is always a first."""

    async def keep_season(self, season: Season, /) -> None: ...


class CountedEvening(NamedTuple):
    """An evening, with its counts as of the last recount. Of its `people`, some are `playing`."""

    evening: Evening
    people: int
    playing: int
    tables_left: int


class EveningStore(Protocol):
    """A change raises ConflictError unless the evening still is as `before`, and recounts it."""

    async def add_evening(self, evening: Evening, /) -> None: ...

    async def evening(self, evening_id: str, /) -> CountedEvening | None:
        """Raises CatchTenError if it is damaged, as `round` and `rounds` do."""

    async def damaged_evenings(self) -> list[str]: ...

    async def evenings_in(
        self, phases: Collection[str], /, season: int | None = None
    ) -> list[CountedEvening]:
        """Newest first, and without any that is damaged."""

    async def change_evening(
        self, before: Evening, after: Evening, /, absent: Collection[str] = ()
    ) -> None:
        """The `absent` are not drawn again."""

    async def begin_round(
        self, before: Evening, after: Evening, drawn: Round, writes: Sequence[Write], /
    ) -> None:
        """With its tables and pairs, all or nothing. It conflicts too if anyone drawn has left."""

    async def delete_evening(self, evening_id: str, /) -> bool:
        """Not while a round is being played, unless it is damaged. Returns whether it did."""

    async def round(self, evening_id: str, number: int, /) -> tuple[Round, dict[str, TableResult]]:
        """The results are by table id, in the order of the draw."""

    async def rounds(self, evening_id: str, /) -> list[tuple[Round, dict[str, TableResult]]]: ...

    async def entries(
        self, evening_id: str, /, skip: int = 0, most: int = 10**6
    ) -> list[Participant]:
        """Best first, and then those who have yet to play."""

    async def entry(self, evening_id: str, member: str, /) -> Participant | None: ...

    async def set_playing(self, evening_id: str, member: str, playing: bool, /) -> None:
        """Whoever leaves loses their partner, and their entry too if they were never drawn."""

    async def set_partner(self, evening_id: str, member: str, partner: str | None, /) -> None:
        """Raises ConflictError unless both are playing and the partner has no other."""

    async def recount(self, evening_id: str, /) -> None: ...

    async def league_points(self, season: int, /) -> list[tuple[str, float]]:
        """Each member's, at each evening that has ended."""


class LobbyStore(Protocol):
    async def waiting_tables(self, most: int, /) -> list[str]:
        """The public ones with a free seat, whose people are there. Oldest first."""

    async def open_tables(self, most: int, /) -> list[str]:
        """The unfinished ones that are public or rated. Newest first."""

    async def rated_tables(self) -> list[str]:
        """Those in play, but for evenings'."""

    async def keep_listed(self, table_ids: Collection[str], until: float, /) -> None: ...

    async def people_elsewhere(self, here: int, /) -> int:
        """Tell the other nodes how many are on this one, and learn the same of them."""


class ClubStore(MemberStore, EveningStore, LobbyStore, ServerDataStore, Protocol):
    """Holds everything, since erasing or moving a member touches all that a player has."""
