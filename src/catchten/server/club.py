"""The routes of the lobby, the club and its evenings, for everyone."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from catchten.app.club import evenings, joining, league, lobby, members
from catchten.app.club.replies import EveningState, Lobby, RoundState
from catchten.app.club.requests import Joining, OwnEntry, SeatRequest
from catchten.app.club.store import CountedEvening
from catchten.app.core.replies import Found
from catchten.server.dependencies import ThisClub
from catchten.server.links import Link, link_to
from catchten.server.visitor import COOKIE, CREATES, ThisVisitor, language_of

router = APIRouter(prefix="/api")


class Spreadsheet(Response):
    """In the language of the request, which `?lang=` can set."""

    media_type = "text/csv"

    @classmethod
    def named(cls, name: str, content: bytes) -> "Spreadsheet":
        return cls(content, headers={"content-disposition": f'attachment; filename="{name}.csv"'})


_CSV: dict[str, Any] = {"response_class": Spreadsheet}


async def _evening(evening_id: str, club: ThisClub) -> CountedEvening:
    return await evenings.find(club, evening_id)


ThisEvening = Annotated[CountedEvening, Depends(_evening)]


@router.get("/lobby")
async def open_tables(club: ThisClub, visitor: ThisVisitor) -> Lobby:
    """The public tables with a free seat, oldest first."""
    return await lobby.lobby(club, visitor)


@router.post("/lobby/seat", dependencies=[CREATES])
async def take_seat(seeker: SeatRequest, club: ThisClub, visitor: ThisVisitor) -> Found:
    """Without a table, this is a quick game."""
    return await lobby.seat(club, visitor, seeker)


@router.post("/club/join", status_code=204, dependencies=[CREATES])
async def join(asked: Joining, club: ThisClub, visitor: ThisVisitor) -> None:
    await joining.join(club, visitor, asked)


@router.get("/club/league.csv", **_CSV)
async def league_csv(club: ThisClub, visitor: ThisVisitor, season: int | None = None) -> Response:
    await members.reader(club, visitor)
    of = await league.season(club, season)
    return Spreadsheet.named(f"league-{of.number}", await league.league_csv(club, of, visitor.say))


@router.get("/evenings/{evening_id}")
async def evening(
    evening_id: str, request: Request, page: Annotated[int, Query(ge=1, le=1_000_000)] = 1
) -> EveningState:
    club, cookie = request.app.state.hosting.backend.club, request.cookies.get(COOKIE, "")
    return await evenings.state(club, cookie, language_of(request), evening_id, page)


@router.get("/evenings/{evening_id}/rounds/{number}")
async def evening_round(
    counted: ThisEvening, number: int, club: ThisClub, visitor: ThisVisitor
) -> RoundState:
    return await evenings.round_state(club, visitor, counted.evening, number)


@router.post("/evenings/{evening_id}/entry", status_code=204, dependencies=[CREATES])
async def enter_evening(
    asked: OwnEntry, counted: ThisEvening, club: ThisClub, visitor: ThisVisitor
) -> None:
    """The evening's link is an invitation to the club too."""
    await evenings.enter(club, visitor, counted, asked)


@router.get("/evenings/{evening_id}/link")
async def evening_link(counted: ThisEvening, request: Request) -> Link:
    return link_to(request, f"e/{counted.evening.id}")


@router.get("/evenings/{evening_id}/standings.csv", **_CSV)
async def evening_csv(counted: ThisEvening, club: ThisClub, visitor: ThisVisitor) -> Response:
    content = await league.evening_csv(club, counted.evening, visitor.say)
    return Spreadsheet.named(f"evening-{counted.evening.id[:6]}", content)
