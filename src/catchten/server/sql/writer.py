"""Write to the database without holding up the event loop."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from catchten.app.core.errors import ConflictError
from catchten.server.sql.database import Database
from catchten.server.sql.queries import StatementError
from catchten.tables.log import Write

_GATHER = 0.015  # seconds
_Request = tuple[Sequence[Write], asyncio.Future[None]]


class BatchWriter:
    """Commits writes in batches. While one is on its way to the disk, the next gathers."""

    def __init__(self, database: Database) -> None:
        self.events = self.commits = self.failures = 0
        self.seconds = 0.0
        self._database = database
        self._thread = ThreadPoolExecutor(1, "writer")
        self._requests: list[_Request] = []
        self._task: asyncio.Task[None] | None = None

    async def append(self, writes: Sequence[Write]) -> None:
        """Return once the writes are committed."""
        done = asyncio.get_running_loop().create_future()
        self._requests.append((writes, done))
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._work())
        await done

    async def close(self) -> None:
        if self._task:
            await self._task
        self._thread.shutdown()

    async def _work(self) -> None:
        while self._requests:
            requests, self._requests = self._requests, []
            await self._commit(requests)
            if (
                len(requests) > 1 or self._requests
            ):  # under load, a commit costs as much as several cards
                await asyncio.sleep(_GATHER)

    async def _commit(self, requests: list[_Request]) -> None:
        writes = [write for request, _ in requests for write in request]
        failure, began = None, time.monotonic()
        try:
            await asyncio.get_running_loop().run_in_executor(
                self._thread, self._database.append, writes
            )
        except Exception as error:
            failure = error
            self.failures += not isinstance(error, ConflictError)
        else:
            self.events += sum(len(write.events) for write in writes)
        self.commits += 1
        self.seconds += time.monotonic() - began
        if isinstance(failure, ConflictError | StatementError) and len(requests) > 1:
            for request in requests:  # one table's lost race or bad row must not fail the others
                await self._commit([request])
            return
        for _, done in requests:
            if done.cancelled():
                continue
            if failure:
                done.set_exception(failure)
            else:
                done.set_result(None)
