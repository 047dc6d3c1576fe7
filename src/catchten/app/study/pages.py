"""What the pages of reviews, puzzles and principles show."""

from datetime import date, datetime

from catchten.app.core.caller import Caller
from catchten.app.core.replies import Page, Redirect
from catchten.app.study import puzzles, reviews
from catchten.app.study.store import StudyContext
from catchten.coach import puzzles as shipped
from catchten.coach.review import reviewable
from catchten.rules.cards import arrange


async def review(context: StudyContext, caller: Caller, review_id: str) -> Page:
    game, names, *_ = await reviews.open_review(context, caller, review_id)
    return Page("study/review", review_id=review_id, deals=reviewable(game), names=names)


async def puzzle_list(context: StudyContext, caller: Caller) -> Page:
    every = [*await puzzles.own(context, caller), *shipped.collection().values()]
    themes = ("own", *shipped.THEMES)
    return Page("study/puzzles", puzzles=every, themes=themes, difficulties=shipped.DIFFICULTIES)


async def next_puzzle(context: StudyContext, caller: Caller, after: str = "") -> Redirect:
    return Redirect(await puzzles.following(context, caller, after))


async def puzzle_of_the_day(context: StudyContext, day: date | None = None) -> Redirect:
    """Lead to the puzzle of the player's `day`, which only their browser knows."""
    today = datetime.fromtimestamp(context.clock.now(), context.zone).date()
    return Redirect(shipped.of_the_day(day or today).id)


async def puzzle(found: puzzles.ThisPuzzle) -> Page:
    return Page("study/puzzle", puzzle=found)


async def principles() -> Page:
    return Page("study/principles", principles=shipped.principles(), arrange=arrange)
