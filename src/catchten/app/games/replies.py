"""What the routes for games answer."""

from typing_extensions import TypedDict


class Standing(TypedDict):
    """The games `against` a bot level, "people" or "programs".

    `games` leaves out the `uncounted`.
    """

    against: str
    players: int
    games: int
    won: int
    uncounted: int


class Tens(TypedDict):
    caught: int
    saved: int
    lost: int


class Record(TypedDict):
    """A player's record, over the games that they finished alone at a seat and unaided."""

    games: int
    won: int
    tens: Tens
    tables: list[Standing]
