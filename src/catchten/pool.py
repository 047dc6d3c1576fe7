"""The service's `BotPool` on threads. Kernels release the GIL, so tables stay live."""

import asyncio
import logging
import os
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from catchten import bots
from catchten.bots import levels
from catchten.rules import Card, View
from catchten.service.errors import LimitError

T = TypeVar("T")
log = logging.getLogger(__name__)

# With this many cards waiting for each thread, about a second's work, a cheaper bot plays.
CROWDED = 40
_COUNTS_AS = {"master": 4}  # its cards take that much longer
SECONDS_FOR_A_CARD = 60  # enough for a first compile on a slow machine
MOST_ANALYSES = 64


class ThreadPool:
    def __init__(self) -> None:
        self.compiling = False
        self.cards: Counter[str] = (
            Counter()
        )  # chosen by the level "asked" for, or by a "cheaper" one
        self._threads = max(1, (os.cpu_count() or 2) - 1)  # one core is left to the event loop
        self._bots = ThreadPoolExecutor(self._threads, "bot")
        # The coach has threads of its own, so that no review can keep a table waiting.
        self._coach = ThreadPoolExecutor(max(1, self._threads // 2), "coach")
        self._thinking = self._analysing = 0

    def warm_up(self) -> None:
        def work() -> None:
            try:
                for level in bots.LEVELS:
                    levels.warm_up(level, lambda: setattr(self, "compiling", True))
            finally:
                self.compiling = False

        threading.Thread(target=work, daemon=True).start()

    async def choose(self, level: str, view: View) -> Card:
        if level in levels.INSTANT or len(view.legal_cards) == 1:
            self.cards["asked"] += 1
            return bots.create(level).choose(view)
        backlog = self._thinking // (CROWDED * self._threads)
        if backlog < 2:
            playing = "casual" if backlog else level
            if card := await self._think(playing, view):
                self.cards["asked" if playing == level else "cheaper"] += 1
                return card
        self.cards["cheaper"] += 1
        return bots.create("beginner").choose(view)

    async def _think(self, level: str, view: View) -> Card | None:
        self._thinking += _COUNTS_AS.get(level, 1)
        try:
            job = self._bots.submit(bots.create(level).choose, view)
            card = await asyncio.wait_for(asyncio.wrap_future(job), SECONDS_FOR_A_CARD)
        except Exception as error:
            log.error("the bot %s failed with %s", level, type(error).__name__)  # no cards in logs
            return None
        finally:
            self._thinking -= _COUNTS_AS.get(level, 1)
        return card if card in view.legal_cards else None

    async def run(self, work: Callable[[], T]) -> T:
        if self._analysing >= MOST_ANALYSES:
            raise LimitError("coach_busy")
        self._analysing += 1
        try:
            return await asyncio.wrap_future(self._coach.submit(work))
        finally:
            self._analysing -= 1

    def close(self) -> None:
        for pool in (self._bots, self._coach):
            pool.shutdown(wait=False, cancel_futures=True)
