"""Where a player stands on the path, and the one thing that they might do next."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal, NamedTuple

from catchten.app.core.caller import Caller
from catchten.app.core.errors import LimitError
from catchten.app.path import duels
from catchten.app.path.store import PathContext
from catchten.app.study import progress, puzzles
from catchten.app.study.replies import TableProgress
from catchten.coach import puzzles as shipped
from catchten.coach.chapters import CHAPTERS, Chapter, drill_mark, duel_mark, lesson_mark
from catchten.coach.skill import LADDER
from catchten.tables.lesson_script import FIRST

_MISTAKES_BEFORE_A_DUEL = 3


class Exercise(NamedTuple):
    """A position or a drill. Its `mark` is among the tries of those who have done it."""

    mark: str
    path: str


def exercises(chapter: Chapter) -> list[Exercise]:
    """List a chapter's practice in order."""
    return [
        *(Exercise(drill_mark(kind), f"drills/{kind}") for kind in chapter.drills),
        *(
            Exercise(one.id, f"puzzles/{one.id}")
            for one in shipped.practice()[chapter.name].positions
        ),
    ]


class Standing(NamedTuple):
    """How far a player has come in a chapter. `touched` is higher the later they were at it."""

    chapter: Chapter
    taught: bool
    practised: int
    exercises: int
    beaten: bool
    solved: int
    touched: int

    @property
    def step(self) -> Literal["lesson", "practice", "duel"]:
        practising = self.practised < self.exercises
        return "lesson" if not self.taught else "practice" if practising else "duel"


def standings(tried: Mapping[str, bool]) -> list[Standing]:
    found = []
    for chapter in CHAPTERS.values():
        marks, lesson = [one.mark for one in exercises(chapter)], lesson_mark(chapter.name)
        # Misses are left out, since an export does not keep their place in the order.
        own = (n for n, mark in enumerate(tried, 1) if mark in (lesson, *marks) and tried[mark])
        found.append(
            Standing(
                chapter,
                taught=lesson in tried,
                practised=sum(mark in tried for mark in marks),
                exercises=len(marks),
                beaten=duel_mark(chapter.level) in tried,
                solved=sum(tried.get(mark, False) for mark in marks),
                touched=max(own, default=0),
            )
        )
    return found


def current(chapters: list[Standing]) -> Standing | None:
    """Return the chapter that is under way, or else the one after the strongest opponent beaten."""
    latest = max(chapters, key=lambda one: one.touched)
    if latest.touched and not latest.beaten:
        return latest
    after = max((n + 1 for n, one in enumerate(chapters) if one.beaten), default=0)
    return next(iter(chapters[after:]), None)


class Step(NamedTuple):
    """What to do next. It is `about` a lesson, a chapter or a theme of puzzles."""

    kind: Literal["first", "lesson", "practice", "duel", "mistakes", "puzzles"]
    about: str = ""
    mistakes: int = 0


class Overview(NamedTuple):
    """What the home page says of a player. `table` is their progress at the latest they played."""

    step: Step
    table: TableProgress | None = None
    beaten: str | None = None


async def overview(context: PathContext, caller: Caller, *, has_played: bool) -> Overview:
    tried, table, mistakes = await duels.settle(context, caller), None, 0
    with suppress(LimitError):  # the home page must open even when the coach is busy
        deals, _ = await progress.graded_deals(context, caller)
        table = next(iter(await progress.at_tables(context, deals, most=1)), None)
        mistakes = sum(one.id not in tried for one in puzzles.due(context, deals))
    chapters = standings(tried)
    beaten = next((one.chapter.level for one in reversed(chapters) if one.beaten), None)
    if not (has_played or beaten or any(one.taught or one.practised for one in chapters)):
        return Overview(Step("first", FIRST))
    now = current(chapters)
    if now and now.step != "duel":
        return Overview(Step(now.step, now.chapter.name), table, beaten)
    if now and not _is_out_of_reach(now.chapter, table) and mistakes < _MISTAKES_BEFORE_A_DUEL:
        return Overview(Step("duel", now.chapter.name), table, beaten)
    if mistakes:
        return Overview(Step("mistakes", mistakes=mistakes), table, beaten)
    return Overview(Step("puzzles", table["theme"] if table else ""), table, beaten)


def _is_out_of_reach(chapter: Chapter, table: TableProgress | None) -> bool:
    """Return whether the player is surely weaker than the level below this chapter's."""
    return bool(
        table and table["levels"] and table["levels"][-1]["high"] < LADDER.index(chapter.level)
    )
