"""The queries about jobs."""

import sqlalchemy as sa

from catchten.app.core.store import Job
from catchten.server.sql.queries import Queries, threaded
from catchten.server.sql.schema import jobs

_NEXT_DUE = sa.select(sa.func.min(jobs.c.due)).where(jobs.c.kind == sa.bindparam("kind"))


class JobQueries(Queries):
    def next_job_due(self, kind: str) -> float | None:
        with self.transaction() as connection:
            due: float | None = connection.scalar(_NEXT_DUE, {"kind": kind})
            return due

    def claim_job(self, kind: str, until: float) -> Job | None:
        """Claim the oldest job, or the newest game to grade, since someone waits for that."""
        due = jobs.c.kind == kind, jobs.c.due <= self.now()
        first = sa.select(jobs.c.subject).where(*due).limit(1)
        first = first.order_by(jobs.c.id.desc() if kind == "grade" else jobs.c.id)
        claim = jobs.update().where(*due, jobs.c.subject == first.scalar_subquery().correlate(None))
        with self.transaction() as connection:
            claimed = claim.values(due=until).returning(*jobs.c["subject", "failures"])
            if not (rows := connection.execute(claimed).all()):
                return None
        return Job(kind, *(max(column) for column in zip(*rows, strict=True)))

    def finish_job(self, job: Job) -> None:
        with self.transaction() as connection:
            connection.execute(jobs.delete().where(*_rows_of(job)))

    def postpone_job(self, job: Job, until: float | None) -> None:
        with self.transaction() as connection:
            connection.execute(
                jobs.update().where(*_rows_of(job)), {"due": until, "failures": job.failures}
            )

    def retry_jobs(self) -> None:
        """Give each job that was set aside one more try, since an upgrade may have mended it.

        Where there are no other nodes, whatever is claimed was claimed by a server that has died.
        """
        with self.transaction() as connection:
            connection.execute(
                jobs.update().where(
                    jobs.c.due.is_(None) if self.shared else jobs.c.due.is_distinct_from(0)
                ),
                {"due": 0},
            )

    def jobs_set_aside(self) -> dict[str, int]:
        """Count the jobs that are set aside, by kind."""
        query = sa.select(jobs.c.kind, sa.func.count(jobs.c.subject.distinct())).group_by(
            jobs.c.kind
        )
        with self.transaction() as connection:
            return dict(connection.execute(query.where(jobs.c.due.is_(None))).all())


class JobCalls:
    next_job_due = threaded(JobQueries.next_job_due)
    claim_job = threaded(JobQueries.claim_job)
    finish_job = threaded(JobQueries.finish_job)
    postpone_job = threaded(JobQueries.postpone_job)
    jobs_set_aside = threaded(JobQueries.jobs_set_aside)


def add_job(connection: sa.Connection, kind: str, subject: str) -> None:
    connection.execute(jobs.insert(), {"kind": kind, "subject": subject})


def _rows_of(job: Job) -> tuple[sa.ColumnElement[bool], ...]:
    """Select a job's claimed rows. A row that was added since is still to be done."""
    return jobs.c.kind == job.kind, jobs.c.subject == job.subject, jobs.c.due.is_distinct_from(0)
