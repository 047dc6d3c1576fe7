"""What a migration cannot do in SQL alone: rows that take today's code to work out."""

import json
from contextlib import suppress

import sqlalchemy as sa

from catchten.app.core.caller import hashed
from catchten.server.sql.challenges import attempts, challenges, lines
from catchten.server.sql.index import replayed, result_rows
from catchten.server.sql.merging import join_members
from catchten.server.sql.reviews import reviews
from catchten.server.sql.schema import (
    clock,
    evenings,
    events,
    grades,
    jobs,
    members,
    players,
    results,
    seats,
    tables,
)
from catchten.tables.errors import TableError
from catchten.tables.summary import Summary


def from_schema_1(connection: sa.Connection) -> None:
    """Upgrade schema 1's summaries. A log is replayed if unfinished or a bot may have stood in."""
    stood_in = sa.select(events.c.table_id).where(events.c.body.startswith('{"type":"away"'))
    doubtful = set(connection.scalars(stood_in))
    listed = sa.select(tables.c.id, tables.c.phase, tables.c.summary).order_by(tables.c.id)
    summaries = tables.update().where(tables.c.id == sa.bindparam("table"))
    last = ""
    while rows := connection.execute(listed.where(tables.c.id > last).limit(1000)).all():
        last, found = rows[-1].id, {}
        for table_id, phase, text in rows:
            with suppress(ValueError, KeyError):  # a damaged row stays as it is
                old = json.loads(text)
                found[table_id] = Summary(
                    **old, marks=frozenset((seat, "aided") for seat in old["aided"])
                )
            if phase != "finished" or table_id in doubtful:
                with suppress(TableError):
                    found[table_id] = Summary.of(replayed(connection, table_id))
        if changed := [{"table": one, "summary": s.model_dump_json()} for one, s in found.items()]:
            connection.execute(summaries, changed)
        if scored := [row for one, summary in found.items() for row in result_rows(one, summary)]:
            connection.execute(results.insert(), scored)
        sitting = sa.select(seats.c.player, seats.c.table_id).where(seats.c.table_id.in_(found))
        for player, table_id in connection.execute(sitting).all():
            if player not in found[table_id].members:
                row = seats.update().where(seats.c.player == player, seats.c.table_id == table_id)
                connection.execute(row, {"member": False})


def from_schema_4(connection: sa.Connection) -> None:
    """Upgrade the rows of a database of schema 4 or earlier."""
    _grade_again(connection)
    _number_games(connection)
    _mark_friends(connection)
    _lock_reviews(connection)
    _date_rounds(connection)
    _free_unlinked(connection)
    doubled = sa.select(players.c.main).join_from(
        players, members, members.c.player == players.c.id
    )
    for main in connection.scalars(
        doubled.group_by(players.c.main).having(sa.func.count() > 1)
    ).all():
        join_members(connection, main)


def _grade_again(connection: sa.Connection) -> None:
    """Have every finished game graded. Grading reads the whole log, whichever event is due."""
    played = sa.select(results.c.player, results.c.table_id, sa.literal(1))
    connection.execute(grades.insert().from_select(["player", "table_id", "due"], played))
    games = sa.select(sa.literal("grade"), tables.c.id).order_by(tables.c.updated)
    games = games.where(tables.c.id.in_(sa.select(results.c.table_id)))
    connection.execute(jobs.insert().from_select(["kind", "subject"], games))


def _number_games(connection: sa.Connection) -> None:
    """Give each rematch its number and its table's first game, by way of the games between."""
    carried = sa.select(events.c.table_id, events.c.body).order_by(events.c.at)
    places: dict[str, tuple[str, int]] = {}
    for table_id, body in connection.execute(
        carried.where(events.c.body.startswith('{"type":"carried"'))
    ):
        with suppress(ValueError, KeyError):
            if previous := json.loads(body)["previous"]:
                first, number = places.get(previous, (previous, 0))
                places[table_id] = first, number + 1
    for table_id, (first, number) in places.items():
        connection.execute(
            tables.update().where(tables.c.id == table_id), {"first": first, "number": number}
        )


def _mark_friends(connection: sa.Connection) -> None:
    """Mark the games that were played among friends."""
    found = []
    for table_id, text in connection.execute(sa.select(tables.c.id, tables.c.summary)):
        with suppress(ValueError):  # a damaged row stays as it is
            found += [{"table": table_id}] * Summary.model_validate_json(text).among_friends
    if found:
        marked = tables.update().where(tables.c.id == sa.bindparam("table"))
        connection.execute(marked.values(among_friends=True), found)


def _date_rounds(connection: sa.Connection) -> None:
    """Date a round in play as just begun, so that everybody has time to return."""
    playing = sa.select(evenings.c.id, evenings.c.body).where(evenings.c.phase == "playing")
    began = connection.scalar(sa.select(clock.c.play)) or 0
    for evening_id, body in connection.execute(playing).all():
        with suppress(ValueError, TypeError):  # a damaged row stays as it is
            dated = {"body": json.dumps(json.loads(body) | {"began": began})}
            connection.execute(evenings.update().where(evenings.c.id == evening_id), dated)


def _free_unlinked(connection: sa.Connection) -> None:
    """Take the id of each member who waits for a new browser away from their former one."""
    waiting = sa.select(members.c.player).where(~members.c.linked)
    connection.execute(players.delete().where(players.c.id.in_(waiting)))


def _lock_reviews(connection: sa.Connection) -> None:
    """Lock each review whose owner played its first deal, card for card, in a challenge."""
    played = sa.select(attempts.c.player, attempts.c.challenge, attempts.c.done, lines.c.cards)
    played = played.join_from(attempts, lines, lines.c.table_id == attempts.c.table_id)
    played = played.join(challenges, challenges.c.id == attempts.c.challenge).where(
        lines.c.number == 0
    )
    for player, challenge, done, cards in connection.execute(played).all():
        main = sa.select(players.c.main).where(players.c.id == player).scalar_subquery()
        owned = reviews.c.owner.in_(sa.select(players.c.id).where(players.c.main == main))
        found = reviews.update().where(
            reviews.c.deal == hashed(cards), owned | (reviews.c.owner == player)
        )
        connection.execute(found, {"lock": {"challenge": challenge, "deals": done}})
