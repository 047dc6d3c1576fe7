"""What players need of a store. It knows their tokens by their hashes alone."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol

from catchten.app.core.context import Context
from catchten.app.games.store import GameStore, ServerGameStore


class Token(NamedTuple):
    """What a token leads to.

    `ids` are its player's, the main one first; none if it was revoked. A token that `is_link` may
    be in many browsers. Any other is in one.
    """

    ids: tuple[str, ...]
    is_link: bool


class Profile(NamedTuple):
    """A stored profile. `tries` says, in order, whether each puzzle was solved at the first try."""

    settings: dict[str, Any]
    tries: dict[str, bool]
    link_number: int


class ProfileStore(GameStore, Protocol):
    async def add_token(self, player: str, hashed: str, /, *, is_link: bool) -> None:
        """Store a token, and its player too if need be. A token that is known stays as it is."""

    async def profile(self, player: str, /) -> Profile: ...

    async def save_profile(
        self, player: str, settings: Mapping[str, Any], tries: Mapping[str, bool], /
    ) -> None:
        """Set these settings, and add these tries, unless the puzzle has one."""


class IdentityStore(ProfileStore, ServerGameStore, Protocol):
    """Adds what a server needs to tell its players apart."""

    async def tokens(self, hashes: Collection[str], /) -> dict[str, Token]: ...

    async def merge(self, player: str, others: Collection[str], /) -> None:
        """Give the others' ids, tokens and progress to the player, whose settings prevail."""

    async def owner(self) -> str | None:
        """Return the main id of the player whose computer this is."""

    async def set_owner(self, player: str, /) -> None: ...

    async def revoke(self, hashes: Collection[str], /) -> None: ...

    async def revoke_others(self, player: str, kept: str, /) -> list[str]:
        """Revoke every token but one, and count the link as replaced. Returns those revoked."""


ProfileContext = Context[ProfileStore]
IdentityContext = Context[IdentityStore]
