"""What the owner of the computer can do: let other people in, and help them back to their seats."""

from functools import partial

from typing_extensions import TypedDict

from catchten.app.core.caller import Caller, hashed
from catchten.app.core.routes import Limit, Route
from catchten.app.games import access
from catchten.rules import CatchTenError
from catchten.server import tunnel
from catchten.server.visitor import Visitor
from catchten.tables.model import Model


class Network(TypedDict):
    """Whether to offer to `reopen` the server to the local network, which a restart has closed."""

    reopen: bool


class Tunnels(TypedDict):
    """The tunnel programs that are installed, and where each is to be had."""

    programs: list[tunnel.Name]
    downloads: dict[str, str]


class NewTunnel(Model):
    program: tunnel.Name | None = None


class GuestLink(TypedDict):
    name: str
    url: str


class GuestLinks(TypedDict):
    guests: list[GuestLink]


async def _check(visitor: Visitor) -> None:
    if not visitor.is_owner():
        raise CatchTenError("owner_only")


async def network(visitor: Visitor) -> Network:
    return {"reopen": visitor.hosting.was_open and visitor.is_owner()}


async def open_to_network(visitor: Visitor) -> None:
    """Listen on the local network too."""
    if not visitor.hosting.open_to_network:
        raise CatchTenError("owner_only")
    await visitor.hosting.open_to_network()
    visitor.hosting.note_open(True)


async def stay_closed(visitor: Visitor) -> None:
    """Stop offering to open the server to the local network again."""
    visitor.hosting.note_open(visitor.hosting.lan_url is not None)


async def tunnels() -> Tunnels:
    downloads: dict[str, str] = {name: one.download for name, one in tunnel.PROGRAMS.items()}
    return {"programs": list(tunnel.installed()), "downloads": downloads}


async def open_tunnel(visitor: Visitor, new: NewTunnel) -> None:
    """Give the server an address on the internet, until it stops."""
    if not visitor.hosting.share:
        raise CatchTenError("owner_only")
    await visitor.hosting.share(new.program)


async def close_tunnel(visitor: Visitor) -> None:
    visitor.hosting.tunnel.close()


async def guest_links(visitor: Visitor, caller: Caller, table_id: str) -> GuestLinks:
    """Give a private link for each absent guest of a table, by which they are themselves again.

    A browser keeps its cookie for one address, so at a new one a guest is a stranger. Only the
    computer's owner may vouch for them, who could read their cards from the database in any case.
    """
    context, links = visitor.hosting.backend.context, list[GuestLink]()
    room = await access.visit(context, caller, table_id)
    guests = {one.player: one.name for one in room.table.held}
    guests |= {s.player: s.name for s in room.table.seats[::-1] if s.player and not s.program}
    for guest, name in sorted(guests.items(), key=lambda one: one[1]):
        is_here = guest in room.present or guest in caller.players
        if not is_here and (main := await context.store.store_guest(guest)):
            number = (await context.store.profile(main)).link_number
            key = hashed(f"guest {main} {number} {visitor.hosting.owner_key}")[:32]
            await context.store.add_token(main, hashed(key), is_link=True)
            url = visitor.private_link(f"device?table={table_id}#{key}")["url"]
            links.append({"name": name, "url": url or ""})
    return {"guests": links}


_owner = partial(Route, needs_others=True, check=_check)
ROUTES = [
    Route("GET /api/network", network, needs_others=True),
    _owner("POST /api/network", open_to_network),
    _owner("POST /api/network/dismiss", stay_closed),
    _owner("GET /api/tunnel", tunnels),
    _owner("POST /api/tunnel", open_tunnel),
    _owner("POST /api/tunnel/close", close_tunnel),
    _owner("POST /api/tables/{table_id}/guests", guest_links, limit=Limit.CREATES),
]
