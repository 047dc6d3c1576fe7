"""Measure what each chapter's rules gain, and find its positions for practice.

python -m catchten.lab.chapters DEALS SEED > chapters.jsonl
"""

import json
import sys
from typing import Any

from catchten import bots
from catchten.coach import puzzles
from catchten.coach.chapters import CHAPTERS, Chapter
from catchten.coach.puzzles import Puzzle
from catchten.lab import principles
from catchten.lab.principles import Principle, Turn
from catchten.lab.statistics import estimate

_POSITIONS, _BESIDE_DRILLS = 5, 3


def gain(chapter: Chapter, deals: int, seed: int) -> tuple[float | None, float | None]:
    """Play a pair who follow a chapter's rules against one who play the cards that those warn of.

    Where no rule applies, all four play as `skilled`. The match is duplicate. The gain is in points
    a deal, or for the count-out in games of 100 above an even share.
    """
    rules, bot, gains = _rules(chapter), bots.create("skilled"), []
    to_win = chapter.to_win
    for number in range(seed << 32, (seed << 32) + deals):
        results = []
        for side in (0, 1):
            game = principles.dealt(2, number, near_target=to_win)
            while game.turn is not None:
                turn = Turn(view := game.view(game.turn))
                pair = next(filter(None, (rule(turn) for rule in rules)), None)
                game = game.play(pair[view.side != side] if pair else bot.choose(view))
            won = (side in game.winners) / max(1, len(game.winners))
            results.append(100 * won - 50 if to_win else game.scores[0].margin(side))
        gains.append(sum(results) / 2)
    return estimate(gains)


def _rules(chapter: Chapter) -> list[Principle]:
    return [getattr(principles, name) for name in chapter.principles]


def practice(chapter: Chapter, seed: int) -> list[Puzzle]:
    """Take positions from each of the chapter's principles in turn."""
    rules, count = _rules(chapter), _BESIDE_DRILLS if chapter.drills else _POSITIONS
    found = zip(*(principles.clear_cases(one, 2, seed) for one in rules), strict=True)
    distinct: dict[str, Puzzle] = {}
    for one in (one for some in found for one in some):
        if len(distinct) == count:
            break
        distinct.setdefault(one.id, one)  # two principles may apply in one position
    return sorted(distinct.values(), key=lambda one: one.rating)


def row(chapter: Chapter, deals: int, seed: int) -> dict[str, Any]:
    """Make a chapter's line. Positions that players may have tried are kept."""
    mean, interval = gain(chapter, deals, seed)
    known = puzzles.practice().get(chapter.name)
    positions = known.positions if known else practice(chapter, seed)
    figures = {"gain": round(mean or 0, 2), "interval": round(interval or 0, 2), "deals": deals}
    return {"name": chapter.name, **figures, "positions": positions}


if __name__ == "__main__":
    rows = [row(one, int(sys.argv[1]), int(sys.argv[2])) for one in CHAPTERS.values()]
    print(*map(json.dumps, rows), sep="\n")
