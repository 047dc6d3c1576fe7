"""How this server was started, and how it can be reached."""

import ipaddress
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import ifaddr
from fastapi import Depends
from starlette.requests import HTTPConnection

from catchten.service.club.club import Club
from catchten.service.registry import Registry
from catchten.web.backend import Backend
from catchten.web.limits import Limits

# Linux and macOS name an adapter by its device, and Windows by its driver's description.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vnic|vbox|tun|tap|utun|wg|zt|lxc|lxd|cni)"
    r"|virtual|vmware|hyper-v|parallels|tailscale|wireguard|zerotier|vpn|tunnel",
    re.IGNORECASE,
)


@dataclass
class Site:
    """`public_url` and `lan_url` end in a slash.

    `owner_key` is known only to the browser that plain `catchten` opened. It alone may call
    `open_to_network`. The file `open_note` exists from then on, so that a restart can say so.
    """

    backend: Backend
    public_url: str | None = None
    lan_url: str | None = None
    loopback: bool = True
    trusted_proxies: str = "127.0.0.1,::1"
    metrics: bool = False
    offline: Path | None = None  # the static site, to serve beside the pages
    owner_key: str | None = None
    open_to_network: Callable[[], Awaitable[None]] | None = None
    open_note: Path | None = None
    limits: Limits = field(default_factory=Limits)

    def url_for_friends(self, request: HTTPConnection) -> str | None:
        """The address to put in an invitation; None if only this computer can reach the server."""
        if self.public_url:
            return self.public_url
        return self.lan_url if is_local(request.url.hostname) else str(request.base_url)

    def reach_of(self, url: str | None) -> Literal["computer", "network", "anywhere"]:
        host = urlsplit(url or "").hostname
        if url is None or is_local(host):
            return "computer"
        private = is_address(host) and ipaddress.ip_address(host or "").is_private
        return "network" if private or str(host).endswith(".local") else "anywhere"

    @property
    def was_open(self) -> bool:
        return not self.lan_url and self.open_note is not None and self.open_note.exists()

    def note_open(self, is_open: bool) -> None:
        with suppress(OSError):  # then a restart says nothing, and the lobby still offers it
            if self.open_note and is_open:
                self.open_note.touch()
            elif self.open_note:
                self.open_note.unlink()

    @property
    def path(self) -> str:
        return urlsplit(self.public_url or "/").path


async def _site(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site


async def _registry(request: HTTPConnection) -> Registry:
    return (await _site(request)).backend.registry


async def _club(request: HTTPConnection) -> Club:
    return (await _site(request)).backend.club


ThisSite = Annotated[Site, Depends(_site)]
ThisRegistry = Annotated[Registry, Depends(_registry)]
ThisClub = Annotated[Club, Depends(_club)]


def is_address(host: str | None) -> bool:
    try:
        ipaddress.ip_address(host or "")
    except ValueError:
        return False
    return True


def is_local(host: str | None) -> bool:
    """Whether the name means "this computer" to whoever reads it."""
    if host and is_address(host):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return f".{host}".endswith(".localhost")


def lan_address() -> str | None:
    """This computer's likeliest address on a home network."""
    found = [
        # A computer is seldom its network's router, so an address in .1 is its own machines'.
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            ip.ip.endswith(".1"),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
        and (address := ipaddress.ip_address(ip.ip)).is_private
        and not (address.is_loopback or address.is_link_local)
    ]
    return min(found)[-1] if found else None
