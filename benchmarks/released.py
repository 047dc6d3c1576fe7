"""Another checkout's `master`, as an entrant for the arena.

CHECKOUT=../release PYTHONPATH=benchmarks uv run catchten arena master released:Master
"""

import os
import pickle
import subprocess
import sys
from functools import cache

from catchten import Card, View

_ANSWER = """
import pickle, sys
from catchten import bots
while sys.stdin.buffer.peek():
    seed, view = pickle.load(sys.stdin.buffer)
    print(bots.create("master", seed).choose(view), flush=True)
"""


@cache
def _process() -> "subprocess.Popen[bytes]":
    env = {**os.environ, "PYTHONPATH": f"{os.environ['CHECKOUT']}/src"}
    command = [sys.executable, "-c", _ANSWER]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)


class Master:
    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: View) -> Card:
        process = _process()
        assert process.stdin and process.stdout
        pickle.dump((self._seed, view), process.stdin)
        process.stdin.flush()
        return Card.parse(process.stdout.readline().decode())
