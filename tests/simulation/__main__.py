"""Run the simulator: PYTHONPATH=tests python -m simulation [--seed N] [--steps N]

Each world lasts for 2,500 steps, and the next has the next seed.
"""

import argparse
import faulthandler
import gc
import signal
import sys
import time
from collections import Counter
from contextlib import nullcontext

from simulation.faults import FAULTS
from simulation.simulator import Failure, simulation
from simulation.world import DAY, START

WORLD = 2500

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--steps", type=int, default=10_000)
parser.add_argument("--put-back", choices=FAULTS, help="a fault that it should find")
parser.add_argument("--failures", type=int, default=1, help="after which it stops")
given, began, total = parser.parse_args(), time.monotonic(), Counter()
gc.freeze()
gc.set_threshold(50_000)
faulthandler.register(signal.SIGTERM, chain=True)  # shows where a run that hangs was
with FAULTS[given.put_back]() if given.put_back else nullcontext():
    while total["steps"] < given.steps and total["failures"] < given.failures:
        with simulation(given.seed + total["worlds"]) as sim:
            try:
                for _ in range(min(WORLD, given.steps - total["steps"])):
                    sim.step()
            except Failure as failure:
                print(failure, end="\n\n", flush=True)
                total["failures"] += 1
            total.update(
                worlds=1,
                steps=sim.steps,
                days=round((sim.world.now - START) / DAY),
                cards=sim.worked["play"],
            )
        print(
            *(f"{n} {name}" for name, n in total.items()),
            f"{time.monotonic() - began:.0f} s",
            sep=", ",
            file=sys.stderr,
        )
sys.exit(bool(total["failures"]))
