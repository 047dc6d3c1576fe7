"""What the service needs from the place that it runs in. A store that fails raises StoreError."""

import random
from typing import NamedTuple, Protocol

from catchten.app.challenges.store import ChallengeStore
from catchten.app.core.clock import Clock
from catchten.app.core.pool import BotPool
from catchten.app.core.runner import Runner
from catchten.app.core.store import JobStore, TableStore
from catchten.app.players.store import PlayerStore
from catchten.app.study.store import GradeStore, ReviewStore
from catchten.tables.timers import Timeouts


class Store(TableStore, ReviewStore, PlayerStore, GradeStore, ChallengeStore, JobStore, Protocol):
    pass


class Services(NamedTuple):
    store: Store
    pool: BotPool
    timeouts: Timeouts
    clock: Clock
    runner: Runner
    chance: random.Random  # shuffles the cards and makes ids and tokens
