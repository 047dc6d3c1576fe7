"""The routes and pages of the path."""

from functools import partial
from typing import Annotated

from pydantic import Field

from catchten.app.core.caller import Caller
from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority
from catchten.app.core.replies import Page, Redirect
from catchten.app.core.routes import Limit, Route
from catchten.app.path import duels, steps
from catchten.app.path.replies import Drill
from catchten.app.path.store import PathContext
from catchten.app.study import layout
from catchten.app.study.puzzles import tries
from catchten.coach import drills, puzzles
from catchten.coach.chapters import CHAPTERS
from catchten.rules.cards import arrange
from catchten.tables.kinds.challenge import opponent_in

_Number = Annotated[int, Field(ge=0, le=10**9)]


async def path_page(context: PathContext, caller: Caller) -> Page:
    chapters = steps.standings(await duels.settle(context, caller))
    attempts = await context.store.attempts_of(caller.players)
    begun = {opponent_in(one.challenge) for one in attempts if not one.finished}
    return Page("path/path", chapters=chapters, current=steps.current(chapters), begun=begun)


async def practise(context: PathContext, caller: Caller, name: str, after: str = "") -> Redirect:
    """Lead to a chapter's exercise that follows `after`, or the first not tried, or not solved."""
    if name not in CHAPTERS:
        raise NotFoundError("no_page")
    every, tried = steps.exercises(CHAPTERS[name]), await tries(context, caller)
    marks = [one.mark for one in every]
    if after in marks:
        number = marks.index(after) + 1
    else:
        untried = (n for n, mark in enumerate(marks) if mark not in tried)
        number = next(untried, next((n for n, mark in enumerate(marks) if not tried.get(mark)), 0))
    if number == len(every):
        return Redirect(f"../../path#{name}")
    place = f"level={CHAPTERS[name].level}&chapter={name}&n={number + 1}&of={len(every)}"
    return Redirect(f"../../{every[number].path}?{place}")


async def handbook() -> Page:
    return Page(
        "path/handbook",
        chapters=CHAPTERS.values(),
        principles=puzzles.principles(),
        practice=puzzles.practice(),
        arrange=arrange,
    )


def _known(kind: str) -> str:
    if kind not in drills.QUESTIONS:
        raise NotFoundError("no_page")
    return kind


async def drill_page(kind: str) -> Page:
    return Page("path/drill", kind=_known(kind))


async def drill(context: PathContext, kind: str, number: _Number) -> Drill:
    """Make a drill. The same kind and number always give the same one."""
    deal, asked = await context.pool.run(partial(drills.drill, _known(kind), number), Priority.HINT)
    tricks = range(0, len(deal.plays) + 1, deal.rules.players)
    study = layout.study(layout.stand_ins(deal.rules), deal, (0, 0), tricks, 0)
    return {
        "study": study,
        "options": asked.options,
        "answer": asked.answer,
        "suit": asked.suit.value,
        "proof": asked.proof,
    }


ROUTES = [
    Route("GET /path", path_page),
    Route("GET /path/{name}/practice", practise),
    Route("GET /principles", handbook),
    Route("GET /drills/{kind}", drill_page),
    Route("GET /api/drills/{kind}/{number}", drill, priority=Priority.HINT),
    Route("POST /api/duels/{level}", duels.begin, 201, Limit.CREATES, Priority.REVIEW),
    Route("GET /api/challenges/{challenge_id}/duel", duels.score),
]
