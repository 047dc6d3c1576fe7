"""The queries of `EveningStore`."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from catchten.app.club.model.evenings import Evening, Participant, Round
from catchten.app.club.model.results import TableResult
from catchten.app.club.model.standings import Placing, standings
from catchten.app.club.store import CountedEvening
from catchten.app.core.errors import ConflictError
from catchten.rules import CatchTenError
from catchten.server.sql import bulk, index
from catchten.server.sql.jobs import add_job
from catchten.server.sql.members import MEMBER, member_in
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import entries, evening_tables, evenings, jobs, members, rounds
from catchten.tables.errors import TableError
from catchten.tables.log import Write

_UNPLACED = {"place": 10**6, "rank": None, "score": 0, "league_points": 0}
_EVENINGS = sa.select(*evenings.c["id", "body", "people", "playing", "tables_left"])
_PARTNERS = members.alias()
_ENTRIES = (
    sa.select(
        *MEMBER,
        *entries.c["playing", "partner"],
        _PARTNERS.c.name,
        *entries.c["round", "table_number", "table_id", "rank", "score", "league_points"],
    )
    .join_from(entries, members, members.c.id == entries.c.member)
    .outerjoin(_PARTNERS, _PARTNERS.c.id == entries.c.partner)
    .where(entries.c.evening == sa.bindparam("evening"))
)
_STANDINGS = _ENTRIES.order_by(entries.c.place, entries.c.joined)
_OWN = _ENTRIES.where(entries.c.member == sa.bindparam("member"))


class EveningQueries(Queries):
    def add_evening(self, evening: Evening) -> None:
        row = evening.model_dump(include={"id", "at", "season", "phase"})
        row |= {"body": evening.model_dump_json(), "people": 0, "playing": 0, "tables_left": 0}
        with self.transaction() as connection:
            connection.execute(self.upsert(evenings).on_conflict_do_nothing(), row)

    def _evenings(self, query: sa.Select[Any]) -> dict[str, CountedEvening | None]:
        """Return evenings by id, with None for one that is damaged."""
        found: dict[str, CountedEvening | None] = {}
        with self.transaction() as connection:
            for row in connection.execute(query):
                evening = self.parsed(Evening.model_validate_json, row.body, "evening", row.id)
                found[row.id] = CountedEvening._make([evening, *row[2:]]) if evening else None
        return found

    def evening(self, evening_id: str) -> CountedEvening | None:
        found = self._evenings(_EVENINGS.where(evenings.c.id == evening_id))
        if found and not found[evening_id]:
            raise CatchTenError("damaged_evening")
        return found.get(evening_id)

    def damaged_evenings(self) -> list[str]:
        """List the damaged evenings. An ended one's rounds hold nothing up, and are not checked."""
        found = self._evenings(_EVENINGS)
        round_ = sa.select(rounds.c.evening, rounds.c.body).join(
            evenings, evenings.c.id == rounds.c.evening
        )
        with self.transaction() as connection:
            for one, body in connection.execute(round_.where(evenings.c.phase != "ended")).all():
                if not self.parsed(Round.model_validate_json, body, "evening", one):
                    found[one] = None
        return [one for one, whole in found.items() if not whole]

    def evenings_in(
        self, phases: Collection[str], season: int | None = None
    ) -> list[CountedEvening]:
        query = _EVENINGS.where(evenings.c.phase.in_(phases)).order_by(evenings.c.at.desc())
        found = self._evenings(query.where(evenings.c.season == season) if season else query)
        return list(filter(None, found.values()))

    def change_evening(self, before: Evening, after: Evening, absent: Collection[str] = ()) -> None:
        with self.transaction() as connection:
            _swap(connection, before, after)
            _change(connection, after.id, {one: {"playing": False} for one in absent})
            if not after.fixed_pairs:
                connection.execute(
                    entries.update().where(
                        entries.c.evening == after.id, entries.c.partner.is_not(None)
                    ),
                    {"partner": None},
                )
            self._recount(connection, after.id)

    def begin_round(
        self, before: Evening, after: Evening, round_: Round, writes: Sequence[Write]
    ) -> None:
        own, number = {"evening": after.id}, before.begun
        places: dict[str, dict[str, Any]] = {
            one: {"round": number, "table_number": None, "table_id": None} for one in round_.resting
        }
        partners = {}
        for n, (table, write) in enumerate(zip(round_.tables, writes, strict=True)):
            for seat, one in enumerate(table):
                if one:
                    places[one] = {"round": number, "table_number": n, "table_id": write.table.id}
                    partners[one] = {"partner": table[seat - len(table) // 2]}
        playing = sa.select(entries.c.member, members.c.player).where(
            entries.c.evening == after.id, entries.c.playing, members.c.id == entries.c.member
        )
        seated = {seat.player for write in writes for seat in write.table.seats if seat.player}
        with self.transaction() as connection:
            _swap(connection, before, after)
            # During the draw somebody may have left, or been moved to another browser.
            players = {
                row.member: row.player for row in connection.execute(playing.with_for_update())
            }
            if not (places.keys() <= players.keys() and seated <= set(players.values())):
                raise ConflictError
            _change(connection, after.id, partners if after.fixed_pairs else {})
            body = {"number": number, "body": round_.model_dump_json()}
            connection.execute(rounds.insert(), own | body)
            index.insert(connection, writes)
            _change(connection, after.id, places)
            self._recount(connection, after.id)

    def delete_evening(self, evening_id: str) -> bool:
        idle = evenings.delete().where(evenings.c.id == evening_id)
        if evening_id not in self.damaged_evenings():
            idle = idle.where(evenings.c.phase != "playing")
        with self.transaction() as connection:
            if not connection.execute(idle).rowcount:
                return False
            for table in (rounds, entries, evening_tables):
                connection.execute(table.delete().where(table.c.evening == evening_id))
            return True

    def round(self, evening_id: str, number: int) -> tuple[Round, dict[str, TableResult]]:
        with self.transaction() as connection:
            return self._rounds(connection, evening_id, number)[0]

    def rounds(self, evening_id: str) -> list[tuple[Round, dict[str, TableResult]]]:
        with self.transaction() as connection:
            return self._rounds(connection, evening_id)

    def is_sealed(self, evening_id: str, number: int) -> bool:
        last = sa.select(sa.func.max(rounds.c.number)).where(rounds.c.evening == evening_id)
        query = sa.select(last.scalar_subquery()).where(
            evenings.c.id == evening_id, evenings.c.phase == "playing"
        )
        with self.transaction() as connection:
            return bool(connection.scalar(query) == number)

    def _entries(self, query: sa.Select[Any], **values: object) -> list[Participant]:
        with self.transaction() as connection:
            rows = connection.execute(query, values)
            return [Participant(member_in(row), *row[len(MEMBER) :]) for row in rows]

    def entries(self, evening_id: str) -> list[Participant]:
        return self._entries(_STANDINGS, evening=evening_id)

    def entry(self, evening_id: str, member: str) -> Participant | None:
        return next(iter(self._entries(_OWN, evening=evening_id, member=member)), None)

    def set_playing(self, evening_id: str, member: str, playing: bool) -> None:
        row = {"evening": evening_id, "member": member, "joined": self.now(), "playing": playing}
        insert = self.upsert(entries).on_conflict_do_update(
            index_elements=["evening", "member"], set_={"playing": playing}
        )
        own = entries.c.evening == evening_id, entries.c.member == member
        with self.transaction() as connection:
            connection.execute(insert, row | _UNPLACED)
            if not playing:
                _split(connection, evening_id, member)
                connection.execute(entries.delete().where(*own, entries.c.round.is_(None)))
            add_job(connection, "recount", evening_id)

    def set_partner(self, evening_id: str, member: str, partner: str | None) -> None:
        with self.transaction() as connection:
            _split(connection, evening_id, member)
            for who, other in sorted([(member, partner), (partner, member)] if partner else []):
                own = entries.update().where(
                    entries.c.evening == evening_id, entries.c.member == who
                )
                free = own.where(entries.c.playing, entries.c.partner.is_(None))
                if not connection.execute(free, {"partner": other}).rowcount:
                    raise ConflictError

    def recount(self, evening_id: str) -> None:
        with self.transaction() as connection:
            self._recount(connection, evening_id)

    def league_points(self, season: int) -> list[tuple[str, float]]:
        query = sa.select(entries.c.member, entries.c.league_points)
        query = query.join_from(entries, evenings, evenings.c.id == entries.c.evening)
        query = query.where(evenings.c.season == season, evenings.c.phase == "ended")
        with self.transaction() as connection:
            rows = connection.execute(query.where(entries.c.rank.is_not(None)))
            return [(member, points) for member, points in rows]

    def _rounds(
        self, connection: sa.Connection, evening_id: str, only: int | None = None
    ) -> list[tuple[Round, dict[str, TableResult]]]:
        played = evening_tables.c
        bodies = sa.select(rounds.c.number, rounds.c.body).where(rounds.c.evening == evening_id)
        tables = sa.select(played.round, played.table_id, played.result)
        tables = tables.where(played.evening == evening_id).order_by(played.round, played.number)
        if only is not None:
            bodies, tables = (
                bodies.where(rounds.c.number == only),
                tables.where(played.round == only),
            )
        round_, results = connection.execute(bodies).all(), defaultdict[int, dict[str, Any]](dict)
        for number, table_id, text in connection.execute(tables).all():
            result = self.parsed(TableResult.model_validate_json, text, "result", table_id)
            results[number][table_id] = result or _result_from_log(connection, table_id)
        found = []
        for number, body in sorted(round_):
            if not (one := self.parsed(Round.model_validate_json, body, "evening", evening_id)):
                raise CatchTenError("damaged_evening")
            found.append((one, results[number]))
        return found

    def _recount(self, connection: sa.Connection, evening_id: str) -> None:
        """Recount an evening.

        Its jobs go first, so that a result which comes meanwhile leaves one.
        """
        _lock(connection, evening_id)
        connection.execute(
            jobs.delete().where(jobs.c.kind == "recount", jobs.c.subject == evening_id)
        )
        if not (
            body := connection.scalar(sa.select(evenings.c.body).where(evenings.c.id == evening_id))
        ):
            return
        played = [
            (round_, list(ends.values())) for round_, ends in self._rounds(connection, evening_id)
        ]
        placings = standings(Evening.model_validate_json(body), played)
        placed = {one: {"place": n, **placings[one]._asdict()} for n, one in enumerate(placings)}
        query = sa.select(*entries.c[("member", "playing", "place", *Placing._fields)])
        rows = connection.execute(query.where(entries.c.evening == evening_id)).all()
        changes = {
            member: new
            for member, _, *old in rows
            if old != list((new := placed.get(member, _UNPLACED)).values())
        }
        _change(connection, evening_id, changes)
        counts = {
            "people": len(rows),
            "playing": sum(row.playing for row in rows),
            "tables_left": sum(not one.finished for _, last in played[-1:] for one in last),
        }
        connection.execute(evenings.update().where(evenings.c.id == evening_id), counts)


class EveningCalls:
    add_evening = threaded(EveningQueries.add_evening)
    evening = threaded(EveningQueries.evening)
    damaged_evenings = threaded(EveningQueries.damaged_evenings)
    evenings_in = threaded(EveningQueries.evenings_in)
    change_evening = threaded(EveningQueries.change_evening)
    begin_round = threaded(EveningQueries.begin_round)
    delete_evening = threaded(EveningQueries.delete_evening)
    round = threaded(EveningQueries.round)
    rounds = threaded(EveningQueries.rounds)
    is_sealed = threaded(EveningQueries.is_sealed)
    entries = threaded(EveningQueries.entries)
    entry = threaded(EveningQueries.entry)
    set_playing = threaded(EveningQueries.set_playing)
    set_partner = threaded(EveningQueries.set_partner)
    recount = threaded(EveningQueries.recount)
    league_points = threaded(EveningQueries.league_points)


def _result_from_log(connection: sa.Connection, table_id: str) -> TableResult:
    """Rebuild a damaged result from its log. If that is damaged too, nothing has been played."""
    try:
        return TableResult.of(index.replayed(connection, table_id))
    except TableError:
        return TableResult(deals=[], finished=True, absent=[])


def _swap(connection: sa.Connection, before: Evening, after: Evening) -> None:
    query = sa.select(evenings.c.body).where(evenings.c.id == before.id)
    _lock(connection, before.id)
    if not (body := connection.scalar(query)) or Evening.model_validate_json(body) != before:
        raise ConflictError
    changes = {"body": after.model_dump_json(), "phase": after.phase}
    connection.execute(evenings.update().where(evenings.c.id == before.id), changes)


def _lock(connection: sa.Connection, evening_id: str) -> None:
    """Lock an evening's row by writing to it, which works on both databases."""
    connection.execute(evenings.update().where(evenings.c.id == evening_id).values(id=evening_id))


def _change(connection: sa.Connection, evening_id: str, changes: dict[str, Any]) -> None:
    rows = [{"evening": evening_id, "member": one, **changes[one]} for one in sorted(changes)]
    bulk.update(connection, entries, rows)


def _split(connection: sa.Connection, evening_id: str, member: str) -> None:
    pair = (entries.c.member == member) | (entries.c.partner == member)
    connection.execute(
        entries.update().where(entries.c.evening == evening_id, pair), {"partner": None}
    )
