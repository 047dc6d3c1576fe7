"""The queries about players. A token's player, and a profile's, is always a main id."""

import json
from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

from catchten.app.players.store import Profile, Token
from catchten.server.sql.challenges import mark_repeated
from catchten.server.sql.jobs import add_job
from catchten.server.sql.merging import join_members
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import members, players, puzzles, settings, subscriptions, tokens

_TOKENS = (
    sa.select(tokens.c.hash, tokens.c.is_link, players.c.id)
    .outerjoin(players, players.c.main == tokens.c.player)
    .where(tokens.c.hash.in_(sa.bindparam("hashes", expanding=True)))
    .order_by(players.c.id != players.c.main, players.c.id)
)


class PlayerQueries(Queries):
    def tokens(self, hashes: Collection[str]) -> dict[str, Token]:
        found: dict[str, Token] = {}
        with self.transaction() as connection:
            for hashed, is_link, player in connection.execute(_TOKENS, {"hashes": list(hashes)}):
                ids = found[hashed].ids if hashed in found else ()
                found[hashed] = Token((*ids, player) if player else ids, is_link)
        return found

    def add_token(self, player: str, hashed: str, *, is_link: bool) -> None:
        with self.transaction() as connection:
            for table, row in (
                (players, {"id": player, "main": player}),
                (tokens, {"hash": hashed, "player": player, "is_link": is_link}),
            ):
                connection.execute(self.upsert(table).on_conflict_do_nothing(), row)

    def store_guest(self, player: str) -> str | None:
        """Store a player who is known only from a table, and return their main id.

        A club's member who has no browser is not stored, since only an organiser may give them one.
        """
        unlinked = sa.select(members.c.id).where(members.c.player == player, ~members.c.linked)
        with self.transaction() as connection:
            if connection.scalar(unlinked):
                return None
            main: str | None = connection.scalar(
                sa.select(players.c.main).where(players.c.id == player)
            )
        if main is None:
            self.add_token(player, player, is_link=False)  # an id is the hash of the first token
        return main or player

    def merge(self, player: str, others: Collection[str]) -> None:
        with self.transaction() as connection:
            # Either side may have been merged meanwhile. Writing first locks them.
            everyone = players.c.id.in_([player, *others])
            connection.execute(players.update().where(everyone).values(main=players.c.main))
            mains = dict(
                connection.execute(sa.select(players.c.id, players.c.main).where(everyone)).all()
            )
            if player not in mains:
                return
            main, joining = mains[player], set(mains.values()) - {mains[player]}
            for column in (players.c.main, tokens.c.player):
                connection.execute(
                    column.table.update().where(column.in_(joining)), {column.name: main}
                )
            mark_repeated(connection, main)
            join_members(connection, main)
            add_job(connection, "copies", main)
            for table in (settings, puzzles):
                theirs = table.c.player.in_(joining)
                rows = connection.execute(sa.select(table).where(theirs)).mappings().all()
                if rows:
                    insert = self.upsert(table).on_conflict_do_nothing()
                    connection.execute(insert, [{**row, "player": main} for row in rows])
                    connection.execute(table.delete().where(theirs))

    def ids_of(self, player: str) -> list[str]:
        main = sa.select(players.c.main).where(players.c.id == player).scalar_subquery()
        with self.transaction() as connection:
            found = connection.scalars(sa.select(players.c.id).where(players.c.main == main))
            return list(dict.fromkeys([player, *sorted(found)]))

    def owner(self) -> str | None:
        with self.transaction() as connection:
            main: str | None = connection.scalar(sa.select(players.c.main).where(players.c.owner))
            return main

    def set_owner(self, player: str) -> None:
        with self.transaction() as connection:
            connection.execute(players.update().where(players.c.id == player), {"owner": True})

    def revoke(self, hashes: Collection[str]) -> None:
        with self.transaction() as connection:
            self._revoke(connection, tokens.c.hash.in_(hashes))

    def revoke_others(self, player: str, kept: str) -> list[str]:
        replaced = players.update().values(link_number=players.c.link_number + 1)
        with self.transaction() as connection:
            connection.execute(replaced.where(players.c.id == player))
            return self._revoke(connection, (tokens.c.player == player) & (tokens.c.hash != kept))

    def revoked_since(self, when: float) -> list[str]:
        query = sa.select(tokens.c.hash).where(tokens.c.revoked_at > when)
        with self.transaction() as connection:
            return list(connection.scalars(query))

    def profile(self, player: str) -> Profile:
        chosen = sa.select(settings.c.name, settings.c.value).where(settings.c.player == player)
        tried = sa.select(puzzles.c.puzzle, puzzles.c.solved).where(puzzles.c.player == player)
        link = sa.select(players.c.link_number).where(players.c.id == player)
        with self.transaction() as connection:
            read = (
                (name, self.parsed(json.loads, text, "setting", player))
                for name, text in connection.execute(chosen)
            )
            return Profile(
                {name: value for name, value in read if value is not None},
                dict(connection.execute(tried.order_by(puzzles.c.at, puzzles.c.puzzle)).all()),
                connection.scalar(link) or 0,
            )

    def save_profile(
        self, player: str, chosen: Mapping[str, Any], tries: Mapping[str, bool]
    ) -> None:
        insert = self.upsert(settings)
        replace = insert.on_conflict_do_update(
            index_elements=["player", "name"], set_={"value": insert.excluded.value}
        )
        with self.transaction() as connection:
            for name, value in sorted(chosen.items()):
                connection.execute(
                    replace, {"player": player, "name": name, "value": json.dumps(value)}
                )
            if tries:
                # The dates keep the tries' order, and sorting the rows avoids a deadlock.
                dates = {one: self.now() + n * 1e-6 for n, one in enumerate(tries)}
                rows = [
                    {"player": player, "at": dates[one], "puzzle": one, "solved": tries[one]}
                    for one in sorted(tries)
                ]
                connection.execute(self.upsert(puzzles).on_conflict_do_nothing(), rows)

    def delete_player(self, player: str) -> list[str]:
        with self.transaction() as connection:
            revoked = self._revoke(connection, tokens.c.player == player)
            for column in (players.c.main, settings.c.player, puzzles.c.player):
                connection.execute(column.table.delete().where(column == player))
        if not self.shared:
            with self.transaction() as connection:  # the write-ahead log still has the old pages
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        return revoked

    def _revoke(self, connection: sa.Connection, which: sa.ColumnElement[bool]) -> list[str]:
        hashes = list(connection.scalars(sa.select(tokens.c.hash).where(which)))
        connection.execute(tokens.update().where(which), {"player": None, "revoked_at": self.now()})
        connection.execute(subscriptions.delete().where(subscriptions.c.token.in_(hashes)))
        return hashes


class PlayerCalls:
    tokens = threaded(PlayerQueries.tokens)
    add_token = threaded(PlayerQueries.add_token)
    store_guest = threaded(PlayerQueries.store_guest)
    merge = threaded(PlayerQueries.merge)
    ids_of = threaded(PlayerQueries.ids_of)
    owner = threaded(PlayerQueries.owner)
    set_owner = threaded(PlayerQueries.set_owner)
    revoke = threaded(PlayerQueries.revoke)
    revoke_others = threaded(PlayerQueries.revoke_others)
    revoked_since = threaded(PlayerQueries.revoked_since)
    profile = threaded(PlayerQueries.profile)
    save_profile = threaded(PlayerQueries.save_profile)
    delete_player = threaded(PlayerQueries.delete_player)
