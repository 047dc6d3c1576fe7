"""What self-play writes and the learner reads."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from catchten.engine.features import INPUTS, MOST_ACTIVE
from catchten.engine.kernels.policy import MOST_CHOICES

_CHUNK = 2048
_PADDING = INPUTS.size


class Samples(NamedTuple):
    """Training samples, a row for each close choice.

    An advantage is in points, over the policy's favourite.
    """

    active: Any  # the inputs that were on
    choices: Any  # how many there were
    outputs: Any  # by choice: the three that make its logit
    advantages: Any  # by choice

    @classmethod
    def empty(cls, size: int) -> "Samples":
        """Make `size` empty rows, which add nothing to the gradient."""
        return cls(
            np.full((size, MOST_ACTIVE), _PADDING, np.int16),
            np.ones(size, np.int16),
            np.zeros((size, MOST_CHOICES, 3), np.int16),
            np.zeros((size, MOST_CHOICES), np.float32),
        )

    def chunks(self, size: int) -> Iterator["Samples"]:
        """Yield the first `size` rows in chunks of few shapes, since JAX compiles for each."""
        by_length = np.argsort((self.active[:size] != _PADDING).sum(axis=1), kind="stable")
        for start in range(0, size, _CHUNK):
            rows, chunk = by_length[start : start + _CHUNK], Samples.empty(_CHUNK)
            for target, source in zip(chunk, self, strict=True):
                target[: len(rows)] = source[rows]
            longest = (self.active[rows[-1]] != _PADDING).sum()
            yield chunk._replace(active=chunk.active[:, : -(-longest // 16) * 16])
