"""The routes and pages of games."""

from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Link, Page, plain_page
from catchten.app.core.routes import Limit, Route
from catchten.app.games import access, history, leaving, opening
from catchten.app.games.store import GameContext


async def invite(context: GameContext, caller: Caller, browser: Browser, table_id: str) -> Link:
    """Give a table's link, which is the same for all its games."""
    await access.visit(context, caller, table_id)
    first, _ = await context.store.first_and_last_game(table_id) or (table_id, "")
    return browser.link(f"t/{first}")


async def table_page(
    context: GameContext, caller: Caller, table_id: str, past: bool = False, screen: bool = False
) -> Page:
    """Show the table's game in play; or with `past`, the game that has this id.

    A `screen` shows it to a whole room, and has no seat even if its browser has one.
    """
    if screen:
        room = await access.visit(context, caller, await access.latest(context, table_id))
    else:
        room = await (access.visit if past else access.in_play)(context, caller, table_id)
    return Page(room.table.policy.page, table_id=room.table.id, screen=screen)


ROUTES = [
    Route("GET /t/{table_id}", table_page),
    Route("GET /pad", plain_page("pad/new_pad")),
    Route("POST /api/tables", opening.open_game, 201, Limit.CREATES),
    Route("POST /api/lessons", opening.open_lesson, 201, Limit.CREATES),
    Route("POST /api/pads", opening.open_pad, 201, Limit.CREATES),
    Route("POST /api/join", access.find, limit=Limit.GUESSES, needs_others=True),
    Route("GET /api/tables/{table_id}/invite", invite),
    Route("GET /api/tables/{table_id}/file", access.game_file),
    Route("POST /api/tables/{table_id}/drop", leaving.drop),
    Route("POST /api/tables/{table_id}/remove", leaving.remove),
    Route("POST /api/tables/{table_id}/decline", leaving.decline, needs_others=True),
    Route("GET /api/me/record", history.record),
]
