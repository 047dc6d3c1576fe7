"""The queries of `GradeStore`."""

from collections.abc import Collection

import sqlalchemy as sa

from catchten.app.study.store import Grades
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import jobs, results, tables

_DATED = results.join(tables, tables.c.id == results.c.table_id)


_SET_ASIDE = sa.exists().where(
    jobs.c.kind == "grade", jobs.c.subject == results.c.table_id, jobs.c.due.is_(None)
)


class GradeQueries(Queries):
    def ungraded(self, table_id: str) -> list[str]:
        query = sa.select(results.c.player).where(results.c.table_id == table_id, ~results.c.graded)
        with self.transaction() as connection:
            return sorted(connection.scalars(query))

    def keep_grades(self, player: str, table_id: str, deals: str | None) -> None:
        row = results.update().where(results.c.player == player, results.c.table_id == table_id)
        with self.transaction() as connection:
            connection.execute(row, {"graded": True, "grades": deals})

    def grades(self, players: Collection[str], most: int) -> list[Grades]:
        query = sa.select(
            tables.c.updated, results.c.graded | _SET_ASIDE, results.c.grades
        ).select_from(_DATED)
        query = query.where(results.c.player.in_(players)).order_by(tables.c.updated.desc())
        with self.transaction() as connection:
            return [Grades(*row) for row in connection.execute(query.limit(most))]


class GradeCalls:
    ungraded = threaded(GradeQueries.ungraded)
    keep_grades = threaded(GradeQueries.keep_grades)
    grades = threaded(GradeQueries.grades)
