"""The app as a server runs it: on a database, with threads, perhaps beside other nodes."""

import random
from datetime import tzinfo

from catchten.app.club import lobby
from catchten.app.club import upkeep as club_upkeep
from catchten.app.club.context import Club
from catchten.app.core import upkeep
from catchten.app.core.clock import Clock
from catchten.app.core.context import Context
from catchten.app.core.runner import Runner
from catchten.app.core.services import Services
from catchten.app.data import expiry
from catchten.app.friends import notices, slow
from catchten.app.games import copies
from catchten.app.study import grading
from catchten.server.pool import ThreadPool
from catchten.server.push import WebPush
from catchten.server.sql.database import Database
from catchten.server.sql.store import SqlStore
from catchten.tables.timers import Timeouts

_POLL = 1  # seconds after which a loop looks for work that another node has left


class Backend:
    """A test may own its `clock`, its `chance` and its `pool`."""

    def __init__(
        self,
        database: Database,
        timeouts: Timeouts,
        keep_days: int | None = None,
        zone: tzinfo | None = None,
        club: str | None = None,
        *,
        clock: Clock | None = None,
        chance: random.Random | None = None,
        pool: ThreadPool | None = None,
    ) -> None:
        clock, chance = clock or Clock(), chance or random.SystemRandom()
        self.runner = Runner(clock, _POLL) if database.shared else Runner(clock)
        self.store, self.pool = SqlStore(database), pool or ThreadPool(self.runner.report)
        database.now, database.on_damage = clock.now, self.runner.report
        services = Services(self.store, self.pool, timeouts, clock, self.runner, chance)
        self.context = Context(services, keep_days, zone)
        self.club, self.push = Club(club, self.context), WebPush(self.store)

    async def __aenter__(self) -> None:
        database, context = self.store.database, self.context
        self.pool.warm_up()
        database.retry_jobs()
        context.clock.resume(database.play_clock())
        upkeep.start(context)
        expiry.start(context)
        grading.start(context)
        copies.start(context)
        slow.start(context)
        notices.start(context, self.push)
        lobby.start(self.club)
        if self.club.name:
            club_upkeep.start(self.club)
        if database.shared:
            from catchten.server.sql.cluster import Cluster

            cluster = Cluster(database, context.rooms.loaded)
            context.rooms.on_presence = cluster.presence_changed
            cluster.start(self.runner)

    async def __aexit__(self, *_: object) -> None:
        self.context.runner.close()
        self.pool.close()
        self.push.close()
        await self.store.close()
