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


class Feats(TypedDict):
    """Deals in which a side scored `all_honours` or took `all_tricks`.

    `out_first` counts the games won in the count-out against a higher total.
    """

    all_honours: int
    all_tricks: int
    out_first: int


class Record(TypedDict):
    """A player's record, over the games that they finished alone at a seat.

    `games` and `won` leave out those that were aided, and `tens` and `feats` do not.
    """

    games: int
    won: int
    tens: Tens
    feats: Feats
    tables: list[Standing]
