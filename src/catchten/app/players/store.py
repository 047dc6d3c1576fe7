"""What is stored for players."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple, Protocol


class Token(NamedTuple):
    """`ids` are its player's, the main one first; none if it was revoked.

    A token that `is_link` may be in many browsers. Any other is in one.
    """

    ids: tuple[str, ...]
    is_link: bool


class Profile(NamedTuple):
    """`tries` say of each puzzle whether the first try solved it, in the order of trying."""

    settings: dict[str, Any]
    tries: dict[str, bool]
    link_number: int


class PlayerStore(Protocol):
    """Tokens are known by their hashes alone."""

    async def tokens(self, hashes: Collection[str], /) -> dict[str, Token]: ...

    async def add_token(self, player: str, hashed: str, /, *, is_link: bool) -> None:
        """Stores the player too, if need be. A token that is known stays as it is."""

    async def merge(self, player: str, others: Collection[str], /) -> None:
        """The others' ids, tokens and progress become the player's, whose settings prevail."""

    async def ids_of(self, player: str, /) -> list[str]:
        """All the ids of a player, this one first."""

    async def owner(self) -> str | None:
        """The main id of the player whose computer this is."""

    async def set_owner(self, player: str, /) -> None: ...

    async def revoke(self, hashes: Collection[str], /) -> None: ...

    async def revoke_others(self, player: str, kept: str, /) -> list[str]:
        """Revoke every token but one, and count the link as replaced. Returns those revoked."""

    async def revoked_since(self, when: float, /) -> list[str]: ...

    async def profile(self, player: str, /) -> Profile: ...

    async def save_profile(
        self, player: str, settings: Mapping[str, Any], tries: Mapping[str, bool], /
    ) -> None:
        """Set these settings, and add these tries, unless the puzzle has one."""

    async def delete_player(self, player: str, /) -> list[str]:
        """Leave no trace of whatever was deleted. Returns the tokens revoked."""
