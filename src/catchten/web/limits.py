"""How much one client may ask. A client is an address, and a whole club may share one."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from catchten.tables.table import TableError


@dataclass
class Allowance:
    """A token bucket for each client: `burst` at once, refilled at `per_second`."""

    burst: float
    per_second: float
    _full_at: dict[str, float] = field(default_factory=dict)

    def has(self, client: str) -> bool:
        owed = self._full_at.get(client, 0) - time.monotonic()
        return owed * self.per_second <= self.burst - 1

    def take(self, client: str) -> bool:
        if not self.has(client):
            return False
        now = time.monotonic()
        self._full_at[client] = max(now, self._full_at.pop(client, now)) + 1 / self.per_second
        # Clients stand in order of last use, and a full bucket need not be remembered.
        while self._full_at[oldest := next(iter(self._full_at))] < now:
            del self._full_at[oldest]
        return True


@dataclass
class Quota:
    """How many of a thing each client may have at once."""

    most: int
    _held: Counter[str] = field(default_factory=Counter)

    @contextmanager
    def held(self, client: str) -> Iterator[None]:
        if self._held[client] >= self.most:
            raise TableError("too_many_open")
        self._held[client] += 1
        try:
            yield
        finally:
            self._held[client] -= 1
            if not self._held[client]:
                del self._held[client]


class Limits:
    def __init__(self) -> None:
        self.code_tries = Allowance(burst=30, per_second=0.2)
        self.new_tables = Allowance(burst=200, per_second=0.5)
        self.analyses = Quota(24)
