"""A table's socket: commands in, and whole views out."""

import asyncio
from collections import deque
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from catchten.rules import CatchTenError
from catchten.service import games
from catchten.service.connection import Connection, refused
from catchten.service.room import Room
from catchten.web.limits import Allowance
from catchten.web.site import Site, ThisSite
from catchten.web.visitor import ThisVisitor, Visitor

router = APIRouter()


class Outbox:
    """A slow client loses its oldest updates, which the later whole views make up for."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._messages: deque[str] = deque()
        self._filled = asyncio.Event()

    def put(self, message: str) -> None:
        self._messages.append(message)
        if len(self._messages) > 64:
            # An answer goes only if there is no older update to drop: a client waits for answers.
            views = [text for text in self._messages if text.startswith('{"type":"table"')]
            self._messages.remove(views[0] if views[1:] else self._messages[0])
        self._filled.set()

    async def deliver(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the reader sees the socket close
            while await self._filled.wait():
                self._filled.clear()
                while self._messages:
                    await self._socket.send_text(self._messages.popleft())


@router.websocket("/api/tables/{table_id}/socket")
async def attend(socket: WebSocket, table_id: str, site: ThisSite, visitor: ThisVisitor) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with site.limits.sockets.held(visitor.address):
                room = await games.visit(site.backend.registry, visitor, table_id)
                await _serve(socket, room, site, visitor)
        except CatchTenError as error:
            await socket.send_text(refused(error, visitor.say))
            await socket.close()


async def _serve(socket: WebSocket, room: Room, site: Site, visitor: Visitor) -> None:
    outbox, own = Outbox(socket), Allowance(burst=200, per_second=20)
    connection = Connection(room, visitor, outbox.put)
    delivery = asyncio.create_task(outbox.deliver())
    try:
        await connection.open()
        while (message := await socket.receive())["type"] == "websocket.receive":
            own.spend("")  # first, so that one page cannot spend its family's allowance
            site.limits.messages.spend(visitor.address)
            await connection.receive(message.get("text") or message.get("bytes") or "")
            await asyncio.sleep(0)  # a burst that is already in memory must not hog the loop
    finally:
        connection.close()
        delivery.cancel()
