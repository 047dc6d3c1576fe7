"""Duplicate matches: between two bots, or between each two of several."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, permutations
from statistics import fmean

from catchten.lab import workers as pool
from catchten.lab.duplicate import Match, Sample
from catchten.lab.entrants import Entrant, enter, name_of
from catchten.lab.statistics import SequentialTest, estimate
from catchten.rules import CatchTenError, Rules
from catchten.rules.ruleset import MAX_TARGET

USUAL, MOST_TO_DECIDE = 200, 100_000  # samples


@dataclass(frozen=True)
class Result:
    """A match's result: the first bot's `margin` in points a deal, and its `win_rate` in games.

    The rate runs from 0 to 1, and is given only for whole games.

    Each interval is the half-width at 95%; None with fewer than two `samples`. `better` is what a
    sequential test has decided, if one has.
    """

    margin: float | None
    interval: float | None
    win_rate: float | None
    win_interval: float | None
    samples: int
    complete: bool
    seed: int
    better: bool | None = None


@dataclass(frozen=True)
class Standing:
    """A bot's mean margin against the others. `against` has each pairing, in the standings' order.

    Its own place there is None.
    """

    bot: str
    margin: float | None
    interval: float | None
    against: list[Result | None]


def arena(
    bot: Entrant,
    rival: Entrant,
    rules: Rules,
    *,
    deals: int | None = None,
    games: int | None = None,
    partner: Entrant | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[Result], None] | None = None,
    sprt: float | None = None,
) -> Result:
    """Play `deals` far from the target, or whole `games`, with `bot` on each side in turn.

    With `partner`, `bot` has one seat of its side and `partner` the rest. With `sprt` it stops
    once it can tell a gain of so many points a deal from none. The result depends on the seed and
    not on the workers. Ctrl-C returns the result so far. Raises BotError.
    """
    if sprt is not None and not 0 < sprt < 100:
        raise CatchTenError("sprt_gain")
    entrants = [one for one in (bot, rival, partner) if one is not None]
    count = _count(deals, games, workers, MOST_TO_DECIDE if sprt else USUAL)
    match = replace(_match(entrants, rules, games, seed), partner=partner)
    test, samples = SequentialTest(sprt or 0), list[Sample]()
    with (
        suppress(KeyboardInterrupt),
        closing(pool.samples(match.sample, count, entrants, workers)) as played,
    ):
        for sample in played:
            samples.append(sample)
            if (better := test.add(sample.margin)) is not None:
                return replace(_result(match, samples, len(samples)), better=better)
            if progress and len(samples) % (1 + len(samples) // 100) == 0:
                progress(_result(match, samples, count))
    return _result(match, samples, count)


def standings(
    bots: Sequence[Entrant],
    rules: Rules,
    *,
    deals: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Callable[[int], None] | None = None,
) -> list[Standing]:
    """Play every bot against every other, as in `arena` and on the same deals, and rank them.

    The best comes first.
    """
    if len(bots) < 2:
        raise CatchTenError("two_bots")
    count, first = _count(deals, games, workers, USUAL), _match(bots, rules, games, seed)
    # With more than two sides, one against several is not the reverse of several against one.
    pairs = (combinations if rules.sides == 2 else permutations)(range(len(bots)), 2)
    matches = {(a, b): replace(first, bot=bots[a], rival=bots[b]) for a, b in pairs}
    rows = list[dict[tuple[int, int], Sample]]()
    with (
        suppress(KeyboardInterrupt),
        closing(pool.samples(partial(_each, matches), count, bots, workers)) as played,
    ):
        for row in played:
            rows.append({(b, a): Sample(-s.margin, 1 - s.wins) for (a, b), s in row.items()} | row)
            if progress:
                progress(len(rows))
    places, names = range(len(bots)), list(map(name_of, bots))
    overall = [
        estimate([fmean(row[a, b].margin for b in places if b != a) for row in rows])
        for a in places
    ]
    order = sorted(places, key=lambda a: -(overall[a][0] or 0))
    return [
        Standing(
            names[a] if names.count(names[a]) == 1 else f"{names[a]} #{a + 1}",
            *overall[a],
            [None if a == b else _result(first, [row[a, b] for row in rows], count) for b in order],
        )
        for a in order
    ]


def _each(matches: dict[tuple[int, int], Match], number: int) -> dict[tuple[int, int], Sample]:
    return {pair: match.sample(number) for pair, match in matches.items()}


def _count(deals: int | None, games: int | None, workers: int | None, usual: int) -> int:
    if deals is not None and games is not None:
        raise CatchTenError("deals_or_games")
    count = next(n for n in (deals, games, usual) if n is not None)
    if count < 1 or (workers is not None and workers < 1):
        raise CatchTenError("at_least_one")
    return count


def _match(entrants: Sequence[Entrant], rules: Rules, games: int | None, seed: int | None) -> Match:
    """Check all the entrants, and return a match between the first two."""
    for one in entrants:
        enter(one, 0)
        if name_of(one).startswith("pimc:") and rules.sides != 2:
            raise CatchTenError("two_sides_only")
    rules = rules if games else replace(rules, target=MAX_TARGET)
    seed = secrets.randbelow(10**9) if seed is None else seed
    return Match(entrants[0], entrants[1], None, rules, games is not None, seed)


def _result(match: Match, samples: Sequence[Sample], count: int) -> Result:
    margin = estimate([sample.margin for sample in samples])
    wins = estimate([sample.wins for sample in samples if match.whole_games])
    return Result(*margin, *wins, len(samples), len(samples) == count, match.seed)
