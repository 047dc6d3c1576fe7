"""Let requests in a few at a time, so that a crowd's requests wait and other tables do not."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

AT_ONCE = 2
SHORTEST_TURN, LONGEST_TURN = 0.004, 0.03  # seconds
_ON_TIME = 0.0015  # seconds by which a timer of an idle event loop may be late


class Turnstile:
    """Lets requests pass in the order in which they came.

    The event loop runs everything that is ready before it looks at a socket again, so a card would
    otherwise wait for every request that arrived with it. A request lets the next one in when its
    turn is over. With a `distant_database` it does so sooner if the loop is idle. With SQLite an
    idle loop proves nothing, since the queries are then taking this process's time in threads.
    """

    def __init__(self, *, distant_database: bool = False) -> None:
        self._first_look = SHORTEST_TURN if distant_database else LONGEST_TURN
        self._free = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        await self._free.acquire()
        turn = _Turn(self._free, self._first_look)
        try:
            await asyncio.sleep(0)  # or requests that never wait would all pass in one go
            yield
        finally:
            turn.end()


class _Turn:
    """Holds one place until it is ended, its time is over, or the event loop is seen to be idle."""

    def __init__(self, free: asyncio.Semaphore, first_look: float) -> None:
        self._free, self._loop = free, asyncio.get_running_loop()
        self._over_at = self._loop.time() + LONGEST_TURN
        self._timer: asyncio.TimerHandle | None = None
        self._look_after(first_look)

    def end(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
            self._free.release()

    def _look_after(self, seconds: float) -> None:
        self._timer = self._loop.call_later(seconds, self._look, self._loop.time() + seconds)

    def _look(self, due: float) -> None:
        if due + _ON_TIME <= self._loop.time() <= self._over_at:
            self._look_after(SHORTEST_TURN)
        else:
            self.end()
