"""What the routes for a player's data answer."""

from typing_extensions import TypedDict


class Failure(TypedDict):
    file: str
    message: str


class Imported(TypedDict):
    """The report of an import, which counts games and reviews.

    An `updated` game has replaced an earlier state of itself. `diverged` has the files of added
    games that went on differently here and there, so that both were kept.
    """

    added: int
    updated: int
    known: int
    diverged: list[str]
    failed: list[Failure]
