"""The routes of hints, reviews, the analysis board, puzzles and progress."""

from typing import Annotated

from pydantic import Field

from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.pool import Priority
from catchten.app.core.replies import Link, plain_page
from catchten.app.core.routes import Limit, QueueKind, Route, Upload
from catchten.app.study import advice, analysis, pages, progress, puzzles, reviews
from catchten.app.study.requests import Position
from catchten.app.study.store import StudyContext
from catchten.records.text import MAX_BYTES

_Number = Annotated[int, Field(ge=0, le=9999)]


async def review_link(
    context: StudyContext,
    caller: Caller,
    browser: Browser,
    review_id: str,
    deal: _Number = 0,
    seat: _Number = 0,
    cards: _Number | None = None,
) -> Link:
    await reviews.open_review(context, caller, review_id)
    place = f"{deal}-{seat}" if cards is None else f"{deal}-{seat}-{cards}"
    return browser.link(f"review/{review_id}#{place}")


async def analysis_link(browser: Browser, position: Position) -> Link:
    return browser.link(f"analysis#{position.query()}")


_FILE = Upload("application/toml", MAX_BYTES, "too_large")
_TABLE, _DEAL = "/api/tables/{table_id}", "/api/reviews/{review_id}/deals/{number}"
_PUZZLE = "/api/puzzles/{puzzle_id}"
HINT, REVIEW, BULK, CREATES = Priority.HINT, Priority.REVIEW, Priority.BULK, Limit.CREATES

ROUTES = [
    Route("GET /review", plain_page("study/upload")),
    Route("GET /review/{review_id}", pages.review, queue=QueueKind.OPENING),
    Route("GET /analysis", plain_page("study/analysis")),
    Route("GET /puzzles", pages.puzzle_list),
    Route("GET /puzzles/next", pages.next_puzzle),
    Route("GET /puzzles/today", pages.puzzle_of_the_day),
    Route("GET /puzzles/{puzzle_id}", pages.puzzle),
    Route("GET /progress", plain_page("study/progress")),
    Route(f"POST {_TABLE}/hint", advice.hint, priority=HINT),
    Route(f"POST {_TABLE}/hint/example", advice.hint_example, priority=HINT),
    Route(f"GET {_TABLE}/par", advice.pars, priority=HINT, queue=QueueKind.RESULTS),
    Route(f"POST {_TABLE}/review", reviews.of_table, 201, CREATES, HINT, QueueKind.RESULTS),
    Route("POST /api/reviews", reviews.of_file, 201, CREATES, BULK, upload=_FILE),
    Route("POST /api/reviews/text", reviews.text_of, priority=BULK, upload=_FILE),
    Route("GET /api/reviews/{review_id}/link", review_link, needs_others=True),
    Route("POST /api/reviews/{review_id}/table", reviews.play_on, 201, CREATES),
    Route(f"GET {_DEAL}", reviews.deal, queue=QueueKind.OPENING),
    Route(f"GET {_DEAL}/seats/{{seat}}", reviews.summary, priority=REVIEW, queue=QueueKind.STEPS),
    Route(
        f"GET {_DEAL}/seats/{{seat}}/cards/{{cards}}",
        reviews.moment,
        priority=REVIEW,
        queue=QueueKind.STEPS,
    ),
    Route(f"GET {_DEAL}/cards/{{cards}}/example", reviews.example, priority=HINT),
    Route("GET /api/analysis", analysis.analysis, priority=REVIEW, queue=QueueKind.STEPS),
    Route("GET /api/analysis/lock", analysis.check_lock),
    Route("GET /api/analysis/link", analysis_link),
    Route(f"GET {_PUZZLE}", puzzles.position),
    Route(f"POST {_PUZZLE}/try", puzzles.attempt, limit=Limit.STORES, priority=HINT),
    Route(f"GET {_PUZZLE}/example", puzzles.example, priority=HINT),
    Route("GET /api/me/level", progress.level),
    Route("GET /api/me/progress", progress.progress),
]
