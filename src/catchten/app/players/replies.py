"""What the routes for players answer."""

from typing import Any

from typing_extensions import TypedDict


class Profile(TypedDict):
    """A player's settings and puzzles.

    `id` tells whose they are, and is null until there are any.
    """

    id: str | None
    settings: dict[str, Any]
    solved: list[str]
    missed: list[str]
