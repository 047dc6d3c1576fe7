"""The queries of players' grades."""

from collections.abc import Collection

import sqlalchemy as sa

from catchten.app.study.store import Grades
from catchten.server.sql.jobs import add_job
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import grades, jobs, tables

_BEHIND = grades.c.graded < grades.c.due
_SET_ASIDE = sa.exists().where(
    jobs.c.kind == "grade", jobs.c.subject == grades.c.table_id, jobs.c.due.is_(None)
)


class GradeQueries(Queries):
    def ungraded(self, table_id: str) -> dict[str, str | None]:
        query = sa.select(grades.c.player, grades.c.deals).order_by(grades.c.player)
        with self.transaction() as connection:
            rows = connection.execute(query.where(grades.c.table_id == table_id, _BEHIND))
            return dict(rows.all())

    def keep_grades(self, player: str, table_id: str, deals: str | None, graded: int) -> None:
        row = grades.update().where(grades.c.player == player, grades.c.table_id == table_id)
        with self.transaction() as connection:
            connection.execute(
                row.where(grades.c.graded < graded), {"graded": graded, "deals": deals}
            )

    def grades(self, players: Collection[str], most: int) -> list[Grades]:
        query = sa.select(tables.c.updated, ~_BEHIND | _SET_ASIDE, grades.c.deals)
        query = query.join_from(grades, tables, tables.c.id == grades.c.table_id)
        query = query.where(grades.c.player.in_(players)).order_by(tables.c.updated.desc())
        with self.transaction() as connection:
            return [Grades(*row) for row in connection.execute(query.limit(most))]


class GradeCalls:
    ungraded = threaded(GradeQueries.ungraded)
    keep_grades = threaded(GradeQueries.keep_grades)
    grades = threaded(GradeQueries.grades)


def index_grades(
    connection: sa.Connection, table_id: str, players: Collection[str], due: int
) -> None:
    """Note whose deals at a table are to be graded, and up to which event."""
    here = grades.c.table_id == table_id
    noted = grades.update().where(here).values(due=due).returning(grades.c.player)
    known = set(connection.scalars(noted))
    if gone := known.difference(players):
        connection.execute(grades.delete().where(here, grades.c.player.in_(gone)))
    if new := sorted(set(players) - known):
        rows = [{"player": one, "table_id": table_id, "due": due} for one in new]
        connection.execute(grades.insert(), rows)
    if players:
        add_job(connection, "grade", table_id)
