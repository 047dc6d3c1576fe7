"""A table's socket: commands in, and whole views out."""

import asyncio
from collections import deque
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.tables.commands import MESSAGE, PROTOCOL, Envelope, Ping
from catchten.tables.room import Listener, Room
from catchten.tables.table import TableError
from catchten.web.guard import described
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
                await _serve(socket, await site.club.room(table_id), site, visitor)
        except TableError as error:
            await socket.send_text(_refusal(socket, error, None))
            await socket.close()


async def _serve(socket: WebSocket, room: Room, site: Site, visitor: Visitor) -> None:
    outbox, own = Outbox(socket), Allowance(burst=200, per_second=20)
    listener = Listener(
        visitor.at(room.table), outbox.put, lambda e: outbox.put(_refusal(socket, e, None))
    )
    delivery = asyncio.create_task(outbox.deliver())
    try:
        await room.enter(listener)
        while (message := await socket.receive())["type"] == "websocket.receive":
            # The socket's own allowance goes first, so that one page cannot spend its family's.
            if not (own.take("") and site.limits.messages.take(visitor.address)):
                raise TableError("too_many")
            text = message.get("text") or message.get("bytes") or ""
            outbox.put(await _answer(socket, room, listener.player, text))
            await asyncio.sleep(0)  # a burst that is already in memory must not hog the loop
    finally:
        room.exit(listener)
        delivery.cancel()


async def _answer(socket: WebSocket, room: Room, player: str, text: str | bytes) -> str:
    try:
        command = MESSAGE.validate_json(text)
    except ValidationError as error:
        envelope = Envelope()
        with suppress(ValidationError):
            envelope = Envelope.model_validate_json(text)
        cause = (
            malformed(error.errors()[0]["loc"])
            if envelope.v == PROTOCOL
            else TableError("old_client")
        )
        return _refusal(socket, cause, envelope.id)
    if isinstance(command, Ping):
        return '{"type":"pong"}'
    try:
        await room.obey(player, command)
    except CatchTenError as error:
        return _refusal(socket, error, command.id)
    return f'{{"type":"ack","id":"{command.id}"}}'


def malformed(place: tuple[int | str, ...]) -> TableError:
    return TableError("malformed", field=quote(".".join(map(str, place[1:])) or "type"))


def _refusal(socket: WebSocket, error: CatchTenError, command_id: str | None) -> str:
    return to_json({"type": "error", "id": command_id, **described(error, socket)}).decode()
