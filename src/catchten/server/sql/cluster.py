"""Keep in step with the other servers on a PostgreSQL database.

A commit sends a NOTIFY, which wakes the other nodes at once. Polling does the same job, slowly,
when one is lost. Each node also stores who has which table open on it.
"""

import asyncio
import json
import threading
import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

import psycopg
import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, insert

from catchten.app.core.room import Room
from catchten.app.core.runner import Runner
from catchten.server.sql.database import CHANNEL, Database
from catchten.server.sql.schema import events, nodes, presence, tables

POLL_SECONDS = 2
_PARTS = 4  # of the tables, polled in turn, so that no poll holds up the cards
SILENT_SECONDS = 10  # after which a node counts as dead


class Cluster:
    def __init__(self, database: Database, rooms: Mapping[str, Room]) -> None:
        self._database, self._rooms = database, rooms
        self._polled, self._part = 0.0, 0
        self._published: dict[str, list[str]] = {}
        self._due: set[str] = set()  # tables whose presence has changed, here or elsewhere
        self._woken, self._stopped = asyncio.Event(), threading.Event()

    def presence_changed(self, table_id: str) -> None:
        self._due.add(table_id)
        self._woken.set()

    def start(self, runner: Runner) -> None:
        runner.start("notices", self._keep_listening)
        runner.repeat("nodes", self._turn, 0.02)  # the pause makes a crowd arriving one exchange

    async def _keep_listening(self) -> None:
        """Listen for other nodes' notices, in a thread that does not hold up an exit."""
        loop, ended = asyncio.get_running_loop(), Future[None]()

        def listen() -> None:
            try:
                self._listen(loop)
            except Exception as error:
                with suppress(InvalidStateError):  # it was cancelled
                    ended.set_exception(error)

        threading.Thread(target=listen, daemon=True).start()
        try:
            await asyncio.wrap_future(ended)
        except asyncio.CancelledError:
            self._stopped.set()
            raise

    async def _turn(self) -> float:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), POLL_SECONDS / _PARTS)
        self._woken.clear()
        due, self._due = self._due, set()
        if time.monotonic() - self._polled >= POLL_SECONDS / _PARTS:
            self._polled, self._part = time.monotonic(), (self._part + 1) % _PARTS
            every = {*self._rooms, *self._published}
            due |= {one for one in every if hash(one) % _PARTS == self._part}
        await self._exchange(due)  # what a failure leaves undone, the next poll does
        return 0

    async def _exchange(self, due: set[str]) -> None:
        here = {id_: self._rooms[id_].here if id_ in self._rooms else [] for id_ in due}
        news = {id_: who for id_, who in here.items() if who != self._published.get(id_, [])}
        if not await asyncio.to_thread(self._publish, news):
            self._published.clear()  # this node was given up for dead: say it all again
        self._published = {id_: who for id_, who in {**self._published, **news}.items() if who}
        live = {
            id_: self._rooms[id_]
            for id_ in due
            if id_ in self._rooms and self._rooms[id_].table.seq
        }
        heads, remote = await asyncio.to_thread(self._read, list(live))
        for table_id, room in live.items():
            room.set_remote(
                remote[table_id], first=all(self._database.node < n for n in remote[table_id])
            )
            if table_id in heads:
                room.wake(heads[table_id])
            else:
                await room.mark_deleted()

    def _publish(self, news: Mapping[str, list[str]]) -> bool:
        """Store who is on this node, and return whether the database still knew the node."""
        node, now = self._database.node, self._database.now()
        with self._database.transaction() as connection:
            known = connection.execute(
                nodes.update().where(nodes.c.id == node), {"seen": now}
            ).rowcount
            if not known:
                connection.execute(
                    insert(nodes).on_conflict_do_nothing(), {"id": node, "seen": now}
                )
                dead = sa.select(nodes.c.id).where(nodes.c.seen < now - 3600)
                connection.execute(presence.delete().where(presence.c.node.in_(dead)))
                connection.execute(nodes.delete().where(nodes.c.id.in_(dead)))
            if news:
                own = presence.c.node == node, presence.c.table_id.in_(news)
                connection.execute(presence.delete().where(*own))
                self._database.notify(connection, [(table_id, 0) for table_id in news])
            rows = [
                {"table_id": t, "node": node, "players": json.dumps(w)}
                for t, w in news.items()
                if w
            ]
            if rows:
                connection.execute(presence.insert(), rows)
        return bool(known)

    def _read(self, ids: Collection[str]) -> tuple[dict[str, int], dict[str, dict[str, list[str]]]]:
        """Read each table's last sequence number, and its players on each other living node."""
        any_id = sa.any_(sa.literal(list(ids), ARRAY(sa.String)))  # one parameter, however many
        last = sa.select(sa.func.max(events.c.seq)).where(events.c.table_id == tables.c.id)
        heads = sa.select(tables.c.id, last.scalar_subquery()).where(tables.c.id == any_id)
        living = (
            nodes.c.seen > self._database.now() - SILENT_SECONDS,
            nodes.c.id != self._database.node,
        )
        others = sa.select(presence).join(nodes, nodes.c.id == presence.c.node)
        remote: dict[str, dict[str, list[str]]] = defaultdict(dict)
        with self._database.transaction() as connection:
            for row in connection.execute(others.where(presence.c.table_id == any_id, *living)):
                remote[row.table_id][row.node] = json.loads(row.players)
            return {row[0]: row[1] or 0 for row in connection.execute(heads)}, remote

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        engine = self._database.engine
        options = {"connect_timeout": 3, **engine.dialect.create_connect_args(engine.url)[1]}
        while not self._stopped.is_set():
            try:
                with psycopg.connect(
                    autocommit=True, **{"keepalives_idle": 30, **options}
                ) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    while not self._stopped.is_set():
                        for notice in connection.notifies(timeout=1):
                            if not notice.payload.startswith(self._database.node):
                                loop.call_soon_threadsafe(self._hear, notice.payload)
            except psycopg.Error as error:
                self._database.complain("the database failed to LISTEN", error)
            except RuntimeError:  # the loop is closed
                return
            self._stopped.wait(1)

    def _hear(self, payload: str) -> None:
        for table_id, seq in (word.split(":") for word in payload.split()[1:]):
            if table_id in self._rooms and int(seq):
                self._rooms[table_id].wake(int(seq))
            elif table_id in self._rooms:
                self.presence_changed(table_id)
