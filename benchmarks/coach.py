"""How much of a result par explains, what reasons lead with, and how long a review takes."""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import sys
from collections import Counter
from pathlib import Path

from catchten import Game, Rules, bots
from catchten.coach.par import par
from catchten.coach.playouts import Playouts
from catchten.coach.verdict import judge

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


def reasons(faults: int) -> dict[str, int]:
    """Count what the reasons for weak players' faults begin with, at tables of two to six."""
    tables = Rules(4, 2), Rules(4), Rules(4, 2), Rules(2), Rules(3), Rules(5), Rules(6, 3)
    found = Counter[str]()
    for seed in itertools.count(20_310):
        rules = tables[seed % len(tables)]
        game = Game(rules, start=[seed % 5 * 7] * rules.sides).deal(seed)
        bot = bots.create(("beginner", "casual", "ismcts:30", "random")[seed % 4], seed)
        while (seat := game.turn) is not None:
            card = bot.choose(view := game.view(seat))
            verdict = len(view.legal_cards) > 1 and judge(Playouts(view, deals=150), card)
            if verdict and verdict.choice.grade != "good":
                told = (why := verdict.why()).difference
                assert told
                causeless = "figures" if told.figures else "count-out"
                found["clue" if told.clue else causeless if why.reason == "best" else "cause"] += 1
            game = game.play(card)
        if found.total() >= faults:
            break
    return dict(found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="a checkout of a release")
    other = parser.parse_args().against
    ratios = [review_seconds(ROOT) / review_seconds(other) for _ in range(3 if other else 0)]
    found = {
        "review_time_ratio": round(statistics.median(ratios), 2) if ratios else None,
        "reasons": reasons(1000),
        "par_explains": {f"{sides} sides": explained(Rules(4, sides), 300) for sides in (4, 2)},
    }
    print(json.dumps(found))
