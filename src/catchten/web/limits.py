"""How often a client may do a thing."""

import time
from dataclasses import dataclass, field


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
