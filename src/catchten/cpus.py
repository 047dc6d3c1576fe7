"""How many cores this process may really use."""

import math
import os
from contextlib import suppress
from pathlib import Path

__all__: list[str] = []

_QUOTA = Path("/sys/fs/cgroup/cpu.max")  # a container's, as in "150000 100000", or "max 100000"


def usable_cores() -> int:
    limits = [os.cpu_count() or 1]
    if hasattr(os, "sched_getaffinity"):
        limits.append(len(os.sched_getaffinity(0)))
    with suppress(OSError, ValueError):
        quota, period = map(int, _QUOTA.read_text().split())
        limits.append(math.ceil(quota / period))
    return min(limits)
