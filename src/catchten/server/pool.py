"""The app's `BotPool` on threads. Kernels release the GIL, so tables stay live."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from typing import Any, TypeVar

from catchten import bots
from catchten.app.core.errors import LimitError
from catchten.app.core.pool import Choice, Priority
from catchten.bots import levels
from catchten.cpus import usable_cores
from catchten.engine import native
from catchten.rules import View

T = TypeVar("T")
log = logging.getLogger(__name__)

# Only `master` searches. This many of its cards for each thread are half a second's work.
# A rush is simply waited for, but once it has lasted for `PATIENCE` seconds `veteran` plays for it.
CROWDED = 40
PATIENCE = 20
SECONDS_FOR_A_CARD = 60  # enough for a first compile on a slow machine
MOST_ANALYSES = 64  # waiting, of each priority


class _Queue:
    """One queue for all heavy work: by priority, and then in order of coming.

    A job cannot be interrupted, so each thread takes only some priorities: `threads` has them.
    """

    def __init__(self, threads: Iterable[Sequence[Priority]]) -> None:
        self._jobs = {one: deque[tuple[Callable[[], Any], Future[Any]]]() for one in Priority}
        self._changed = threading.Condition()
        self._closed = False
        for priorities in threads:  # daemons, so that no job can hold up an exit
            threading.Thread(target=self._work, args=[priorities], daemon=True).start()

    def submit(self, work: Callable[[], T], priority: Priority) -> "asyncio.Future[T]":
        """Queue a job. Cancelling the result takes it out of the queue, if it has not begun."""
        result = Future[T]()
        with self._changed:
            self._jobs[priority].append((work, result))
            self._changed.notify_all()
        return asyncio.wrap_future(result)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _work(self, priorities: Sequence[Priority]) -> None:
        if min(priorities) > Priority.HINT and sys.platform == "linux":  # where it is by thread
            os.nice(10)
        queues = [self._jobs[one] for one in sorted(priorities)]
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or any(queues))
                if self._closed:
                    return
                work, result = next(filter(None, queues)).popleft()
            began = time.thread_time()
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(work())
                except Exception as error:
                    result.set_exception(error)
            if Priority.BULK in priorities:  # it holds the GIL, which the tables need too
                time.sleep(min(time.thread_time() - began, 0.1))


class ThreadPool:
    """Runs heavy work in threads. If a bot fails, `report` gets "bot", the error and its level."""

    def __init__(self, report: Callable[[str, Exception, str], None]) -> None:
        self._report = report
        self._calm_at = time.monotonic()  # when few cards were last waiting
        self.cards: Counter[str] = Counter()  # by the level "asked" for, or by a "cheaper" one
        self._threads = max(1, usable_cores() - 1)  # one core is left to the event loop
        self._queue = _Queue(
            [
                *[[Priority.CARD, Priority.HINT]] * self._threads,
                [Priority.HINT],
                *[[Priority.REVIEW]] * max(1, self._threads // 2),
                [Priority.BULK],
            ]
        )
        self._backlog = 0
        self._loaded = set(levels.INSTANT)  # the levels whose kernels are in memory
        self._waiting: dict[Priority, set[asyncio.Future[Any]]] = {one: set() for one in Priority}
        self._draining = False
        self._warned_at = -float("inf")

    @property
    def compiling(self) -> bool:
        return native.compiling()

    def warm_up(self) -> None:
        native.compile_in_background()

        def work() -> None:
            for level in bots.LEVELS:
                levels.warm_up(level)
                self._loaded.add(level)

        threading.Thread(target=work, daemon=True).start()

    async def choose(self, level: str, view: View, seed: int | None = None) -> Choice:
        choice = await self._choose(level, view, seed)
        self.cards["asked" if choice.level == level else "cheaper"] += 1
        if choice.level != level and not choice.warming and time.monotonic() - self._warned_at > 60:
            self._warned_at = time.monotonic()
            count = self.cards["cheaper"]
            log.warning("%s played a card for %s; %d such cards so far", choice.level, level, count)
        return choice

    async def _choose(self, level: str, view: View, seed: int | None) -> Choice:
        crowded = self._crowded()
        if len(view.legal_cards) == 1:
            return Choice(view.legal_cards[0], level)
        if seed is not None:
            pause = 1
            while not (choice := await self._ask(level, view, seed)):
                await asyncio.sleep(pause := min(2 * pause, 60))
            return choice
        choice = await self._ask("veteran" if crowded and level == "master" else level, view)
        return choice or Choice(bots.create("beginner").choose(view), "beginner")

    def _crowded(self) -> bool:
        now, most = time.monotonic(), CROWDED * self._threads
        if self._backlog <= most // 4:
            self._calm_at = now
        return self._backlog >= most and now - self._calm_at >= PATIENCE

    async def _ask(self, level: str, view: View, seed: int | None = None) -> Choice | None:
        """Return a bot's card, or None if it fails."""

        def work() -> Choice:
            if seed is not None:
                return Choice(bots.create(level, seed).choose(view), level)
            card, chooser = levels.choose_without_waiting(level, view)
            return Choice(card, chooser, warming=chooser != level)

        self._backlog += 1
        try:
            if level != "master" and level in self._loaded:  # less work than handing it to a thread
                choice = work()
            else:
                job = self._queue.submit(work, Priority.CARD)
                choice = await asyncio.wait_for(job, SECONDS_FOR_A_CARD)
        except Exception as error:
            self._report("bot", error, level)
            return None
        finally:
            self._backlog -= 1
        return choice if choice.card in view.legal_cards else None

    async def run(self, work: Callable[[], T], priority: Priority) -> T:
        waiting = self._waiting[priority]
        if self._draining or len(waiting) >= MOST_ANALYSES:
            raise LimitError("coach_busy")
        waiting.add(job := self._queue.submit(work, priority))
        try:
            await asyncio.wait([job])
        finally:
            waiting.discard(job)
            job.cancel()
        if job.cancelled():
            raise LimitError("coach_busy")
        return job.result()

    def drain(self) -> None:
        """Refuse all but bots' cards, since the server is stopping. Clients will ask again."""
        self._draining = True
        for job in set().union(*self._waiting.values()):
            job.cancel()

    def close(self) -> None:
        self._queue.close()
