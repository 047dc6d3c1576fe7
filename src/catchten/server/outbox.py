"""The way out to one socket's client."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress

from starlette.types import Send
from starlette.websockets import WebSocketDisconnect


class Outbox:
    """A slow client loses its oldest updates, which the later whole views make up for.

    `write` returns False, and takes nothing, while the line is full.
    """

    def __init__(self, write: Callable[[Iterable[str]], bool]) -> None:
        self._write = write
        self._messages: deque[str] = deque()

    def put(self, message: str) -> None:
        if not self._messages:  # in a moment, so that an update and its `ack` are one packet
            asyncio.get_running_loop().call_soon(self.flush)
        self._messages.append(message)
        if len(self._messages) > 64:
            self.flush()
        if len(self._messages) > 64:
            # An answer goes only if there is no older update to drop: a client waits for answers.
            views = [text for text in self._messages if text.startswith('{"type":"table"')]
            self._messages.remove(views[0] if views[1:] else self._messages[0])

    def flush(self) -> None:
        if self._messages and self._write(self._messages):
            self._messages.clear()

    async def drain(self) -> None:
        """Send what is left, before the socket is closed."""
        self.flush()


class AsgiOutbox(Outbox):
    """Sends through any ASGI server, from a task that lasts while there is something to send."""

    def __init__(self, send: Send) -> None:
        super().__init__(self._start)
        self._send = send
        self._sending: asyncio.Task[None] | None = None

    async def drain(self) -> None:
        self.flush()
        while self._sending:
            await self._sending

    def _start(self, messages: Iterable[str]) -> bool:
        if self._sending:
            return False
        self._sending = asyncio.create_task(self._send_all(list(messages)))
        return True

    async def _send_all(self, messages: list[str]) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the client has gone
            for text in messages:
                await self._send({"type": "websocket.send", "text": text})
        self._sending = None
        self.flush()
