"""The puzzles that ship with catchten. `lab/mining.py` finds them."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from catchten import records
from catchten.bots import characters
from catchten.rules import Card, Game

THEMES = ("save_ten", "catch_ten", "lead", "take", "hold_back", "count_out")
DIFFICULTIES = ("easy", "medium", "hard")


class Puzzle(NamedTuple):
    """A puzzle. `file` has only what the seat to play knows, and `answers` all the best cards."""

    id: str
    theme: str
    difficulty: str
    answers: list[str]
    gain: float  # over the obvious card
    file: str
    tempting: str = ""  # the wrong card that it is about, if that is not the obvious one
    to_win: bool = False  # whether `gain` is in chances of the game, 0 to 1, and not in points
    retired: bool = False  # the coach has since changed its mind, so only an old link leads here

    @property
    def game(self) -> Game:
        return records.loads(self.file).game


@cache
def mined() -> dict[str, Puzzle]:
    """Return the mined puzzles by id, sorted by theme and then by difficulty."""
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in (Puzzle(**json.loads(line)) for line in lines)}


@cache
def collection() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in mined().values() if not puzzle.retired}


def of_position(
    game: Game, theme: str, difficulty: str, answers: Iterable[Card], gain: float
) -> Puzzle:
    """Make a puzzle for the seat to play, with nobody's name in it."""
    names = characters.NAMES[: game.rules.players]
    file = records.dumps(records.Record(game.seen_by(game.turn), names))
    puzzle_id = hashlib.sha256(file.encode()).hexdigest()[:8]
    return Puzzle(puzzle_id, theme, difficulty, list(map(str, answers)), gain, file)


class Principle(NamedTuple):
    """A rule of thumb. It `holds` or `fails` in these shares of `cases`; `gain` is in points."""

    name: str
    sides: int  # of the four players
    cases: int
    holds: float
    fails: float
    gain: float
    interval: float
    shown: Puzzle
    to_try: Puzzle


@cache
def principles() -> list[Principle]:
    """Return the principles as `lab/principles.py` measured them, each at one or two tables."""
    lines = files(__package__).joinpath("principles.jsonl").read_text("utf-8").splitlines()
    return [
        Principle(**row | {key: Puzzle(*row[key]) for key in ("shown", "to_try")})
        for row in map(json.loads, lines)
    ]


@cache
def every() -> dict[str, Puzzle]:
    """Return every puzzle that a link can lead to."""
    return mined() | {one.to_try.id: one.to_try for one in principles()}


def fitting(tries: Mapping[str, bool], after: str = "", among: Collection[Puzzle] = ()) -> Puzzle:
    """Choose an untried puzzle. Three solved raise the difficulty a step; two missed lower it."""
    level = 0.0
    for solved in tries.values():
        level = min(max(level + (0.34 if solved else -0.5), 0), len(DIFFICULTIES) - 0.01)

    def unfitness(puzzle: Puzzle) -> tuple[bool, bool, int, bool, str]:
        tried = puzzle.id in tries  # and those then come round in turn, whatever their difficulty
        gap = 0 if tried else abs(DIFFICULTIES.index(puzzle.difficulty) - int(level))
        return puzzle.id == after, tried, gap, puzzle.id < after, puzzle.id

    return min(among or collection().values(), key=unfitness)


def of_the_day(day: date) -> Puzzle:
    """Choose a day's puzzle.

    Ids are hashes, so themes are mixed, and all come before any repeats.
    """
    ids = sorted(collection())
    return collection()[ids[day.toordinal() % len(ids)]]
