"""Bots and a coach that think very little, since the simulator is about everything else."""

import asyncio
import sys
from contextlib import ExitStack, contextmanager
from functools import partial
from unittest.mock import patch

from catchten import bots
from catchten.app.challenges import making
from catchten.app.core.pool import Choice
from catchten.bots import levels
from catchten.coach import review, stakes
from catchten.coach.playouts import Playouts
from catchten.engine import playouts


@contextmanager
def little_thought():
    imagine = Playouts.__init__

    def few(self, view, *, seed=0, deals=0):
        imagine(self, view, seed=seed, deals=2)

    with ExitStack() as stack:
        for change in (
            patch.dict(levels._STRATEGIES, dict.fromkeys(bots.LEVELS[1:], levels._beginner)),
            patch.object(Playouts, "__init__", few),
            patch.object(playouts, "par", partial(playouts.par, playouts=2)),
            patch.object(making, "candidates", lambda *given: stakes.candidates(*given[:-1], 1)),
        ):
            stack.enter_context(change)
        _forget_the_coachs_answers()
        stack.callback(_forget_the_coachs_answers)
        yield


def _forget_the_coachs_answers():
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith(review.__package__) else ():
            if hasattr(value, "cache_info") and value.cache_info().maxsize:
                value.cache_clear()


class Pool:
    """The app's pool on the loop itself. Other work can come between two jobs."""

    compiling = False

    def __init__(self, chance):
        self._chance = chance

    async def choose(self, level, view, seed=None):
        bot = bots.create(level, self._chance.getrandbits(32) if seed is None else seed)
        return Choice(await self.run(partial(bot.choose, view), None), level)

    async def run(self, work, priority):
        await asyncio.sleep(asyncio.get_running_loop().lag())
        return work()

    def warm_up(self):
        pass

    def close(self):
        pass
