"""What the use cases answer. The client's types are generated from these."""

from typing_extensions import TypedDict

from catchten.tables import messages


class Found(TypedDict):
    id: str


class Hint(TypedDict):
    card: str
    reason: str


class Frame(TypedDict):
    """A deal before one of its cards, with the hands that are known."""

    deal: messages.Deal
    hands: list[list[str]]
    legal: list[str]


class Study(TypedDict):
    """A deal laid out for a review or a puzzle. `sides` are by seat."""

    names: tuple[str, ...]
    setup: messages.Rules
    sides: list[int]
    tricks: list[messages.Trick]
    frames: list[Frame]


class Solution(TypedDict):
    """`answers` has each good card with its reason."""

    answers: dict[str, str]
    gain: float
    obvious: str
