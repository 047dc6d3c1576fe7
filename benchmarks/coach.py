"""The time of a deal's review against another copy's, and how much of a result par explains."""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from catchten import Game, Rules, bots
from catchten.coach.par import par

ROOT = Path(__file__).parents[1]
# Through the command, as that is what every release has. The first run loads the engine.
_TIMED = """
import contextlib, io, sys, time
from catchten.cli.commands import app

def review(file):
    with contextlib.redirect_stdout(io.StringIO()):
        app(["review", file, "--json"], standalone_mode=False)

review(sys.argv[1])
began = time.perf_counter()
for file in sys.argv[1:]:
    review(file)
print(time.perf_counter() - began)
"""


def review_seconds(root: Path) -> float:
    files = sorted((ROOT / "tests/coach/reviews").glob("*.toml"))
    environment = {**os.environ, "PYTHONPATH": str(root / "src")}
    command = [sys.executable, "-c", _TIMED, *map(str, files)]
    return float(subprocess.check_output(command, env=environment))


def explained(rules: Rules, deals: int) -> float:
    """The share of the variance of a side's points that is not left over, when `casual` plays."""
    points, left = list[float](), list[float]()
    for seed in range(deals):
        game, bot = Game(rules).deal(seed), bots.create("casual", seed)
        while (seat := game.turn) is not None:
            game = game.play(bot.choose(game.view(seat)))
        assert game.last_deal
        points += game.points[0]
        pars = par(game.last_deal)
        left += [made - worth for made, worth in zip(game.points[0], pars, strict=True)]
    return round(1 - statistics.pvariance(left) / statistics.pvariance(points), 2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, required=True, help="a checkout of a release")
    other = parser.parse_args().against
    ratios = [review_seconds(ROOT) / review_seconds(other) for _ in range(3)]
    found = {
        "review_time_ratio": round(statistics.median(ratios), 2),
        "par_explains": {f"{sides} sides": explained(Rules(4, sides), 300) for sides in (4, 2)},
    }
    print(json.dumps(found))
