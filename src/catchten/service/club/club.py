"""What the club's use cases share."""

import asyncio
from dataclasses import dataclass, field

from catchten.service.club.protocols import ClubStore
from catchten.service.registry import Registry

PAGE = 50


@dataclass
class Club:
    """A server with no club has no `name`, and only its lobby can be used.

    `looking` has the time at which each player last asked for the lobby or an evening.
    """

    name: str | None
    registry: Registry
    store: ClubStore
    looking: dict[str, float] = field(default_factory=dict)
    people: int = 0  # on all nodes, a few seconds ago
    seating: asyncio.Lock = field(default_factory=asyncio.Lock)
