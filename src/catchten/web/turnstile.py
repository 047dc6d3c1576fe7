"""Let requests in a few at a time, so that a crowd's requests wait and other tables do not."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

AT_ONCE = 2
LONGEST_TURN = 0.03  # seconds


class Turnstile:
    """Requests pass in the order in which they came.

    The event loop runs everything that is ready before it looks at a socket again, so a card would
    otherwise wait for every request that arrived with it. A request that takes longer than a turn
    is waiting for something, such as the pool or its client, and lets the next one in.
    """

    def __init__(self) -> None:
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

        timer = asyncio.get_running_loop().call_later(LONGEST_TURN, leave)
        try:
            await asyncio.sleep(0)  # or requests that never wait would all pass in one go
            yield
        finally:
            timer.cancel()
            leave()
