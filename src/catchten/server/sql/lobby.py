"""The queries of `LobbyStore`."""

from collections.abc import Collection

import sqlalchemy as sa

from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import nodes, open_tables

_IDS = sa.select(open_tables.c.table_id)
_FRESH = 10  # seconds for which a node's count of people holds


class LobbyQueries(Queries):
    def _ids(self, query: sa.Select[str]) -> list[str]:
        with self.transaction() as connection:
            return list(connection.scalars(query))

    def waiting_tables(self, most: int) -> list[str]:
        query = _IDS.where(open_tables.c.waiting, open_tables.c.until > self.now())
        return self._ids(query.order_by(open_tables.c.opened, open_tables.c.table_id).limit(most))

    def open_tables(self, most: int) -> list[str]:
        return self._ids(_IDS.order_by(open_tables.c.opened.desc()).limit(most))

    def rated_tables(self) -> list[str]:
        return self._ids(_IDS.where(open_tables.c.rated))

    def keep_listed(self, table_ids: Collection[str], until: float) -> None:
        rows = open_tables.update().where(open_tables.c.table_id.in_(table_ids))
        with self.transaction() as connection:
            connection.execute(rows, {"until": until})

    def people_elsewhere(self, here: int) -> int:
        others = nodes.c.id != self.node, nodes.c.seen > self.now() - _FRESH
        with self.transaction() as connection:
            connection.execute(nodes.update().where(nodes.c.id == self.node), {"people": here})
            return connection.scalar(sa.select(sa.func.sum(nodes.c.people)).where(*others)) or 0


class LobbyCalls:
    waiting_tables = threaded(LobbyQueries.waiting_tables)
    open_tables = threaded(LobbyQueries.open_tables)
    rated_tables = threaded(LobbyQueries.rated_tables)
    keep_listed = threaded(LobbyQueries.keep_listed)
    people_elsewhere = threaded(LobbyQueries.people_elsewhere)
