"""What the routes for players answer."""

from typing import Any

from typing_extensions import TypedDict


class Profile(TypedDict):
    """`id` tells one player's settings from another's; it is null until there are any."""

    id: str | None
    settings: dict[str, Any]
    solved: list[str]
    missed: list[str]
