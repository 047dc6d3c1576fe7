"""The routes for organisers. The router refuses everyone else."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request

from catchten.app.club import evenings, joining, members, organising
from catchten.app.club.model.members import Member
from catchten.app.club.requests import (
    ClubChange,
    EntryChange,
    EveningChange,
    MemberChange,
    NewEntry,
    NewEvening,
    SeasonChange,
)
from catchten.app.core.replies import Found
from catchten.server.club import ThisEvening
from catchten.server.dependencies import ThisClub
from catchten.server.links import PrivateLink, private_link_to
from catchten.server.visitor import ThisVisitor


async def _organiser(club: ThisClub, visitor: ThisVisitor) -> None:
    await members.organiser(club, visitor)


async def _member(member_id: str, club: ThisClub) -> Member:
    return await organising.find_member(club, member_id)


router = APIRouter(prefix="/api", dependencies=[Depends(_organiser)])
ThisMember = Annotated[Member, Depends(_member)]


@router.post("/club", status_code=204)
async def change_club(asked: ClubChange, club: ThisClub) -> None:
    await organising.change_club(club, asked)


@router.get("/club/links/{kind}")
async def club_link(
    kind: Literal["organiser", "invitation"], club: ThisClub, request: Request
) -> PrivateLink:
    settings = await club.store.club_settings()
    key = settings.organiser_key if kind == "organiser" else settings.invitation_key
    return private_link_to(request, f"club#{key}")


@router.post("/club/seasons/{number}", status_code=204)
async def keep_season(number: int, asked: SeasonChange, club: ThisClub) -> None:
    """Seasons count from 1, and the number after the last begins a new one."""
    await organising.keep_season(club, number, asked)


@router.post("/club/members/{member_id}", status_code=204)
async def change_member(
    asked: MemberChange, member: ThisMember, club: ThisClub, visitor: ThisVisitor
) -> None:
    await organising.change_member(club, visitor, member, asked)


@router.post("/club/members/{member_id}/erase", status_code=204)
async def erase_member(member: ThisMember, club: ThisClub, visitor: ThisVisitor) -> None:
    await organising.erase_member(club, visitor, member)


@router.post("/club/members/{member_id}/unlink")
async def unlink_member(
    member: ThisMember, club: ThisClub, visitor: ThisVisitor, request: Request
) -> PrivateLink:
    """The member's browser is cut off, and the first to follow the link becomes this member."""
    return private_link_to(request, f"club#{await joining.move(club, visitor, member)}")


@router.post("/tables/{table_id}/close", status_code=204)
async def close_table(table_id: str, club: ThisClub) -> None:
    await organising.close_table(club, table_id)


@router.post("/evenings", status_code=201)
async def new_evening(new: NewEvening, club: ThisClub, visitor: ThisVisitor) -> Found:
    return await organising.new_evening(club, visitor, new)


@router.post("/evenings/{evening_id}", status_code=204)
async def change_evening(asked: EveningChange, counted: ThisEvening, club: ThisClub) -> None:
    await organising.change_evening(club, counted.evening, asked)


@router.post("/evenings/{evening_id}/entries", status_code=204)
async def enter_by_name(
    asked: NewEntry, counted: ThisEvening, club: ThisClub, visitor: ThisVisitor
) -> None:
    await organising.enter_by_name(club, visitor, counted, asked)


@router.post("/evenings/{evening_id}/entries/{member_id}", status_code=204)
async def change_entry(
    asked: EntryChange, counted: ThisEvening, member: ThisMember, club: ThisClub
) -> None:
    await evenings.change_entry(club, counted, member, asked)


@router.post("/evenings/{evening_id}/rounds/{number}/begin", status_code=204)
async def begin_round(counted: ThisEvening, number: int, club: ThisClub) -> None:
    await organising.begin_round(club, counted.evening, number)


@router.post("/evenings/{evening_id}/rounds/{number}/end", status_code=204)
async def end_round(counted: ThisEvening, number: int, club: ThisClub) -> None:
    await organising.end_round(club, counted.evening, number)


@router.post("/evenings/{evening_id}/end", status_code=204)
async def end_evening(counted: ThisEvening, club: ThisClub) -> None:
    """A round that is being played is ended too."""
    await organising.end_evening(club, counted.evening)


@router.post("/evenings/{evening_id}/delete", status_code=204)
async def delete_evening(evening_id: str, club: ThisClub) -> None:
    await organising.delete_evening(club, evening_id)
