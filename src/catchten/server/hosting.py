"""How this server was started, and how it can be reached."""

import ipaddress
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import Scope

from catchten.server.backend import Backend
from catchten.server.limits import Limits
from catchten.server.network import is_address, is_local
from catchten.server.tunnel import Name, Tunnel
from catchten.server.turnstile import Turnstile


@dataclass
class Hosting:
    """Holds how the server was started.

    `public_url` and `lan_url` end in a slash. `owner_key` is known only to the browser that plain
    `catchten` opened. It alone may call `share` and `open_to_network`. The file `open_note` exists
    after the latter, so that a restart can say so.
    """

    backend: Backend
    public_url: str | None = None
    lan_url: str | None = None
    loopback: bool = True
    trusted_proxies: str = "127.0.0.1,::1"
    metrics: bool = False
    static_site: Path | None = None  # to serve beside the pages
    owner_key: str | None = None
    open_to_network: Callable[[], Awaitable[None]] | None = None
    share: Callable[[Name | None], Awaitable[None]] | None = None
    tunnel: Tunnel = field(default_factory=Tunnel)
    open_note: Path | None = None
    limits: Limits = field(default_factory=Limits)

    @cached_property
    def turnstile(self) -> Turnstile:
        return Turnstile(distant_database=self.backend.context.store.shared)

    def is_through_tunnel(self, scope: Scope) -> bool:
        port = self.tunnel.port
        return port is not None and (scope.get("server") or ("", None))[1] == port

    def url_for_friends(self, request: HTTPConnection) -> str | None:
        """Return the address for an invitation, or None if no other computer can reach it."""
        if url := self.public_url or self.tunnel.url:
            return url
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
