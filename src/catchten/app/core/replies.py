"""The replies that every feature uses."""

from typing_extensions import TypedDict


class Found(TypedDict):
    id: str
