"""Write to the store without holding up the event loop."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from catchten.tables.store import ConflictError, Store, Write

_Order = tuple[Sequence[Write], asyncio.Future[None]]


class Scribe:
    """While one commit is on its way to the disk, the next writes gather and go together."""

    def __init__(self, store: Store) -> None:
        self.events = self.commits = self.failures = 0
        self.seconds = 0.0
        self._store = store
        self._thread = ThreadPoolExecutor(1, "scribe")
        self._orders: list[_Order] = []
        self._task: asyncio.Task[None] | None = None

    async def append(self, writes: Sequence[Write]) -> None:
        """Return once the writes are committed."""
        done = asyncio.get_running_loop().create_future()
        self._orders.append((writes, done))
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())
        await done

    async def close(self) -> None:
        if self._task:
            await self._task
        self._thread.shutdown()

    async def _work(self) -> None:
        while self._orders:
            orders, self._orders = self._orders, []
            await self._commit(orders)

    async def _commit(self, orders: list[_Order]) -> None:
        writes = [write for order, _ in orders for write in order]
        failure, began = None, time.monotonic()
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._thread, self._store.append, writes
            )
        except Exception as error:
            failure = error
            self.failures += not isinstance(error, ConflictError)
        else:
            self.events += sum(len(write.events) for write in writes)
        self.commits += 1
        self.seconds += time.monotonic() - began
        if isinstance(failure, ConflictError) and len(orders) > 1:
            for order in orders:  # one table's lost race must not fail the others
                await self._commit([order])
            return
        for _, done in orders:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
