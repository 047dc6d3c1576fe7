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
        inside = True

        def leave() -> None:
            nonlocal inside
            if inside:
                inside = False
                self._free.release()

        def look(due: float) -> None:
            if loop.time() < due + _ON_TIME or loop.time() > end:
                leave()
            elif inside:
                loop.call_later(SHORTEST_TURN, look, loop.time() + SHORTEST_TURN)

        loop = asyncio.get_running_loop()
        end = loop.time() + LONGEST_TURN
        timer = loop.call_later(self._first_look, look, loop.time() + self._first_look)
        try:
            await asyncio.sleep(0)  # or requests that never wait would all pass in one go
            yield
        finally:
            timer.cancel()
            leave()
