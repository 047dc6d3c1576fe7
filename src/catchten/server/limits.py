"""How much one client may ask. A client is an address, and a whole club may share one."""

import asyncio
import ipaddress
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from starlette.requests import HTTPConnection

from catchten.app.core.errors import LimitError
from catchten.app.core.pool import Priority
from catchten.app.core.routes import QueueKind
from catchten.app.data.archive import MOST_FILES

MESSAGE_BYTES = 4096
BODY_BYTES = 16_384  # unless the route takes an upload
REQUEST_SECONDS = 30  # to send a request, or each 200 KB of a long one
PING_SECONDS, PONG_SECONDS = 20, 15


@dataclass
class TokenBucket:
    """A token bucket for each client: `burst` at once, refilled at `per_second`."""

    burst: float
    per_second: float
    clock: Callable[[], float] = time.monotonic
    _full_at: dict[str, float] = field(default_factory=dict)

    def has(self, client: str) -> bool:
        owed = max(0, self._full_at.get(client, 0) - self.clock())
        return owed * self.per_second <= self.burst - 1

    def take(self, client: str) -> bool:
        if not self.has(client):
            return False
        now = self.clock()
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


class Queue:
    """Gives each client `at_once` turns. Its other requests wait in order, up to `most` in all."""

    def __init__(self, at_once: int, most: int) -> None:
        self.at_once, self.places = at_once, Quota(most)
        self._turns = WeakValueDictionary[str, asyncio.Semaphore]()

    @asynccontextmanager
    async def turn(self, client: str) -> AsyncIterator[None]:
        with self.places.held(client):
            async with self._turns.setdefault(client, asyncio.Semaphore(self.at_once)):
                yield


class Limits:
    """One address may be a hall of 200 phones, and `scale` multiplies that."""

    def __init__(self, scale: int = 1, clock: Callable[[], float] = time.monotonic) -> None:
        def bucket(burst: float, per_second: float) -> TokenBucket:
            return TokenBucket(burst * scale, per_second * scale, clock)

        # One browser is stopped long before it has spent what its hall needs.
        self.browser = bucket(1000, 50)
        # A phone asks once a second at most while it waits, and 50 times to review a deal.
        self.requests = bucket(10_000, 400)
        # The client is some 130 files, and the static site as many again.
        self.files = bucket(60_000, 500)
        self.messages = bucket(2000, 200)
        # This counts whatever is stored. A phone stores three things as it joins an evening.
        self.new_tables = bucket(1000, 1)
        self.code_tries = bucket(30, 0.2)
        self.sockets = Quota(600 * scale)  # the socket of a page that has gone may linger
        self.imported = bucket(MOST_FILES, 1)  # games and reviews
        # Apart, so that a family's reviews and exports cannot use up its hints.
        self.work = {Priority.HINT: Quota(24), Priority.REVIEW: Quota(24), Priority.BULK: Quota(8)}
        # Whoever waits in these stays within `work` and the pool's queue.
        self.queues = {
            QueueKind.RESULTS: Queue(12, 400 * scale),
            QueueKind.OPENING: Queue(12, 400 * scale),
            QueueKind.STEPS: Queue(24, 800 * scale),
        }


def client_of(request: HTTPConnection) -> str:
    """Return the client's address, or for IPv6 its /64, since one home has all of that."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        if ":" in host and not ipaddress.IPv6Address(host).ipv4_mapped:
            return str(ipaddress.ip_network(f"{host}/64", strict=False))
    return host
