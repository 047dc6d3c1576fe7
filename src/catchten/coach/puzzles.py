"""The puzzles that ship with catchten. `lab/mining.py` finds them."""

import hashlib
import json
from collections.abc import Iterable
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from catchten import records
from catchten.rules import Card, CatchTenError, Game
from catchten.bots.levels import BOT_NAMES

THEMES = ("save_ten", "catch_ten", "lead", "take", "hold_back", "count_out")
DIFFICULTIES = ("easy", "medium", "hard")


class Puzzle(NamedTuple):
    """`file` has only what the seat to play knows. `answers` are all the equally good cards."""

    id: str
    theme: str
    difficulty: str
    answers: list[str]
    gain: float  # over the obvious card: points a deal, or in the count-out chances of the game
    file: str
    tempting: str = ""  # the wrong card that it is about, if that is not the obvious one

    @property
    def game(self) -> Game:
        return records.loads(self.file).game


@cache
def collection() -> dict[str, Puzzle]:
    """By id, sorted by theme and then difficulty."""
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in (Puzzle(**json.loads(line)) for line in lines)}


def of_position(game: Game, theme: str, difficulty: str, answers: Iterable[Card], gain: float) -> Puzzle:
    """For the seat to play. Nobody's name is in it."""
    names = BOT_NAMES[: game.rules.players]
    file = records.dumps(records.Record(game.seen_by(game.turn), names))
    puzzle_id = hashlib.sha256(file.encode()).hexdigest()[:8]
    return Puzzle(puzzle_id, theme, difficulty, list(map(str, answers)), gain, file)


def find(puzzle_id: str) -> Puzzle:
    if puzzle_id not in collection():
        raise CatchTenError("no_page")
    return collection()[puzzle_id]


def of_the_day(day: date) -> Puzzle:
    """Ids are hashes, so their order mixes the themes. Each comes round before any repeats."""
    ids = sorted(collection())
    return collection()[ids[day.toordinal() % len(ids)]]
