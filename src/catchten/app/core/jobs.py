"""Work that a commit leaves to be done, such as grading a game. Any node may do it."""

from collections.abc import Awaitable, Callable

from catchten.app.core.context import Context
from catchten.app.core.errors import PASSING
from catchten.app.core.store import JobKind, Store

MOST_FAILURES = 6  # then the job is set aside, until the server next starts
_FIRST_WAIT = 5  # seconds; each failure trebles it


def work_off(
    context: Context[Store],
    kind: JobKind,
    do: Callable[[str], Awaitable[float | None]],
    claimed_for: float,
) -> None:
    """Keep calling `do` with the subject of each job of a kind.

    `do` may return the seconds by which to put its job off. Other nodes leave a job alone for
    `claimed_for` seconds, and then take this node to have died.
    """
    store, runner, now = context.store, context.runner, context.clock.now

    async def turn() -> float | None:
        while (due := await store.next_job_due(kind)) is not None and due <= now():
            if job := await store.claim_job(kind, now() + claimed_for):
                try:
                    later = await do(job.subject)
                except PASSING:
                    await store.postpone_job(job, now())
                    raise
                except Exception as error:
                    runner.report(kind, error, job.subject)
                    failed = job._replace(failures=job.failures + 1)
                    again = now() + _FIRST_WAIT * 3**job.failures
                    await store.postpone_job(
                        failed, again if failed.failures < MOST_FAILURES else None
                    )
                else:
                    await (
                        store.postpone_job(job, now() + later) if later else store.finish_job(job)
                    )
        return None if due is None else due - now()

    runner.repeat(kind, turn, 0.25)
