"""The routes of the lobby, the club and its evenings."""

from functools import partial
from typing import Literal

from catchten.app.club import evenings, joining, league, lobby, members, organising, pages
from catchten.app.club.context import Club
from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Link, PrivateLink
from catchten.app.core.routes import Limit, Route, UseCase


async def evening_link(browser: Browser, counted: evenings.ThisEvening) -> Link:
    return browser.link(f"e/{counted.evening.id}")


async def club_link(
    club: Club, browser: Browser, kind: Literal["organiser", "invitation"]
) -> PrivateLink:
    settings = await club.store.club_settings()
    key = settings.organiser_key if kind == "organiser" else settings.invitation_key
    return browser.private_link(f"club#{key}")


async def member_link(
    club: Club, caller: Caller, browser: Browser, member: members.ThisMember
) -> PrivateLink:
    """Cut off a member's browser. The first to follow the link becomes this member."""
    return browser.private_link(f"club#{await joining.move(club, caller, member)}")


_anyone = partial(Route, needs_others=True)
_organiser = partial(Route, needs_others=True, check=members.organiser)
_EVENING, _MEMBER = "/api/evenings/{evening_id}", "/api/club/members/{member_id}"

ROUTES = [
    _anyone("GET /club", pages.club_page),
    _anyone("GET /club/league", pages.league_page),
    _anyone("GET /club/ratings", pages.ratings_page),
    _anyone("GET /e/{evening_id}", pages.evening_page),
    _anyone("GET /e/{evening_id}/projector", pages.projector_page),
    _anyone("GET /api/lobby", lobby.lobby),
    _anyone("POST /api/lobby/seat", lobby.seat, limit=Limit.CREATES),
    _anyone("POST /api/club/join", joining.join, limit=Limit.CREATES),
    _anyone("GET /api/club/league.csv", league.league_csv),
    _anyone(f"GET {_EVENING}", evenings.state),
    _anyone(f"GET {_EVENING}/rounds/{{number}}", evenings.round_state),
    _anyone(f"POST {_EVENING}/entry", evenings.enter, limit=Limit.CREATES),
    _anyone(f"GET {_EVENING}/link", evening_link),
    _anyone(f"GET {_EVENING}/standings.csv", league.evening_csv),
    _organiser("GET /club/organise", pages.organiser_page),
    _organiser("GET /club/evening", pages.new_evening_page),
    _organiser("GET /e/{evening_id}/change", pages.change_evening_page),
    _organiser("POST /api/club", organising.change_club),
    _organiser("GET /api/club/links/{kind}", club_link),
    _organiser("POST /api/club/seasons/{number}", organising.keep_season),
    _organiser(f"POST {_MEMBER}", organising.change_member),
    _organiser(f"POST {_MEMBER}/erase", organising.erase_member),
    _organiser(f"POST {_MEMBER}/unlink", member_link),
    _organiser("POST /api/tables/{table_id}/close", organising.close_table),
    _organiser("POST /api/evenings", organising.new_evening, 201),
    _organiser(f"POST {_EVENING}", organising.change_evening),
    _organiser(f"POST {_EVENING}/entries", organising.enter_by_name),
    _organiser(f"POST {_EVENING}/entries/{{member_id}}", evenings.change_entry),
    _organiser(f"POST {_EVENING}/rounds/{{number}}/begin", organising.begin_round),
    _organiser(f"POST {_EVENING}/rounds/{{number}}/end", organising.end_round),
    _organiser(f"POST {_EVENING}/end", organising.end_evening),
    _organiser(f"POST {_EVENING}/delete", organising.delete_evening),
]

# Other features' routes that do more where there is a lobby or a club.
INSTEAD: dict[str, UseCase] = {
    "POST /api/tables": lobby.open_table,
    "GET /api/me/export": members.export_own,
    "POST /api/me/erase": members.erase_own,
}
