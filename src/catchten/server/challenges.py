"""The routes for challenges and each day's deals."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from catchten.app.challenges import daily, making, standings
from catchten.app.challenges.model import Challenge
from catchten.app.challenges.replies import Comparison
from catchten.app.challenges.requests import NewAttempt, NewChallenge
from catchten.app.core.replies import Found
from catchten.server.dependencies import ThisRegistry
from catchten.server.heavy import ReviewWork
from catchten.server.links import Link, link_to
from catchten.server.visitor import CREATES, ThisVisitor

router = APIRouter(prefix="/api")


async def _challenge(challenge_id: str, registry: ThisRegistry) -> Challenge:
    return await daily.find_or_deal(registry, challenge_id)


ThisChallenge = Annotated[Challenge, Depends(_challenge)]


@router.post("/challenges", status_code=201, dependencies=[CREATES])
async def new_challenge(
    new: NewChallenge, registry: ThisRegistry, visitor: ThisVisitor, heavy: ReviewWork
) -> Found:
    return await heavy(making.of_new_deals(registry, visitor, new))


@router.post("/tables/{table_id}/challenge", status_code=201, dependencies=[CREATES])
async def challenge_of_game(table_id: str, registry: ThisRegistry, visitor: ThisVisitor) -> Found:
    """From the asker's finished game against bots. Asking again gives the same challenge."""
    return await making.of_game(registry, visitor, table_id)


@router.get("/challenges/daily")
async def todays_deals(registry: ThisRegistry) -> Found:
    """The id is the day, such as 2026-12-25. Earlier days can be asked for by theirs."""
    return {"id": (await daily.find_or_deal(registry, str(await daily.today(registry)))).id}


@router.get("/challenges/{challenge_id}")
async def results(
    challenge: ThisChallenge,
    registry: ThisRegistry,
    visitor: ThisVisitor,
    page: Annotated[int, Query(ge=1, le=1_000_000)] = 1,
) -> Comparison:
    return await standings.comparison(registry, visitor, challenge, page)


@router.post("/challenges/{challenge_id}/tables", status_code=201, dependencies=[CREATES])
async def enter(
    challenge_id: str,
    registry: ThisRegistry,
    visitor: ThisVisitor,
    asked: NewAttempt = NewAttempt(),  # noqa: B008  (it is frozen)
) -> Found:
    """The asker's one table for the challenge, the same each time."""
    return await daily.enter(registry, visitor, challenge_id, asked)


@router.get("/challenges/{challenge_id}/link")
async def challenge_link(challenge: ThisChallenge, request: Request) -> Link:
    return link_to(request, f"c/{challenge.id}")
