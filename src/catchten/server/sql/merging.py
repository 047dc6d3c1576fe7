"""When players become one, so do the members that they are."""

import sqlalchemy as sa

from catchten.app.club.model.members import Rating
from catchten.server.sql.jobs import add_job
from catchten.server.sql.schema import entries, members, players, rounds


def join_members(connection: sa.Connection, main: str, staying: str | None = None) -> None:
    """Merge a player's members into the one `staying`, or else that of the main id."""
    ids = sa.select(players.c.id).where(players.c.main == main)
    query = sa.select(members).where(members.c.player.in_(ids), members.c.as_seen.is_not(None))
    rows = connection.execute(query.with_for_update()).all()
    if not rows:
        return
    kept, *others = sorted(rows, key=lambda row: (row.id != staying, row.player != main, row.id))
    rating = Rating(kept.mu, kept.sigma, kept.deals)
    for other in others:
        rating = rating.joined(Rating(other.mu, other.sigma, other.deals))
        _join_entries(connection, kept.id, other.id)
        connection.execute(members.delete().where(members.c.id == other.id))
    barred = any(row.barred for row in rows)
    roles = {"barred": barred, "organiser": any(row.organiser for row in rows) and not barred}
    changes = {"player": main, **roles, **rating._asdict()}
    connection.execute(members.update().where(members.c.id == kept.id), changes)
    if barred:
        connection.execute(entries.update().where(entries.c.member == kept.id), {"playing": False})


def _join_entries(connection: sa.Connection, kept: str, gone: str) -> None:
    for evening in connection.scalars(
        sa.select(entries.c.evening).where(entries.c.member == gone)
    ).all():
        here = entries.c.evening == evening
        both = connection.execute(
            sa.select(entries).where(here, entries.c.member.in_([kept, gone]))
        ).all()
        # The entry that was drawn last has the table to go to.
        last = max(
            both,
            key=lambda row: (
                -1 if row.round is None else row.round,
                bool(row.table_id),
                row.member == kept,
            ),
        )
        partner = None if last.partner in (kept, gone) else last.partner
        connection.execute(entries.delete().where(here, entries.c.member.in_([kept, gone])))
        connection.execute(
            entries.update().where(here, entries.c.partner.in_([kept, gone])), {"partner": None}
        )
        connection.execute(
            entries.update().where(here, entries.c.member == (partner or "")), {"partner": kept}
        )
        changes = {"member": kept, "partner": partner, "playing": any(row.playing for row in both)}
        connection.execute(entries.insert(), last._asdict() | changes)
        renamed = sa.func.replace(rounds.c.body, f'"{gone}"', f'"{kept}"')
        connection.execute(rounds.update().where(rounds.c.evening == evening).values(body=renamed))
        add_job(connection, "recount", evening)
