"""The routes of the coach: hints, reviews and puzzles."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request

from catchten.coach.review import MomentData, SummaryData
from catchten.rules import Card
from catchten.service import games, puzzles, reviews
from catchten.service.protocols import Priority
from catchten.service.replies import Example, Found, Hint, Solution, Study, Text
from catchten.service.requests import PlayOn
from catchten.web.heavy import BulkWork, HintWork, ReviewWork
from catchten.web.links import Link, link_to
from catchten.web.site import ThisRegistry
from catchten.web.visitor import CREATES, ThisVisitor

router = APIRouter(prefix="/api")
_Number = Annotated[int, Query(ge=0, le=9999)]
_FILE = {"requestBody": {"required": True, "content": {"application/toml": {}}}}


@router.post("/tables/{table_id}/hint")
async def hint(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Hint:
    return await heavy(games.hint(registry, visitor, table_id))


@router.post("/tables/{table_id}/hint/example")
async def hint_example(
    table_id: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Example:
    """It counts as a hint. The others' hands in it are imagined from what the seat knows."""
    return await heavy(games.hint_example(registry, visitor, table_id))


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


@router.get("/puzzles/{puzzle_id}")
async def puzzle(puzzle_id: str) -> Study:
    return puzzles.position(puzzle_id)


@router.get("/puzzles/{puzzle_id}/solution")
async def solution(
    puzzle_id: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Solution:
    work = partial(puzzles.solution, puzzle_id, visitor.say)
    return await heavy(registry.pool.run(work, Priority.HINT))


@router.get("/puzzles/{puzzle_id}/example")
async def puzzle_example(
    puzzle_id: str, card: str, registry: ThisRegistry, visitor: ThisVisitor, heavy: HintWork
) -> Example:
    """A typical deal in which the answer does better than `card`."""
    work = partial(puzzles.example_against, puzzle_id, Card.parse(card), visitor.say)
    return await heavy(registry.pool.run(work, Priority.HINT))
