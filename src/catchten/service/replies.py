"""What the use cases answer. The client's types are generated from these."""

from typing import Any

from typing_extensions import TypedDict

from catchten.tables import messages


class Found(TypedDict):
    id: str


class Hint(TypedDict):
    """`example` says whether there is a deal to show."""

    card: str
    reason: str
    example: bool


class Frame(TypedDict):
    """A deal before one of its cards, with the hands that are known."""

    deal: messages.Deal
    hands: list[list[str]]
    legal: list[str]


class Study(TypedDict):
    """A deal laid out for a review or a puzzle. `sides` are by seat, and `you` is the reader's."""

    names: tuple[str, ...]
    you: int | None
    setup: messages.Rules
    sides: list[int]
    tricks: list[messages.Trick]
    frames: list[Frame]


class Line(TypedDict):
    """A deal from `card` to its end. `points` are by side."""

    card: str
    study: Study
    points: list[int]


class Example(TypedDict):
    """One imagined deal, played on from the better card and from the other; or no `lines`."""

    reason: str
    lines: list[Line]


class Solution(TypedDict):
    """`answers` has each good card with its reason, and `wrong` why each other is worse."""

    wrong: dict[str, str]
    answers: dict[str, str]
    gain: float
    obvious: str


class Profile(TypedDict):
    """`id` tells one player's settings from another's; it is null until there are any."""

    id: str | None
    settings: dict[str, Any]
    solved: list[str]


class Standing(TypedDict):
    """`against` is a bot level, or "people". `uncounted` games are not among `games`."""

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


class Failure(TypedDict):
    file: str
    message: str


class Imported(TypedDict):
    """Games and reviews that were `added`, were `known` already, or `failed`."""

    added: int
    known: int
    failed: list[Failure]


class Text(TypedDict):
    text: str
