"""A puzzle's position, and its solution."""

from functools import cache

from catchten import records
from catchten.bots import heuristics
from catchten.coach import puzzles
from catchten.coach.comparison import compare
from catchten.coach.playouts import Playouts
from catchten.locale import Language
from catchten.rules import Card
from catchten.service.replies import Example, Solution, Study
from catchten.service.study import example, study


def position(puzzle_id: str) -> Study:
    record = records.loads(puzzles.find(puzzle_id).file)
    deal = record.game.last_deal
    assert deal
    return study(record.players, deal, 0, [len(deal.plays)])


@cache
def solution(puzzle_id: str, say: Language) -> Solution:
    found, playouts = puzzles.find(puzzle_id), _playouts(puzzle_id)
    answers, obvious = list(map(Card.parse, found.answers)), heuristics.choose(playouts.view)
    wrong = [card for card in playouts.view.legal_cards if card not in answers]
    return {
        "answers": {str(c): compare(playouts, c, obvious).message(say.code) for c in answers},
        "wrong": {str(c): compare(playouts, answers[0], c).message(say.code) for c in wrong},
        "gain": found.gain,
        "obvious": str(obvious),
    }


def example_against(puzzle_id: str, other: Card, say: Language) -> Example:
    found = puzzles.find(puzzle_id)
    record = records.loads(found.file)
    record.game.play(other)  # refuses a card that cannot be played
    hint = compare(_playouts(puzzle_id), Card.parse(found.answers[0]), other)
    return example(record.players, hint, record.game.turn, say)


def _playouts(puzzle_id: str) -> Playouts:
    game = puzzles.find(puzzle_id).game
    return Playouts(game.view(game.turn or 0), deals=1000)


def following(puzzle_id: str) -> str:
    ids = list(puzzles.collection())
    return ids[(ids.index(puzzle_id) + 1) % len(ids)]
