"""The service as a server runs it: on a database, with threads, perhaps beside other nodes."""

import asyncio
from collections.abc import Callable, Coroutine
from datetime import tzinfo
from functools import partial

from catchten.pool import ThreadPool
from catchten.service import grading
from catchten.service.club import lobby, upkeep
from catchten.service.club.club import Club
from catchten.service.protocols import Services
from catchten.service.registry import Registry
from catchten.storage.database import Database
from catchten.storage.store import SqlStore
from catchten.tables.timers import Timeouts


class Backend:
    def __init__(
        self,
        database: Database,
        timeouts: Timeouts,
        keep_days: int | None = None,
        zone: tzinfo | None = None,
        club: str | None = None,
    ) -> None:
        self.store, self.pool = SqlStore(database), ThreadPool()
        self.registry = Registry(Services(self.store, self.pool, timeouts), keep_days, zone)
        self.club = Club(club, self.registry, self.store)
        self._loops: list[Callable[[], Coroutine[None, None, None]]] = [
            self.registry.run,
            partial(grading.run, self.registry),
            partial(lobby.run, self.club),
        ]
        if club:
            self._loops.append(partial(upkeep.run, self.club))
        if database.shared:
            from catchten.storage.cluster import Cluster  # it needs the extra `postgres`

            cluster = Cluster(database, self.registry.rooms)
            self.registry.on_presence = cluster.presence_changed
            self._loops.append(cluster.run)

    async def __aenter__(self) -> None:
        self.pool.warm_up()
        self._tasks = [asyncio.create_task(loop()) for loop in self._loops]

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        self.registry.close()
        self.pool.close()
        await self.store.close()
