"""The routes of the coach: hints, reviews, the analysis board and puzzles."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from catchten.app.core.replies import Found
from catchten.app.study import advice, analysis, puzzles, reviews
from catchten.app.study.replies import Analysis, Example, Hint, Par, Solution, Study, Text, Tried
from catchten.app.study.requests import ChallengeId, PlayOn, Position, Try
from catchten.coach.puzzles import Puzzle
from catchten.coach.review import MomentData, SummaryData
from catchten.rules import Card
from catchten.server.dependencies import ThisRegistry
from catchten.server.heavy import BulkWork, HintWork, ReviewWork
from catchten.server.links import Link, link_to
from catchten.server.visitor import CREATES, STORES, ThisVisitor

router = APIRouter(prefix="/api")
_Number = Annotated[int, Query(ge=0, le=9999)]
_FILE = {"requestBody": {"required": True, "content": {"application/toml": {}}}}


@router.post("/tables/{table_id}/hint")
async def hint(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Hint:
    return await heavy(advice.hint(registry, visitor, table_id))


@router.post("/tables/{table_id}/hint/example")
async def hint_example(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Example:
    """It counts as a hint. The others' hands in it are imagined from what the seat knows."""
    return await heavy(advice.hint_example(registry, visitor, table_id))


@router.get("/tables/{table_id}/par")
async def par(table_id: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork) -> Par:
    return await heavy(advice.pars(registry, visitor, table_id))


@router.post("/tables/{table_id}/review", status_code=201, dependencies=[CREATES])
async def review_table(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Found:
    return await heavy(reviews.of_table(registry, visitor, table_id))


@router.post("/reviews", status_code=201, dependencies=[CREATES], openapi_extra=_FILE)
async def review_file(
    request: Request, registry: ThisRegistry, visitor: ThisVisitor, heavy: BulkWork
) -> Found:
    """The body is a game file."""
    return await heavy(reviews.of_file(registry, visitor, await request.body()))


@router.post("/reviews/text", openapi_extra=_FILE)
async def file_text(request: Request, registry: ThisRegistry, heavy: BulkWork) -> Text:
    """A file's text as the reader decodes it, so that a faulty one can be mended."""
    return await heavy(reviews.text_of(registry, await request.body()))


@router.get("/reviews/{review_id}/link")
async def review_link(
    review_id: str,
    registry: ThisRegistry,
    visitor: ThisVisitor,
    request: Request,
    deal: _Number = 0,
    seat: _Number = 0,
) -> Link:
    await reviews.open_review(registry, visitor, review_id)
    return link_to(request, f"review/{review_id}#{deal}-{seat}")


@router.get("/reviews/{review_id}/deals/{number}")
async def review_deal(
    review_id: str, number: int, registry: ThisRegistry, visitor: ThisVisitor
) -> Study:
    """The deal before each card, and after the last. Deals and seats count from 0."""
    return await reviews.deal(registry, visitor, review_id, number)


@router.get("/reviews/{review_id}/deals/{number}/seats/{seat}")
async def review_summary(
    review_id: str,
    number: int,
    seat: int,
    registry: ThisRegistry,
    visitor: ThisVisitor,
    heavy: ReviewWork,
) -> SummaryData:
    return await heavy(reviews.summary(registry, visitor, review_id, number, seat))


@router.get("/reviews/{review_id}/deals/{number}/cards/{cards}/example")
async def review_example(
    review_id: str,
    number: int,
    cards: int,
    card: str,
    registry: ThisRegistry,
    visitor: ThisVisitor,
    heavy: HintWork,
) -> Example:
    """A typical deal in which the best card does better than `card`."""
    return await heavy(
        reviews.example(registry, visitor, review_id, number, cards, Card.parse(card))
    )


@router.get("/reviews/{review_id}/deals/{number}/seats/{seat}/cards/{cards}")
async def review_moment(
    review_id: str,
    number: int,
    seat: int,
    cards: int,
    registry: ThisRegistry,
    visitor: ThisVisitor,
    heavy: ReviewWork,
) -> MomentData:
    """One card at a time, so that a review shows progress and takes turns with everyone else's."""
    return await heavy(reviews.moment(registry, visitor, review_id, number, seat, cards))


@router.post("/reviews/{review_id}/table", status_code=201, dependencies=[CREATES])
async def play_on(
    review_id: str, start: PlayOn, registry: ThisRegistry, visitor: ThisVisitor
) -> Found:
    return await reviews.play_on(registry, visitor, review_id, start)


@router.get("/analysis")
async def analyse(
    position: Annotated[Position, Query()],
    registry: ThisRegistry,
    visitor: ThisVisitor,
    heavy: ReviewWork,
) -> Analysis:
    return await heavy(analysis.analysis(registry, visitor, position))


@router.get("/analysis/lock", status_code=204)
async def analysis_lock(
    challenge: ChallengeId, deals: int, registry: ThisRegistry, visitor: ThisVisitor
) -> None:
    """Refused until the asker has finished so many of the challenge's deals."""
    await analysis.check_lock(registry, visitor, challenge, deals)


@router.get("/analysis/link")
async def analysis_link(position: Annotated[Position, Query()], request: Request) -> Link:
    return link_to(request, f"analysis#{position.query()}")


async def _puzzle(puzzle_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> Puzzle:
    return await puzzles.find(registry, visitor, puzzle_id)


ThisPuzzle = Annotated[Puzzle, Depends(_puzzle)]


@router.get("/puzzles/{puzzle_id}")
async def puzzle(found: ThisPuzzle) -> Study:
    return puzzles.position(found)


@router.get("/puzzles/{puzzle_id}/solution")
async def solution(
    found: ThisPuzzle, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Solution:
    return await heavy(puzzles.solution(registry, visitor, found))


@router.post("/puzzles/{puzzle_id}/try", dependencies=[STORES])
async def attempt(
    asked: Try, found: ThisPuzzle, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Tried:
    """Only a player's first try at a puzzle is kept."""
    return await heavy(puzzles.attempt(registry, visitor, found, asked.card))


@router.get("/puzzles/{puzzle_id}/example")
async def puzzle_example(
    card: str, found: ThisPuzzle, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Example:
    """A typical deal in which an answer does better than `card`, or `card` than the obvious one."""
    return await heavy(puzzles.example(registry, visitor, found, Card.parse(card)))
