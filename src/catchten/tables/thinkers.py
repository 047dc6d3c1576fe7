"""The threads in which bots think. The kernels release the GIL, so the tables stay live."""

import asyncio
import logging
import os
import threading
from concurrent.futures import ThreadPoolExecutor

from catchten import bots
from catchten.bots import levels
from catchten.rules import Card, View

log = logging.getLogger(__name__)


class Thinkers:
    def __init__(self) -> None:
        self.compiling = False
        # One core is left to the event loop.
        self._pool = ThreadPoolExecutor(max(1, (os.cpu_count() or 2) - 1), "bot")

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
            return bots.create(level).choose(view)
        think = bots.create(level).choose
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, think, view)
        except Exception as error:
            log.error("the bot %s failed with %s", level, type(error).__name__)
            return bots.create("beginner").choose(view)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
