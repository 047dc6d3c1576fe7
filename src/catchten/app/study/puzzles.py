"""Puzzles: those that ship, and a player's own mistakes. Only the first try counts."""

from collections.abc import Mapping
from typing import Annotated

from catchten.app.core.binding import Loaded
from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.players import identity
from catchten.app.study import layout, progress
from catchten.app.study.replies import Example, Solution, Study, Tried
from catchten.app.study.requests import Try
from catchten.app.study.store import StudyContext
from catchten.coach import puzzle_rating, puzzles, solutions
from catchten.coach.puzzles import Puzzle
from catchten.rules import Card

DAYS_TO_RETURN = 3


async def find(context: StudyContext, caller: Caller, puzzle_id: str) -> Puzzle:
    if puzzle_id in puzzles.every():
        return puzzles.every()[puzzle_id]
    for puzzle in await own(context, caller):
        if puzzle.id == puzzle_id:
            return puzzle
    raise NotFoundError("no_page")


ThisPuzzle = Annotated[Puzzle, Loaded(find)]


async def own(context: StudyContext, caller: Caller) -> list[Puzzle]:
    deals, _ = await progress.graded_deals(context, caller)
    return due(context, deals)


def due(context: StudyContext, deals: list[progress.Dated]) -> list[Puzzle]:
    """List the mistakes in these deals that are due to come back as puzzles, oldest first."""
    before = context.clock.now() - DAYS_TO_RETURN * 24 * 3600
    return [Puzzle(**one) for at, deal in deals if at < before for one in deal.mistakes]


async def tries(context: StudyContext, caller: Caller) -> dict[str, bool]:
    return (await context.store.profile(caller.id)).tries if caller.stored else {}


def by_theme(mistakes: list[Puzzle], tried: Mapping[str, bool]) -> dict[str, list[Puzzle]]:
    """Group a player's puzzles. Those that were missed are also a theme of their own."""
    every = [*mistakes, *puzzles.collection().values()]
    found = {key: [one for one in every if one.theme == key] for key in ("own", *puzzles.THEMES)}
    found["missed"] = [one for one in every if tried.get(one.id) is False]
    return {theme: some for theme, some in found.items() if some}


async def following(context: StudyContext, caller: Caller, after: str, theme: str) -> str:
    """Choose the next puzzle that fits. With no theme, every other one may be an own mistake."""
    tried, mistakes = await tries(context, caller), await own(context, caller)
    if among := by_theme(mistakes, tried).get(theme):
        return puzzle_rating.fitting(tried, after, among).id
    due = [puzzle.id for puzzle in mistakes if puzzle.id not in tried]
    if due and all(puzzle.id != after for puzzle in mistakes):
        return due[0]
    return puzzle_rating.fitting(tried, after).id


async def position(puzzle: ThisPuzzle) -> Study:
    game = puzzle.game
    deal = game.last_deal
    assert deal
    return layout.study(
        layout.stand_ins(game.rules), deal, game.start, [len(deal.plays)], game.turn
    )


async def solution(context: StudyContext, caller: Caller, puzzle: ThisPuzzle) -> Solution:
    reasons = await context.pool.run(lambda: solutions.reasons(puzzle), Priority.HINT)
    said = {str(card): hint.words(caller.say.code) for card, hint in reasons.items()}
    return {
        "answers": {card: said.pop(card) for card in puzzle.answers},
        "wrong": said,
        "gain": puzzle.gain,
        "obvious": puzzle.tempting,
        "to_win": puzzle.to_win,
    }


async def attempt(context: StudyContext, caller: Caller, puzzle: ThisPuzzle, asked: Try) -> Tried:
    """Try a card at a puzzle. Only a player's first try is kept."""
    played = None if asked.card is None else Card.parse(asked.card)
    if played:
        puzzle.game.play(played)  # a card that cannot be played is no try
    await identity.store_player(context, caller)
    await context.store.save_profile(caller.id, {}, {puzzle.id: str(played) in puzzle.answers})
    tried = (await context.store.profile(caller.id)).tries
    without = {one: solved for one, solved in tried.items() if one != puzzle.id}
    rating = puzzle_rating.rating(tried)
    return {
        **await solution(context, caller, puzzle),
        "solved": tried[puzzle.id],
        "rating": rating,
        "change": rating - puzzle_rating.rating(without),
    }


async def example(context: StudyContext, caller: Caller, puzzle: ThisPuzzle, card: str) -> Example:
    """Show a deal in which an answer does better than `card`, or `card` than the obvious one."""
    game, played = puzzle.game, Card.parse(card)
    game.play(played)  # refuses a card that cannot be played

    def work() -> Example:
        hint = solutions.reasons(puzzle)[played]
        return layout.example(layout.stand_ins(game.rules), hint, game.start, game.turn, caller.say)

    return await context.pool.run(work, Priority.HINT)
