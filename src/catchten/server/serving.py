"""Listen on a port, and on the local network or through a tunnel too when the owner asks."""

import asyncio
import errno
import os
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from catchten.app.core.errors import StoreError
from catchten.rules import CatchTenError
from catchten.server import limits, network
from catchten.server.app import create_app
from catchten.server.hosting import Hosting
from catchten.server.sockets import NO_PONG
from catchten.server.tunnel import Name

USUAL_PORT = 8041


def listen(host: str, port: int | None) -> socket.socket:
    """Listen on a port. With none named, take the usual one or the next that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for attempt in [*range(USUAL_PORT, USUAL_PORT + 20), 0] if port is None else [port]:
        try:
            return socket.create_server((host, attempt), family=family, backlog=2048)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
                raise CatchTenError("cannot_listen", host=host, port=attempt, cause=cause) from None
    raise CatchTenError("port_busy", port=port or 0)


def listen_on_all(host: str, port: int | None) -> list[socket.socket]:
    """Listen on a host. `::` gets a second socket for IPv4, whose addresses so keep their form."""
    first = listen(host, port)
    address, port = first.getsockname()[:2]
    return [first, listen("0.0.0.0", port)] if address == "::" else [first]


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


class _TableSocket(WebSocketsSansIOProtocol):
    """Tells the route that a ping went unanswered, which uvicorn reports as any other close."""

    _heard = 0.0

    def data_received(self, data: bytes) -> None:
        self._heard = self.loop.time()
        super().data_received(data)

    def send_keepalive_ping(self) -> None:
        """Ping the client, but only if it has been silent."""
        if (wait := self._heard + limits.PING_SECONDS - self.loop.time()) > 0.1:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        self.queue.put_nowait({"type": "websocket.disconnect", "code": NO_PONG})
        super().keepalive_timeout()
        self.transport.abort()  # closing would wait for what a dead line cannot take


class _RequestTimeout(HttpToolsProtocol):
    """Hangs up on a client that takes too long over a request, which uvicorn would wait for."""

    _deadline: asyncio.TimerHandle | None = None
    _received = 0  # bytes since the deadline was set

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_request()

    def data_received(self, data: bytes) -> None:
        self._expect_request()
        super().data_received(data)

    def on_body(self, body: bytes) -> None:
        self._received += len(body)
        if self._received > 200_000:
            self._clear_deadline()
            self._expect_request()
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._clear_deadline()
        super().on_message_complete()

    def handle_websocket_upgrade(self) -> None:
        super().handle_websocket_upgrade()
        del self.parser  # it refers back to this, and only a full collection would free the two

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline, self._received = None, 0

    def _expect_request(self) -> None:
        if not self._deadline:
            self._deadline = self.loop.call_later(limits.REQUEST_SECONDS, self.transport.abort)


class Server(uvicorn.Server):
    """Runs the app. It calls `on_ready` once it answers, and `on_open` with its LAN address."""

    def __init__(
        self,
        hosting: Hosting,
        listeners: list[socket.socket],
        on_ready: Callable[[], None] = lambda: None,
        on_open: Callable[[str], None] = lambda _: None,
    ) -> None:
        config = uvicorn.Config(
            create_app(hosting),
            log_level="warning",
            access_log=False,  # a table's address is its invitation
            server_header=False,
            http=_RequestTimeout,
            ws=_TableSocket,
            ws_ping_interval=limits.PING_SECONDS,
            ws_ping_timeout=limits.PONG_SECONDS,
            forwarded_allow_ips=hosting.trusted_proxies,
            ws_max_size=limits.MESSAGE_BYTES,
            ws_per_message_deflate=False,  # it would cost each socket some 300 KB
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.hosting, self.listeners = hosting, listeners
        self.on_ready, self.on_open = on_ready, on_open
        if hosting.owner_key:
            hosting.open_to_network, hosting.share = self._open_to_network, self._share

    @property
    def port(self) -> int:
        return int(self.listeners[0].getsockname()[1])

    def protocol(self) -> asyncio.Protocol:
        """Make the protocol for a connection that uvicorn did not accept itself."""
        make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return make(self.config, self.server_state, self.lifespan.state)

    def run_until_stopped(self) -> None:
        with suppress(KeyboardInterrupt):
            self.run(self.listeners)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.hosting.tunnel.close()
        self.hosting.backend.pool.drain()  # or requests would wait until their work is done
        await super().shutdown(sockets)

    async def _share(self, program: Name | None) -> None:
        tunnel = self.hosting.tunnel
        if tunnel.port is None:
            listener, loop = listen("127.0.0.1", 0), asyncio.get_running_loop()
            tunnel.port = listener.getsockname()[1]
            self.servers.append(await loop.create_server(self.protocol, sock=listener))
        await tunnel.open(program)
        with suppress(StoreError):  # cloudflared's earlier addresses never come back
            await self.hosting.backend.store.delete_subscriptions_below(
                "trycloudflare.com", tunnel.url or ""
            )

    async def _open_to_network(self) -> None:
        if self.hosting.lan_url:
            return
        address = network.lan_address()
        if address is None:
            raise CatchTenError("no_network")
        listener, loop = listen(address, self.port), asyncio.get_running_loop()
        self.hosting.lan_url = url_of(address, self.port)
        self.servers.append(await loop.create_server(self.protocol, sock=listener))
        self.on_open(self.hosting.lan_url)
