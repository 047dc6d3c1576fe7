"""The way out to one socket's client."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.types import Send
from starlette.websockets import WebSocketDisconnect

MOST_WAITING = 64  # messages


class Outbox:
    """Sends messages in order, without making the table wait for a slow client.

    Such a client loses its oldest updates, which the later whole views make up for.
    """

    def __init__(self, send: Send) -> None:
        self._send = send
        self._messages: deque[str] = deque()
        self._sending: asyncio.Task[None] | None = None

    def put(self, message: str) -> None:
        self._messages.append(message)
        if len(self._messages) > MOST_WAITING:
            # An answer goes only if there is no older update to drop: a client waits for answers.
            views = [text for text in self._messages if text.startswith('{"type":"table"')]
            self._messages.remove(views[0] if views[1:] else self._messages[0])
        self._sending = self._sending or asyncio.create_task(self._send_all())

    async def drain(self) -> None:
        """Send what is left, before the socket is closed."""
        if self._sending:
            await self._sending

    async def _send_all(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the client has gone
            while self._messages:
                await self._send({"type": "websocket.send", "text": self._messages.popleft()})
        self._sending = None
