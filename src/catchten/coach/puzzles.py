"""The puzzles that ship with catchten. `lab/mining.py` finds them."""

import json
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from catchten import records
from catchten.rules import CatchTenError, Game

THEMES = ("save_ten", "catch_ten", "lead", "take", "hold_back")
DIFFICULTIES = ("easy", "medium", "hard")


class Puzzle(NamedTuple):
    """`file` has only what the seat to play knows. `answers` are all the equally good cards."""

    id: str
    theme: str
    difficulty: str
    answers: list[str]
    gain: float  # points a deal over the obvious card
    file: str

    @property
    def game(self) -> Game:
        return records.loads(self.file).game


@cache
def collection() -> dict[str, Puzzle]:
    """By id, sorted by theme and then difficulty."""
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in (Puzzle(**json.loads(line)) for line in lines)}


def find(puzzle_id: str) -> Puzzle:
    if puzzle_id not in collection():
        raise CatchTenError("no_page")
    return collection()[puzzle_id]


def of_the_day(day: date) -> Puzzle:
    """Ids are hashes, so their order mixes the themes. Each comes round before any repeats."""
    ids = sorted(collection())
    return collection()[ids[day.toordinal() % len(ids)]]
