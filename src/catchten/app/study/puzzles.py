"""Puzzles: those that ship, and a player's own mistakes. Only the first try counts."""

from catchten import records
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.core.registry import Registry
from catchten.app.players import identity
from catchten.app.study import layout, progress
from catchten.app.study.replies import Example, Solution, Study, Tried
from catchten.coach import puzzles, solutions
from catchten.coach.puzzles import Puzzle
from catchten.rules import Card

DAYS_TO_RETURN = 3


async def find(registry: Registry, caller: Caller, puzzle_id: str) -> Puzzle:
    if puzzle_id in puzzles.every():
        return puzzles.every()[puzzle_id]
    for puzzle in await own(registry, caller):
        if puzzle.id == puzzle_id:
            return puzzle
    raise NotFoundError("no_page")


async def own(registry: Registry, caller: Caller) -> list[Puzzle]:
    """The caller's mistakes that are due to come back, oldest first."""
    before = registry.clock.now() - DAYS_TO_RETURN * 24 * 3600
    deals, _ = await progress.graded_deals(registry, caller)
    return [Puzzle(**one) for at, deal in deals if at < before for one in deal.mistakes]


async def tries(registry: Registry, caller: Caller) -> dict[str, bool]:
    return (await registry.store.profile(caller.id)).tries if caller.stored else {}


async def following(registry: Registry, caller: Caller, after: str) -> str:
    """One of the caller's own mistakes, but not two in a row; or else one of fitting difficulty."""
    tried, mistakes = await tries(registry, caller), await own(registry, caller)
    due = [puzzle.id for puzzle in mistakes if puzzle.id not in tried]
    if due and all(puzzle.id != after for puzzle in mistakes):
        return due[0]
    return puzzles.fitting(tried, after).id


def position(puzzle: Puzzle) -> Study:
    record = records.loads(puzzle.file)
    deal = record.game.last_deal
    assert deal
    return layout.study(record.players, deal, record.game.start, [len(deal.plays)])


async def solution(registry: Registry, caller: Caller, puzzle: Puzzle) -> Solution:
    tempting, reasons = await registry.pool.run(lambda: solutions.reasons(puzzle), Priority.HINT)
    said = {str(card): hint.message(caller.say.code) for card, hint in reasons.items()}
    return {
        "answers": {card: said.pop(card) for card in puzzle.answers},
        "wrong": said,
        "gain": puzzle.gain,
        "obvious": str(tempting),
        "to_win": puzzle.to_win,
    }


async def attempt(registry: Registry, caller: Caller, puzzle: Puzzle, card: str | None) -> Tried:
    played = None if card is None else Card.parse(card)
    if played:
        puzzle.game.play(played)  # a card that cannot be played is no try
    await identity.store_player(registry, caller)
    await registry.store.save_profile(caller.id, {}, {puzzle.id: str(played) in puzzle.answers})
    solved = (await registry.store.profile(caller.id)).tries[puzzle.id]
    return {**await solution(registry, caller, puzzle), "solved": solved}


async def example(registry: Registry, caller: Caller, puzzle: Puzzle, card: Card) -> Example:
    record = records.loads(puzzle.file)
    game = record.game
    game.play(card)  # refuses a card that cannot be played

    def work() -> Example:
        hint = solutions.reasons(puzzle)[1][card]
        return layout.example(record.players, hint, game.start, game.turn, caller.say)

    return await registry.pool.run(work, Priority.HINT)
