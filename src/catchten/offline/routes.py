"""The static site's routes: those of the app that one player alone needs."""

from dataclasses import dataclass

from catchten.app.challenges.daily import ThisChallenge
from catchten.app.challenges.store import ChallengeContext
from catchten.app.core.caller import Caller
from catchten.app.core.context import Context
from catchten.app.core.replies import Link
from catchten.app.core.routes import Route, RouteTable
from catchten.app.routes import ROUTES as APP
from catchten.app.study.requests import Position
from catchten.offline import early, links
from catchten.offline.store import DeviceStore


@dataclass(frozen=True)
class Site:
    """The site's address, as `root`, and that of any `server` for playing with others."""

    root: str
    server: str | None

    def link(self, path: str) -> Link:
        return {"url": self.root + path, "qr": [], "can_open": False, "tunnel": None}


async def _no_link() -> Link:
    """Give no invitation, since only a server can let somebody else come to a table."""
    return {"url": None, "qr": [], "can_open": False, "tunnel": None}


async def _analysis_link(site: Site, position: Position) -> Link:
    return site.link(f"analysis/#{position.query()}")


async def _challenge_link(
    context: ChallengeContext, caller: Caller, site: Site, challenge: ThisChallenge
) -> Link:
    return site.link(f"c/#{await links.pack(context, caller, challenge)}")


async def _erase(context: Context[DeviceStore]) -> None:
    await context.store.erase(context.new_id())
    await context.rooms.delete(*context.rooms.loaded)


async def _start() -> None:
    """Do nothing, so that a page learns that Python has started."""


ROUTES = RouteTable(
    [
        Route("POST /api/challenges/received", links.receive, 201),
        Route("POST /api/start", _start),
        Route("POST /api/early", early.take_over),
        *(route for route in APP if not route.needs_others),
    ],
    {
        "GET /api/tables/{table_id}/invite": _no_link,
        "GET /api/analysis/link": _analysis_link,
        "GET /api/challenges/{challenge_id}/link": _challenge_link,
        "POST /api/me/erase": _erase,
    },
)
