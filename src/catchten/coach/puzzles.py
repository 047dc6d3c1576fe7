"""The puzzles that ship with catchten. `lab/mining.py` finds them."""

import hashlib
import json
from datetime import date
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from catchten import records
from catchten.bots import characters
from catchten.coach.verdict import Verdict
from catchten.rules import Game

THEMES = ("save_ten", "catch_ten", "lead", "take", "hold_back", "count_out")


class Puzzle(NamedTuple):
    """A puzzle. `file` has only what the seat to play knows, and `answers` all the best cards."""

    id: str
    theme: str  # one of THEMES, "own", or the principle that it is an example of
    rating: int  # 0 for one that is a single player's own
    answers: list[str]
    gain: float  # over the tempting card
    file: str
    tempting: str  # the wrong card that it is about
    to_win: bool = False  # whether `gain` is in chances of the game, 0 to 1, and not in points
    retired: bool = False  # the coach has since changed its mind, so only an old link leads here

    @property
    def game(self) -> Game:
        return records.loads(self.file).game


@cache
def mined() -> dict[str, Puzzle]:
    """Return the mined puzzles by id."""
    lines = files(__package__).joinpath("puzzles.jsonl").read_text("utf-8").splitlines()
    return {puzzle.id: puzzle for puzzle in (Puzzle(**json.loads(line)) for line in lines)}


@cache
def collection() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in mined().values() if not puzzle.retired}


def of_position(game: Game, theme: str, verdict: Verdict) -> Puzzle:
    """Make a puzzle, with nobody's name in it, of a review's verdict on the tempting card.

    Its answers are the cards that the review grades as good, so the two never disagree.
    """
    names = characters.NAMES[: game.rules.players]
    file = records.dumps(records.Record(game.seen_by(game.turn), names))
    puzzle_id = hashlib.sha256(file.encode()).hexdigest()[:8]
    good = [card for card, one in verdict.cards.items() if one.grade == "good"]
    answers = [str(card) for card in sorted(good, key=lambda card: card != verdict.best)]
    choice = verdict.choice
    to_win = choice.weight > choice.points_lost
    gain = round(choice.game_lost or 0, 2) if to_win else round(choice.points_lost, 1)
    return Puzzle(puzzle_id, theme, 0, answers, gain, file, str(verdict.played), to_win)


class Principle(NamedTuple):
    """A rule of thumb. It `holds` or `fails` in these shares of `cases`; `gain` is in points.

    For one about the count-out it is in games of 100.
    """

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


class Practice(NamedTuple):
    """A chapter's positions, and what its rules `gain`, as `lab/chapters.py` measured it."""

    name: str
    gain: float
    interval: float
    deals: int
    positions: list[Puzzle]


@cache
def practice() -> dict[str, Practice]:
    lines = files(__package__).joinpath("chapters.jsonl").read_text("utf-8").splitlines()
    return {
        row["name"]: Practice(**row | {"positions": [Puzzle(*one) for one in row["positions"]]})
        for row in map(json.loads, lines)
    }


@cache
def every() -> dict[str, Puzzle]:
    """Return every puzzle that a link can lead to."""
    of_chapters = (puzzle for one in practice().values() for puzzle in one.positions)
    return mined() | {one.id: one for one in (*(one.to_try for one in principles()), *of_chapters)}


def of_the_day(day: date) -> Puzzle:
    """Choose a day's puzzle.

    Ids are hashes, so themes are mixed, and all come before any repeats.
    """
    ids = sorted(collection())
    return collection()[ids[day.toordinal() % len(ids)]]
