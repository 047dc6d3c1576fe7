"""The queries of `FriendStore`, apart from those that list tables."""

from collections.abc import Callable

import sqlalchemy as sa

from catchten.app.friends.store import Subscription
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import (
    entries,
    members,
    players,
    push_key,
    subscriptions,
    tables,
    tokens,
)

# A subscription is its browser's, and so follows its token when players are merged.
_OWNED = (
    sa.select(*subscriptions.c[Subscription._fields])
    .join(tokens, tokens.c.hash == subscriptions.c.token)
    .join(players, players.c.main == tokens.c.player)
    .order_by(subscriptions.c.at.desc())
)


class FriendQueries(Queries):
    def subscriptions_of(self, player: str) -> list[Subscription]:
        with self.transaction() as connection:
            rows = connection.execute(_OWNED.where(players.c.id == player))
            return [Subscription(*row) for row in rows]

    def subscriptions_at(self, evening: str) -> list[tuple[str, Subscription]]:
        query = (
            _OWNED.add_columns(tables.c.id)
            .join(members, members.c.player == players.c.id)
            .join(entries, entries.c.member == members.c.id)
            .join(tables, tables.c.id == entries.c.table_id)
            .where(entries.c.evening == evening, tables.c.phase != "finished")
        )
        with self.transaction() as connection:
            return [(row[-1], Subscription(*row[:-1])) for row in connection.execute(query)]

    def keep_subscription(self, subscription: Subscription) -> None:
        row = {**subscription._asdict(), "at": self.now()}
        changes = {key: value for key, value in row.items() if key != "told"}
        insert = self.upsert(subscriptions).values(row)
        with self.transaction() as connection:
            connection.execute(
                insert.on_conflict_do_update(index_elements=["endpoint"], set_=changes)
            )

    def delete_subscription(self, endpoint: str) -> None:
        with self.transaction() as connection:
            connection.execute(subscriptions.delete().where(subscriptions.c.endpoint == endpoint))

    def delete_subscriptions_below(self, domain: str, kept: str) -> None:
        """Delete the subscriptions that were made at any address in a domain, but for one."""
        site = subscriptions.c.site
        with self.transaction() as connection:
            connection.execute(
                subscriptions.delete().where(site.endswith(f".{domain}/"), site != kept)
            )

    def note_told(self, endpoint: str, notice: str) -> None:
        own = subscriptions.update().where(subscriptions.c.endpoint == endpoint)
        with self.transaction() as connection:
            connection.execute(own, {"told": notice})

    def push_key(self, make: Callable[[], str]) -> str:
        """Return the private key with which every node signs its notices. The first makes it."""
        with self.transaction() as connection:
            if (key := connection.scalar(sa.select(push_key.c.key))) is None:
                insert = self.upsert(push_key).on_conflict_do_nothing()
                connection.execute(insert, {"id": 1, "key": make()})
            return str(key or connection.scalar(sa.select(push_key.c.key)))


class FriendCalls:
    subscriptions_of = threaded(FriendQueries.subscriptions_of)
    subscriptions_at = threaded(FriendQueries.subscriptions_at)
    keep_subscription = threaded(FriendQueries.keep_subscription)
    delete_subscription = threaded(FriendQueries.delete_subscription)
    delete_subscriptions_below = threaded(FriendQueries.delete_subscriptions_below)
    note_told = threaded(FriendQueries.note_told)
    push_key = threaded(FriendQueries.push_key)
