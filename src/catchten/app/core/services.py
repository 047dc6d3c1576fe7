"""What the app needs from the place that it runs in."""

import random
from dataclasses import dataclass
from typing import Generic, TypeVar

from catchten.app.core.caller import Caller, hashed
from catchten.app.core.clock import Clock
from catchten.app.core.pool import BotPool
from catchten.app.core.runner import Runner
from catchten.app.core.store import Store
from catchten.tables.timers import Timeouts

S_co = TypeVar("S_co", bound=Store, covariant=True)


@dataclass(frozen=True)
class Services(Generic[S_co]):
    """Holds the store, the pool, time, chance and background work, so that a test can set them."""

    store: S_co
    pool: BotPool
    timeouts: Timeouts
    clock: Clock
    runner: Runner
    chance: random.Random  # shuffles the cards and makes ids and tokens

    def new_id(self, caller: Caller | None = None) -> str:
        """Make an id that cannot be guessed. A caller's request gets the same one if resent."""
        if caller and caller.request_id:
            return hashed(f"{caller.id} {caller.request_id}")[:20]
        return self.chance.randbytes(10).hex()
