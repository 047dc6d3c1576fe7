"""What the pages of reviews and puzzles show."""

from datetime import date, datetime
from urllib.parse import urlencode

from catchten.app.core.caller import Caller
from catchten.app.core.replies import Page, Redirect
from catchten.app.study import puzzles, reviews
from catchten.app.study.store import StudyContext
from catchten.coach import puzzles as shipped
from catchten.coach.drills import QUESTIONS
from catchten.coach.puzzle_rating import rating
from catchten.coach.review import reviewable


async def review(context: StudyContext, caller: Caller, review_id: str) -> Page:
    game, _, you, *_ = await reviews.open_review(context, caller, review_id)
    about = {"id": review_id, "deals": reviewable(game), "seats": game.rules.players, "you": you}
    return Page("study/review", about=about)


async def puzzle_list(context: StudyContext, caller: Caller) -> Page:
    tried = await puzzles.tries(context, caller)
    themes = puzzles.by_theme(await puzzles.own(context, caller), tried)
    counts = {
        theme: (sum(tried.get(one.id, False) for one in some), len(some))
        for theme, some in themes.items()
    }
    return Page("study/puzzles", themes=counts, rating=rating(tried), drills=QUESTIONS)


async def next_puzzle(
    context: StudyContext, caller: Caller, after: str = "", theme: str = ""
) -> Redirect:
    found = await puzzles.following(context, caller, after, theme)
    return Redirect(f"{found}?{urlencode({'theme': theme})}" if theme else found)


async def puzzle_of_the_day(context: StudyContext, day: date | None = None) -> Redirect:
    """Lead to the puzzle of the player's `day`, which only their browser knows."""
    today = datetime.fromtimestamp(context.clock.now(), context.zone).date()
    return Redirect(shipped.of_the_day(day or today).id)


async def puzzle(found: puzzles.ThisPuzzle) -> Page:
    return Page("study/puzzle", puzzle=found)
