"""The routes and the page for a player's settings and devices."""

from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller
from catchten.app.core.replies import PrivateLink, plain_page
from catchten.app.core.routes import Limit, Route
from catchten.app.players import identity, profile
from catchten.app.players.requests import Key
from catchten.app.players.store import IdentityContext


async def private_link(context: IdentityContext, caller: Caller, browser: Browser) -> PrivateLink:
    """Give the caller's link. Its key stands after the #, which browsers never send to a log."""
    caller, key = await identity.private_key(context, caller)
    browser.remember(caller)
    return browser.private_link(f"device#{key}")


async def borrow(context: IdentityContext, caller: Caller, browser: Browser, link: Key) -> None:
    """Sign in as the link's owner on somebody else's browser, until signing out."""
    browser.lend(caller, await identity.borrow(context, caller, link.key))


async def replace_link(context: IdentityContext, caller: Caller, browser: Browser) -> None:
    """Stop every private link from working, and sign every other browser out."""
    browser.remember(await identity.replace_link(context, caller))


async def sign_out(context: IdentityContext, caller: Caller, browser: Browser) -> None:
    browser.give_back(await identity.sign_out(context, caller))


ROUTES = [
    Route("GET /device", plain_page("players/device"), needs_others=True),
    Route("GET /api/me/profile", profile.profile),
    Route("POST /api/me/profile", profile.change, limit=Limit.STORES),
    Route("GET /api/me/link", private_link, limit=Limit.CREATES, needs_others=True),
    Route("POST /api/me/link", identity.follow_link, limit=Limit.CREATES, needs_others=True),
    Route("POST /api/me/link/borrow", borrow, limit=Limit.CREATES, needs_others=True),
    Route("POST /api/me/link/replace", replace_link, limit=Limit.CREATES, needs_others=True),
    Route("POST /api/me/sign-out", sign_out, limit=Limit.CREATES, needs_others=True),
]
