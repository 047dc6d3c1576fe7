"""The ratings that the bots earn as members, and how soon two of them are in their right order.

uv run python benchmarks/ratings.py [--games 600]

Four drawn levels play each game, at four alone. All begin at 1500.
"""

import argparse
import json
import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from typing import NamedTuple

from catchten import Game, Rules, bots
from catchten.app.club.model import ratings
from catchten.app.club.model.members import Rating
from catchten.coach.par import par
from catchten.coach.skill import LADDER

RULES = Rules()
_CLUBS, _LONGEST = 50, 400  # simulated from the games, and the games in each


class Played(NamedTuple):
    """Both are by seat. `levels` are places on the ladder, from 0."""

    levels: list[int]
    gains: list[list[float]]  # for each deal


def play(seed: int) -> Played:
    levels = random.Random(seed).sample(range(len(LADDER)), RULES.players)
    players, game, gains = [bots.create(LADDER[n], seed) for n in levels], Game(RULES), []
    while not game.winners:
        game = game.deal(17_000 + seed)
        while (turn := game.turn) is not None:
            game = game.play(players[turn].choose(game.view(turn)))
        assert game.last_deal
        gains.append(ratings.gains_on_par(game.points[-1], par(game.last_deal)))
    return Played(levels, gains)


def history(games: list[Played]) -> list[list[float]]:
    """Return every level's rating after each game."""
    now, after_each = [Rating()] * len(LADDER), []
    for levels, deals in games:
        for gains in deals:
            after = ratings.rate(RULES, [now[n] for n in levels], gains)
            now = [after[levels.index(n)] if n in levels else one for n, one in enumerate(now)]
        after_each.append([one.mu for one in now])
    return after_each


def report(games: list[Played]) -> dict[str, object]:
    chance, rungs = random.Random(0), range(len(LADDER))
    clubs = [history(chance.choices(games, k=_LONGEST)) for _ in range(_CLUBS)]

    def needed(steps: int) -> int | None:
        """Return each one's games until nine in ten of the pairs so far apart are in order."""
        for n, now in enumerate(zip(*clubs, strict=True), 1):
            right = (one[a] < one[a + steps] for one in now for a in rungs[:-steps])
            if statistics.fmean(right) >= 0.9:
                return round(n * RULES.players / len(LADDER))
        return None

    ends = [statistics.fmean(club[-1][n] for club in clubs) for n in rungs]
    shift = 1500 - ends[LADDER.index("expert")]
    return {
        "games, by steps apart": {steps: needed(steps) for steps in rungs[1:]},
        "ratings": {level: round(end + shift) for level, end in zip(LADDER, ends, strict=True)},
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600)
    with ProcessPoolExecutor() as pool:
        print(json.dumps(report(list(pool.map(play, range(parser.parse_args().games)))), indent=1))
