"""A match's samples, in order, from one process or several."""

import multiprocessing
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import TypeVar

from catchten.bots import levels
from catchten.cpus import usable_cores
from catchten.lab.entrants import Entrant, explain, is_built_in
from catchten.rules import CatchTenError

T = TypeVar("T")


def samples(
    sample: Callable[[int], T], count: int, entrants: Sequence[Entrant], workers: int | None
) -> Generator[T]:
    """Yield `count` samples in order, from one process or several.

    By default, bots that are given by name get every core, and any other stays in this process.
    """
    named = all(isinstance(one, str) for one in entrants)
    workers = min(count, workers or (usable_cores() if named else 1))
    if workers == 1:
        yield from map(sample, range(count))
        return
    try:
        pickle.dumps(sample)
    except Exception as error:
        raise CatchTenError("cannot_send_bot", cause=explain(error)) from None
    for one in filter(is_built_in, entrants):  # compile once, here, rather than in every worker
        levels.warm_up(str(one))
    # Spawned, as on Windows and macOS: a forked child would inherit the progress bar's locks.
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(workers, context, signal.signal, (signal.SIGINT, signal.SIG_IGN))
    try:
        # Not `map`: it cancels what is left, and a pool that is then broken prints a traceback.
        jobs = deque[Future[T]]()
        for number in range(count):
            jobs.append(pool.submit(sample, number))
            if len(jobs) > 50 * workers:
                yield jobs.popleft().result()
        yield from (job.result() for job in jobs)
    except BrokenExecutor:
        raise CatchTenError("worker_died") from None
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.terminate()  # a bot may be thinking, or stuck
        pool.shutdown()
