"""A duplicate match between two bots."""

import math
import multiprocessing
import secrets
import signal
import statistics
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from catchten.bots import levels
from catchten.cpus import usable_cores
from catchten.lab.duplicate import Match, Sample
from catchten.lab.entrants import enter
from catchten.rules import CatchTenError, Rules
from catchten.rules.ruleset import MAX_TARGET


@dataclass(frozen=True)
class Result:
    """The first bot's `margin` in points a deal, and for whole games its `win_rate`, 0 to 1.

    Each interval is the half-width at 95%; None with fewer than two `samples`.
    """

    margin: float | None
    interval: float | None
    win_rate: float | None
    win_interval: float | None
    samples: int
    complete: bool
    seed: int


def arena(
    bot: str,
    rival: str,
    rules: Rules,
    *,
    deals: int | None = None,
    games: int | None = None,
    partner: str | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[Result], None] | None = None,
) -> Result:
    """Play `deals` far from the target, or whole `games`, with `bot` on each side in turn.

    With `partner`, `bot` has one seat of its side and `partner` the rest. The result depends on
    the seed and not on the workers. Ctrl-C returns the result so far. Raises BotError.
    """
    if deals is not None and games is not None:
        raise CatchTenError("deals_or_games")
    count = next(n for n in (deals, games, 200) if n is not None)
    if count < 1 or (workers is not None and workers < 1):
        raise CatchTenError("at_least_one")
    for name in filter(None, (bot, rival, partner)):
        enter(name, 0)
        if name.startswith("pimc:") and rules.sides != 2:
            raise CatchTenError("two_sides_only")
    rules = rules if games else replace(rules, target=MAX_TARGET)
    seed = secrets.randbelow(10**9) if seed is None else seed
    match = Match(bot, rival, partner, rules, games is not None, seed)

    samples: list[Sample] = []
    with (
        suppress(KeyboardInterrupt),
        closing(_play(match, count, workers or usable_cores())) as played,
    ):
        for sample in played:
            samples.append(sample)
            if progress and len(samples) % max(1, count // 500) == 0:
                progress(_result(match, samples, count))
    return _result(match, samples, count)


def _play(match: Match, count: int, workers: int) -> Generator[Sample]:
    if workers == 1:
        yield from map(match.sample, range(count))
        return
    for name in (match.bot, match.rival):  # compile once, here, rather than in every worker
        if name.partition(":")[0] in (*levels.LEVELS, *levels.BASELINES):
            levels.warm_up(name)
    # Spawned, as on Windows and macOS: a forked child would inherit the progress bar's locks.
    context, others = multiprocessing.get_context("spawn"), set(multiprocessing.active_children())
    deaf = (signal.SIGINT, signal.SIG_IGN)
    pool = ProcessPoolExecutor(min(workers, count), context, signal.signal, deaf)
    try:
        for first in range(0, count, 5000):
            # Not `map`: it cancels what is left, and a pool that is then broken prints a traceback.
            jobs = [pool.submit(match.sample, n) for n in range(first, min(count, first + 5000))]
            yield from (job.result() for job in jobs)
    except BrokenExecutor:
        raise CatchTenError("worker_died") from None
    finally:
        for child in set(multiprocessing.active_children()) - others:
            child.terminate()  # a bot may be thinking, or stuck
        pool.shutdown()


def _result(match: Match, samples: Sequence[Sample], count: int) -> Result:
    margin = _estimate([sample.margin for sample in samples])
    wins = _estimate([sample.wins for sample in samples if match.whole_games])
    return Result(*margin, *wins, len(samples), len(samples) == count, match.seed)


def _estimate(values: Sequence[float]) -> tuple[float | None, float | None]:
    """The mean, and the half-width of Student's 95% interval."""
    if len(values) < 2:
        return (values[0] if values else None), None
    mean, freedom = statistics.fmean(values), len(values) - 1
    spread = math.sqrt(math.fsum((value - mean) ** 2 for value in values) / freedom)
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3  # Cornish-Fisher
    return mean, {1: 12.706, 2: 4.303, 3: 3.182}.get(freedom, series) * spread / math.sqrt(
        len(values)
    )
