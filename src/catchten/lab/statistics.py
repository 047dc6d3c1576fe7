"""What can be concluded from a match's samples."""

import math
from collections.abc import Sequence
from statistics import fmean

_BOUND = math.log(0.97 / 0.03)  # Wald's, with room to keep either error under one in twenty
_FEWEST = 30  # samples
# Bots that are much alike seldom differ, and until they do their spread looks too small.
_UNSEEN_SWING = 20  # points


def estimate(values: Sequence[float]) -> tuple[float | None, float | None]:
    """Return the mean, and the half-width of Student's 95% interval."""
    if len(values) < 2:
        return (values[0] if values else None), None
    mean, freedom = fmean(values), len(values) - 1
    spread = math.sqrt(math.fsum((value - mean) ** 2 for value in values) / freedom)
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3  # Cornish-Fisher
    reach = {1: 12.706, 2: 4.303, 3: 3.182}.get(freedom, series)
    return mean, reach * spread / math.sqrt(len(values))


class SequentialTest:
    """The sequential probability ratio test of a mean of `gain` against a mean of 0."""

    def __init__(self, gain: float) -> None:
        self._gain, self._count, self._sum, self._squares = gain, 0, 0.0, 0.0

    def add(self, value: float) -> bool | None:
        """Add a sample.

        Return True for the gain, False for none, or None until the test can tell.
        """
        self._count += 1
        self._sum += value
        self._squares += value**2
        variance = (self._squares - self._sum**2 / self._count + _UNSEEN_SWING**2) / self._count
        ratio = self._gain * (self._sum - self._count * self._gain / 2) / variance
        return ratio > 0 if self._count >= _FEWEST and abs(ratio) >= _BOUND else None
