"""The server's routes: the app's, the club's, and a few about the server itself."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from catchten.app import routes as app
from catchten.app.club import routes as club
from catchten.app.core.caller import Caller
from catchten.app.core.replies import Page, Redirect
from catchten.app.core.routes import Route, RouteTable
from catchten.app.players import identity
from catchten.server import owner
from catchten.server.visitor import Visitor


class PushKey(TypedDict):
    """The key that a browser subscribes to this server's notices with."""

    key: str


class Health(TypedDict):
    """The server's health.

    It is `degraded` if single things have `failed` lately or jobs are `set_aside`. Both are counted
    by kind. It is `broken` while the `loops` named keep failing.
    """

    status: Literal["ok", "degraded", "broken"]
    loops: NotRequired[list[str]]
    failed: NotRequired[dict[str, int]]
    set_aside: NotRequired[dict[str, int]]


async def home(visitor: Visitor, caller: Caller, key: str = "") -> Page | Redirect:
    """Show the home page. With the `key` that `catchten` prints, sign the computer's owner in."""
    context = visitor.hosting.backend.context
    if not key:
        return await app.home(context, caller)
    if visitor.is_owner(key):
        visitor.cookies["owner"] = key
        if isinstance(found := await identity.sign_in_owner(context, caller), str):
            return Redirect(f"device#{found}", 303)
        visitor.remember(found)
    return Redirect("./", 303)


async def push_key(visitor: Visitor) -> PushKey:
    return {"key": await visitor.hosting.backend.push.public_key()}


async def health(visitor: Visitor) -> Health:
    """Say how the server is. The status is 503 if it is `broken` or cannot read the database."""
    backend = visitor.hosting.backend
    set_aside = await backend.store.jobs_set_aside()
    loops, failed = backend.runner.broken_loops, dict(backend.runner.recent_failures)
    if not (loops or failed or set_aside):
        return {"status": "ok"}
    visitor.status = 503 if loops else 200
    status: Literal["broken", "degraded"] = "broken" if loops else "degraded"
    return {"status": status, "loops": loops, "failed": failed, "set_aside": set_aside}


HEALTH = Route("GET /healthz", health, needs_others=True)
_OWN = [*owner.ROUTES, Route("GET /api/push", push_key, needs_others=True), HEALTH]
ROUTES = RouteTable([*app.ROUTES, *club.ROUTES, *_OWN], {**club.INSTEAD, "GET /": home})
