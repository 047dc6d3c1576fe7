"""How soon ratings put the four bot levels in their right order: against par, and on wins alone.

uv run python benchmarks/ratings.py [--games 300]

The four play each other at four alone, in drawn seats, as members who all begin at 1500.
"""

import argparse
import json
import random
import statistics
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, pairwise
from typing import NamedTuple

from catchten import Game, Rules, bots
from catchten.app.club.model import ratings
from catchten.app.club.model.members import Rating
from catchten.coach.par import par
from catchten.coach.skill import LEVELS

RULES = Rules()
_CLUBS, _LONGEST = 200, 400  # simulated from the games, and the games in each


class Played(NamedTuple):
    """Both are by level, weakest first."""

    gains: list[list[float]]  # for each deal
    won: list[float]


def play(seed: int) -> Played:
    seats = random.Random(seed).sample(range(4), 4)
    players = {seat: bots.create(level, seed) for seat, level in zip(seats, LEVELS, strict=True)}
    game, gains = Game(RULES), []
    while not game.winners:
        game = game.deal(17_000 + seed)
        while (turn := game.turn) is not None:
            game = game.play(players[turn].choose(game.view(turn)))
        assert game.last_deal
        made = ratings.gains_on_par(game.points[-1], par(game.last_deal))
        gains.append([made[seat] for seat in seats])
    return Played(gains, [float(seat in game.winners) for seat in seats])


def history(
    games: list[Played], matches: Callable[[Played], list[list[float]]]
) -> list[list[float]]:
    now, after_each = [Rating()] * 4, []
    for game in games:
        for gains in matches(game):
            now = ratings.rate(RULES, now, gains)
        after_each.append([one.mu for one in now])
    return after_each


def report(
    games: list[Played], matches: Callable[[Played], list[list[float]]]
) -> dict[str, object]:
    """The games after which the order is right in nine clubs of ten; None if it never is."""
    chance = random.Random(0)
    clubs = [history(chance.choices(games, k=_LONGEST), matches) for _ in range(_CLUBS)]

    def needed(pairs: list[tuple[int, int]]) -> int | None:
        for n, now in enumerate(zip(*clubs, strict=True), 1):
            if sum(all(one[a] < one[b] for a, b in pairs) for one in now) >= 0.9 * _CLUBS:
                return n
        return None

    ends = [statistics.fmean(club[-1][n] for club in clubs) for n in range(4)]
    return {
        **{f"{LEVELS[b]} over {LEVELS[a]}": needed([(a, b)]) for a, b in combinations(range(4), 2)},
        "all four": needed(list(pairwise(range(4)))),
        "ratings": {
            level: round(end - ends[2] + 1500) for level, end in zip(LEVELS, ends, strict=True)
        },
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    with ProcessPoolExecutor() as pool:
        played = list(pool.map(play, range(parser.parse_args().games)))
    figures = {
        "deals a game": round(statistics.fmean(len(one.gains) for one in played), 1),
        "against par": report(played, lambda one: one.gains),
        "on wins": report(played, lambda one: [one.won]),
    }
    print(json.dumps(figures, indent=1))
