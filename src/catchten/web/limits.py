"""How much one client may ask. A client is an address, and a whole club may share one."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from catchten.records.text import MAX_BYTES
from catchten.service.archive import MOST_BYTES, MOST_FILES
from catchten.service.errors import LimitError
from catchten.service.protocols import Priority

MESSAGE_BYTES = 4096
BODY_BYTES = 16_384
# The routes that take more, each with its limit and the code that refuses a body past it.
UPLOADS = {
    "/api/reviews": (MAX_BYTES, "too_large"),
    "/api/reviews/text": (MAX_BYTES, "too_large"),
    "/api/me/import": (MOST_BYTES, "export_over_size"),
}
REQUEST_SECONDS = 30  # to send a request, or each 200 KB of a long one
PING_SECONDS, PONG_SECONDS = 20, 15


@dataclass
class TokenBucket:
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

    def spend(self, client: str) -> None:
        if not self.take(client):
            raise LimitError("too_many")


@dataclass
class Quota:
    """How many of a thing each client may have at once."""

    most: int
    _held: Counter[str] = field(default_factory=Counter)

    @contextmanager
    def held(self, client: str) -> Iterator[None]:
        if self._held[client] >= self.most:
            raise LimitError("too_many_open")
        self._held[client] += 1
        try:
            yield
        finally:
            self._held[client] -= 1
            if not self._held[client]:
                del self._held[client]


class Limits:
    """`scale` multiplies what one address may do, for a school or a hall behind one."""

    def __init__(self, scale: int = 1) -> None:
        self.requests = TokenBucket(2000 * scale, 100 * scale)
        self.messages = TokenBucket(1000 * scale, 100 * scale)
        self.new_tables = TokenBucket(200 * scale, 0.5 * scale)  # and whatever else is stored
        self.code_tries = TokenBucket(30 * scale, 0.2 * scale)
        self.sockets = Quota(200 * scale)
        self.imported = TokenBucket(MOST_FILES * scale, scale)  # games and reviews
        # Apart, so that a family's reviews and exports cannot use up its hints.
        self.work = {Priority.HINT: Quota(24), Priority.REVIEW: Quota(24), Priority.BULK: Quota(8)}


def client_of(request: HTTPConnection) -> str:
    """The address; for IPv6 its /64, since one home has all of that."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if ":" in host and not ipaddress.IPv6Address(host).ipv4_mapped:
            return str(ipaddress.ip_network(f"{host}/64", strict=False))
    return host
