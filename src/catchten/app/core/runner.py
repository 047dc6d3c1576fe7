"""Everything that the app does in the background is started here."""

import asyncio
import logging
import math
import traceback
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from typing import Any, TypeVar

from catchten.app.core.clock import Clock
from catchten.app.core.errors import PASSING

T = TypeVar("T")
log = logging.getLogger(__name__)

_REMEMBERED = 600  # seconds for which a failure is reported
_LOGGED_EVERY = 60  # seconds, for one thing that keeps failing


def frames(error: BaseException) -> str:
    """Describe an error by type, stack and causes. Its message may name cards, and is left out."""
    lines = [type(error).__name__]
    for frame in traceback.extract_tb(error.__traceback__):
        file = "/".join(PurePath(frame.filename).parts[-2:])
        lines.append(f"  {file}:{frame.lineno} in {frame.name}")
    if error.__cause__:
        lines.append(f"caused by {frames(error.__cause__)}")
    return "\n".join(lines)


def backoff(failures: int) -> float:
    """Return the seconds to wait after so many failures in a row."""
    return min(2.0 ** min(failures - 1, 10), 60)


class Runner:
    """Starts loops and timers, starts again those that fail, and keeps note of the failures.

    A loop with nothing to do sleeps until `wake` is called, or for `rest` seconds.
    """

    def __init__(self, clock: Clock, rest: float = 600) -> None:
        self.rest = rest
        self.shared: dict[str, asyncio.Task[Any]] = {}  # by key
        self._clock = clock
        self._tasks: dict[asyncio.Task[Any], None] = {}
        self._bells: list[asyncio.Event] = []
        self._in_a_row = Counter[str]()  # failures of each loop
        self._failed_at: dict[tuple[str, str], float] = {}

    @property
    def broken_loops(self) -> list[str]:
        """List the loops that failed again when they were started again."""
        return sorted(name for name, failures in self._in_a_row.items() if failures > 1)

    @property
    def recent_failures(self) -> Counter[str]:
        """Count the things of each kind that have failed lately."""
        since = self._clock.steady() - _REMEMBERED
        self._failed_at = {key: at for key, at in list(self._failed_at.items()) if at > since}
        return Counter(kind for kind, _ in self._failed_at)

    def report(self, kind: str, error: Exception, subject: str = "") -> None:
        """Log a failure, from any thread. `subject` is cut short, since an id is an invitation."""
        now = self._clock.steady()
        if now - self._failed_at.get((kind, subject), -math.inf) >= _LOGGED_EVERY:
            self._failed_at[kind, subject] = now
            log.error("%s failed with %s", f"{kind} {subject[:6]}".strip(), frames(error))

    @contextmanager
    def apart(self, kind: str, subject: str) -> Iterator[None]:
        """Report a failure inside, and go on, so that it does not hold up other work."""
        try:
            yield
        except PASSING:
            raise
        except Exception as error:
            self.report(kind, error, subject)

    def start(
        self, kind: str, work: Callable[[], Awaitable[object]], subject: str = ""
    ) -> "asyncio.Task[None]":
        """Run `work`, and run it again after each failure until it returns."""

        async def persist() -> None:
            failures = 0
            while True:
                try:
                    await work()
                    return
                except PASSING:
                    await asyncio.sleep(2)
                except Exception as error:
                    self.report(kind, error, subject)
                    await asyncio.sleep(backoff(failures := failures + 1))

        return self._keep(asyncio.create_task(persist()))

    def repeat(self, name: str, work: Callable[[], Awaitable[float | None]], every: float) -> None:
        """Run `work` now and after each `wake`, but leave `every` seconds between two runs.

        It may return the seconds after which it is to run again in any case.
        """
        self._bells.append(bell := asyncio.Event())

        async def turn() -> float:
            try:
                pause = await work()
            except PASSING:
                return 2
            except Exception as error:
                self.report(name, error)
                self._in_a_row[name] += 1
                return backoff(self._in_a_row[name])
            del self._in_a_row[name]
            return self.rest if pause is None else min(pause, self.rest)

        async def loop() -> None:
            while True:
                bell.clear()
                pause = await turn()
                await asyncio.sleep(pause if self._in_a_row[name] else every)
                if pause > every and not self._in_a_row[name]:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(pause - every):
                            await bell.wait()

        self._keep(asyncio.create_task(loop()))

    def wake(self) -> None:
        """Tell the loops that they may have work."""
        for bell in self._bells:
            bell.set()

    def once(self, key: str, work: Callable[[], Coroutine[Any, Any, T]]) -> "asyncio.Future[T]":
        """Work that all who ask for it meanwhile share, and that outlasts them."""

        def done(task: asyncio.Task[T]) -> None:
            del self.shared[key]
            if not task.cancelled():
                task.exception()  # it may be that nobody waits any longer

        if key not in self.shared:
            self.shared[key] = self._keep(asyncio.create_task(work()))
            self.shared[key].add_done_callback(done)
        return asyncio.shield(self.shared[key])

    def close(self) -> None:
        for task in list(self._tasks):
            task.cancel()

    def _keep(self, task: "asyncio.Task[T]") -> "asyncio.Task[T]":
        self._tasks[task] = None
        task.add_done_callback(self._tasks.pop)
        return task
