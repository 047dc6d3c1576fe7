"""The queries of `MemberStore`."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from catchten.app.club.model.members import Member, Rating, Season, Settings
from catchten.server.sql.jobs import add_job
from catchten.server.sql.merging import join_members
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import club, entries, evenings, jobs, members, players, seasons
from catchten.tables.names import as_seen

MEMBER = [members.c[name] for name in (*Member._fields[:-1], *Rating._fields)]
_MEMBERS = sa.select(*MEMBER).where(members.c.as_seen.is_not(None))


def member_in(row: Sequence[Any]) -> Member:
    """Read a member from a row that begins with the columns `MEMBER`."""
    first = len(Member._fields) - 1
    return Member._make([*row[:first], Rating(*row[first : len(MEMBER)])])


class MemberQueries(Queries):
    def club_settings(self) -> Settings:
        query = sa.select(*(club.c[name] for name in Settings._fields))
        with self.transaction() as connection:
            if not (row := connection.execute(query).first()):
                first = Settings(True, secrets.token_urlsafe(24), secrets.token_urlsafe(12))
                insert = self.upsert(club).on_conflict_do_nothing()
                connection.execute(insert, {"id": 1, **first._asdict()})
                row = connection.execute(query).one()
            return Settings(*row)

    def change_club_settings(self, changes: Mapping[str, Any]) -> None:
        with self.transaction() as connection:
            connection.execute(club.update(), changes)

    def _members(self, query: sa.Select[Any]) -> list[Member]:
        with self.transaction() as connection:
            return list(map(member_in, connection.execute(query)))

    def has_organiser(self) -> bool:
        return bool(self._members(_MEMBERS.where(members.c.organiser).limit(1)))

    def members_of(self, ids: Collection[str]) -> list[Member]:
        """Find members by any of their ids, as an open page may know only a merged one."""
        mains = sa.select(players.c.main).where(players.c.id.in_(ids))
        return self._members(
            _MEMBERS.where(members.c.player.in_(ids) | members.c.player.in_(mains))
        )

    def members_by_id(self, ids: Collection[str]) -> dict[str, Member]:
        wanted, found = list(ids), list[Member]()
        for first in range(0, len(wanted), 1000):  # a statement's parameters are limited
            some = wanted[first : first + 1000]
            found += self._members(sa.select(*MEMBER).where(members.c.id.in_(some)))
        return {one.id: one for one in found}

    def member_named(self, name: str) -> Member | None:
        return next(iter(self._members(_MEMBERS.where(members.c.as_seen == as_seen(name)))), None)

    def find_members(self, text: str, skip: int, most: int) -> list[Member]:
        query = _MEMBERS.where(members.c.as_seen.contains(as_seen(text), autoescape=True))
        return self._members(query.order_by(members.c.as_seen).offset(skip).limit(most))

    def rated_members(self, skip: int, most: int) -> list[Member]:
        query = _MEMBERS.where(members.c.deals > 0, ~members.c.barred)
        return self._members(query.order_by(members.c.mu.desc()).offset(skip).limit(most))

    def add_member(self, member: Member) -> None:
        row = member._asdict() | member.rating._asdict() | {"as_seen": as_seen(member.name)}
        del row["rating"]
        main = sa.select(players.c.main).where(players.c.id == member.player).with_for_update()
        with self.transaction() as connection:
            connection.execute(
                members.insert(), row | {"player": connection.scalar(main) or member.player}
            )

    def change_member(self, member: str, changes: Mapping[str, Any]) -> None:
        if "name" in changes:
            changes = {**changes, "as_seen": as_seen(changes["name"]) or None}
        unended = sa.select(evenings.c.id).where(evenings.c.phase != "ended")
        own = entries.update().where(entries.c.member == member, entries.c.evening.in_(unended))
        with self.transaction() as connection:
            connection.execute(members.update().where(members.c.id == member), changes)
            if changes.get("barred"):
                for evening in connection.scalars(
                    own.values(playing=False).returning(entries.c.evening)
                ).all():
                    add_job(connection, "recount", evening)

    def keep_pass(self, member: str, hashed: str) -> None:
        with self.transaction() as connection:
            connection.execute(members.update().where(members.c.id == member), {"pass_key": hashed})

    def member_with_pass(self, hashed: str) -> Member | None:
        return next(iter(self._members(_MEMBERS.where(members.c.pass_key == hashed))), None)

    def link_member(self, member: Member, player: str) -> None:
        same = members.c.id == member.id, members.c.player == member.player
        free = members.update().where(*same, ~members.c.linked, ~members.c.barred)
        with self.transaction() as connection:
            main = connection.scalar(sa.select(players.c.main).where(players.c.id == player))
            if main and connection.execute(free, {"linked": True}).rowcount:
                connection.execute(players.insert(), {"id": member.player, "main": main})
                join_members(connection, main, member.id)
                add_job(connection, "copies", main)

    def rate(
        self,
        table_id: str,
        ids: Collection[str],
        rated: Callable[[dict[str, Rating]], dict[str, Rating]],
    ) -> None:
        job = jobs.delete().where(jobs.c.kind == "rate", jobs.c.subject == table_id)
        with self.transaction() as connection:
            if not connection.execute(job).rowcount:  # another node was first
                return
            linked = sa.select(players.c.main, players.c.id).where(players.c.id.in_(ids))
            seated = {one: one for one in ids} | dict(connection.execute(linked).all())
            query = _MEMBERS.where(members.c.player.in_(seated)).order_by(members.c.id)
            rows = connection.execute(query.with_for_update())
            found = {seated[row.player]: member_in(row) for row in rows}
            for player, rating in rated({p: one.rating for p, one in found.items()}).items():
                own = members.update().where(members.c.id == found[player].id)
                connection.execute(own, rating._asdict())

    def seasons(self) -> list[Season]:
        with self.transaction() as connection:
            rows = connection.execute(sa.select(seasons).order_by(seasons.c.number))
            kept = {row.number: Season(*row) for row in rows}
        return list(({1: Season()} | kept).values())

    def keep_season(self, season: Season) -> None:
        row = season._asdict()
        insert = self.upsert(seasons).on_conflict_do_update(index_elements=["number"], set_=row)
        with self.transaction() as connection:
            connection.execute(insert, row)


class MemberCalls:
    club_settings = threaded(MemberQueries.club_settings)
    change_club_settings = threaded(MemberQueries.change_club_settings)
    members_of = threaded(MemberQueries.members_of)
    members_by_id = threaded(MemberQueries.members_by_id)
    member_named = threaded(MemberQueries.member_named)
    find_members = threaded(MemberQueries.find_members)
    rated_members = threaded(MemberQueries.rated_members)
    add_member = threaded(MemberQueries.add_member)
    change_member = threaded(MemberQueries.change_member)
    keep_pass = threaded(MemberQueries.keep_pass)
    member_with_pass = threaded(MemberQueries.member_with_pass)
    link_member = threaded(MemberQueries.link_member)
    rate = threaded(MemberQueries.rate)
    seasons = threaded(MemberQueries.seasons)
    keep_season = threaded(MemberQueries.keep_season)
