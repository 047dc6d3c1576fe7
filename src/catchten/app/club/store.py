"""What the club needs of a store."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from catchten.app.club.model.evenings import Evening, Participant, Round
from catchten.app.club.model.members import Member, Rating, Season, Settings
from catchten.app.club.model.results import TableResult
from catchten.app.data.store import ServerDataStore
from catchten.tables.log import Write


class MemberStore(Protocol):
    """Keeps members and seasons. A name that looks like another's raises ConflictError."""

    async def club_settings(self) -> Settings:
        """Return the club's settings. The first call makes the keys of its links."""

    async def change_club_settings(self, changes: Mapping[str, Any], /) -> None: ...

    async def members_of(self, players: Collection[str], /) -> list[Member]:
        """List the members that these ids are: one, unless several people share a joined cookie."""

    async def members_by_id(self, ids: Collection[str], /) -> dict[str, Member]:
        """Find members by id. Unlike the other methods, it finds erased ones too."""

    async def member_named(self, name: str, /) -> Member | None: ...

    async def find_members(self, text: str, skip: int, most: int, /) -> list[Member]: ...

    async def rated_members(self, skip: int, most: int, /) -> list[Member]:
        """List the members who have a rating, best first."""

    async def add_member(self, member: Member, /) -> None: ...

    async def change_member(self, member: str, changes: Mapping[str, Any], /) -> None:
        """Change a member. Barring takes them out of the evenings that have not ended."""

    async def keep_pass(self, member: str, hashed: str, /) -> None:
        """Store the hash of the key that gives a membership to a browser, in place of any other."""

    async def member_with_pass(self, hashed: str, /) -> Member | None: ...

    async def link_member(self, member: Member, player: str, /) -> None:
        """Give a member and their tables to a player, unless the member has changed meanwhile.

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
        """List the seasons in order. There is always a first."""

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
        """Find an evening. Raises CatchTenError if it is damaged, as `round` and `rounds` do."""

    async def damaged_evenings(self) -> list[str]: ...

    async def evenings_in(
        self, phases: Collection[str], /, season: int | None = None
    ) -> list[CountedEvening]:
        """List the evenings in these phases, newest first, without any that is damaged."""

    async def change_evening(
        self, before: Evening, after: Evening, /, absent: Collection[str] = ()
    ) -> None:
        """Replace an evening, and take the `absent` out of its later draws."""

    async def begin_round(
        self, before: Evening, after: Evening, round_: Round, writes: Sequence[Write], /
    ) -> None:
        """Store a round with its tables and pairs, or nothing.

        It conflicts if one drawn has left.
        """

    async def delete_evening(self, evening_id: str, /) -> bool:
        """Delete an evening, and return whether it did.

        A round in play stops that, unless damaged.
        """

    async def round(self, evening_id: str, number: int, /) -> tuple[Round, dict[str, TableResult]]:
        """Return a round and its results, by table id in the order of the draw."""

    async def rounds(self, evening_id: str, /) -> list[tuple[Round, dict[str, TableResult]]]: ...

    async def entries(self, evening_id: str, /) -> list[Participant]:
        """List an evening's people, best first, and then those who have yet to play."""

    async def entry(self, evening_id: str, member: str, /) -> Participant | None: ...

    async def set_playing(self, evening_id: str, member: str, playing: bool, /) -> None:
        """Enter a member, or take them out.

        One who leaves loses their partner, and their entry too if they were never drawn.
        """

    async def set_partner(self, evening_id: str, member: str, partner: str | None, /) -> None:
        """Pair two people. Raises ConflictError unless both play and the partner has no other."""

    async def recount(self, evening_id: str, /) -> None: ...

    async def league_points(self, season: int, /) -> list[tuple[str, float]]:
        """List each member's league points at each evening that has ended."""


class LobbyStore(Protocol):
    async def waiting_tables(self, most: int, /) -> list[str]:
        """List the public tables that have a free seat and whose people are there, oldest first."""

    async def open_tables(self, most: int, /) -> list[str]:
        """List the unfinished tables that are public or rated, newest first."""

    async def rated_tables(self) -> list[str]:
        """List the rated tables that are in play, apart from those of evenings."""

    async def keep_listed(self, table_ids: Collection[str], until: float, /) -> None: ...

    async def people_elsewhere(self, here: int, /) -> int:
        """Tell the other nodes how many are on this one, and learn the same of them."""


class ClubStore(MemberStore, EveningStore, LobbyStore, ServerDataStore, Protocol):
    """Holds everything, since erasing or moving a member touches all that a player has."""
