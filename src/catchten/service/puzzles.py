"""A puzzle's position, and its solution."""

from catchten import records
from catchten.bots import heuristics
from catchten.coach import puzzles
from catchten.coach.hints import explain
from catchten.locale import Language
from catchten.rules import Card
from catchten.service.replies import Solution, Study
from catchten.service.study import study


def position(puzzle_id: str) -> Study:
    record = records.loads(puzzles.find(puzzle_id).file)
    deal = record.game.last_deal
    assert deal
    return study(record.players, deal, 0, [len(deal.plays)])


def solution(puzzle_id: str, say: Language) -> Solution:
    found = puzzles.find(puzzle_id)
    view = found.game.view(found.game.turn or 0)
    reasons = {code: explain(view, Card.parse(code)).message(say.code) for code in found.answers}
    return {"answers": reasons, "gain": found.gain, "obvious": str(heuristics.choose(view))}


def following(puzzle_id: str) -> str:
    ids = list(puzzles.collection())
    return ids[(ids.index(puzzle_id) + 1) % len(ids)]
