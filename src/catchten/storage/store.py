"""The service's `Store` on a database: writes go in batches, and queries run in threads."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from typing import Any, Concatenate, ParamSpec, TypeVar

from catchten.storage.database import Database
from catchten.storage.writer import BatchWriter
from catchten.tables.log import Write

P = ParamSpec("P")
T = TypeVar("T")


def _threaded(
    query: Callable[Concatenate[Database, P], T],
) -> Callable[Concatenate["SqlStore", P], Coroutine[Any, Any, T]]:
    async def method(store: "SqlStore", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(query, store.database, *args, **kwargs)

    return method


class SqlStore:
    def __init__(self, database: Database) -> None:
        self.database, self.shared = database, database.shared
        self.writer = BatchWriter(database)

    async def append(self, writes: Sequence[Write]) -> None:
        await self.writer.append(writes)

    async def close(self) -> None:
        await self.writer.close()
        self.database.close()

    ping = _threaded(Database.ping)
    log = _threaded(Database.log)
    find = _threaded(Database.find)
    tables_of = _threaded(Database.tables_of)
    older = _threaded(Database.older)
    strike_names = _threaded(Database.strike_names)
    delete = _threaded(Database.delete)
    keep_review = _threaded(Database.keep_review)
    review = _threaded(Database.review)
    reviews_of = _threaded(Database.reviews_of)
    delete_reviews = _threaded(Database.delete_reviews)
    delete_reviews_older = _threaded(Database.delete_reviews_older)
