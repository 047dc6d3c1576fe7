"""What the routes for games answer."""

from typing_extensions import TypedDict


class Standing(TypedDict):
    """`against` is a bot level, "people" or "programs". `uncounted` games are not among `games`."""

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
    """Over the games that the player played to the end, alone at a seat and unaided."""

    games: int
    won: int
    tens: Tens
    tables: list[Standing]
