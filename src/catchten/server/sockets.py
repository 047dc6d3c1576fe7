"""A table's socket: commands in, and whole views out."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from catchten.app.club import members
from catchten.app.core.caller import Caller
from catchten.app.core.connection import Connection, refused
from catchten.app.core.errors import LimitError
from catchten.app.core.room import Room
from catchten.app.games import access
from catchten.rules import CatchTenError
from catchten.server import limits
from catchten.server.hosting import Hosting
from catchten.server.limits import TokenBucket, client_of
from catchten.server.outbox import Outbox
from catchten.server.visitor import Visitor
from catchten.tables.table import SCREEN

PATH = "/api/tables/{table_id}/socket"
NO_PONG = 1011  # the close code for a ping that went unanswered


async def table_socket(hosting: Hosting, socket: WebSocket) -> None:
    """Serve one page, under any ASGI server."""
    backend, visitor = hosting.backend, Visitor(socket, hosting)
    outbox = Outbox(socket.send)
    await socket.accept()
    try:
        with hosting.limits.sockets.held(client_of(socket)):
            async with hosting.turnstile.turn():
                caller = await visitor.caller()
                room = await access.visit(backend.context, caller, socket.path_params["table_id"])
                player = await members.player_at(backend.club, caller, room.table)
            player = SCREEN if "screen" in socket.query_params else player
            await _serve(hosting, socket, outbox, room, caller, player)
    except CatchTenError as error:
        outbox.put(refused(error, visitor.say))
        await outbox.drain()
        with suppress(WebSocketDisconnect):
            await socket.close()
    except Exception as error:
        backend.runner.report("request", error, "socket")


async def _serve(
    hosting: Hosting, socket: WebSocket, outbox: Outbox, room: Room, caller: Caller, player: str
) -> None:
    own, client = TokenBucket(burst=200, per_second=20), client_of(socket)
    check = partial(members.checked, hosting.backend.club, caller, room, player)
    connection = Connection(room, caller, outbox.put, player, check)
    steady = hosting.backend.context.clock.steady
    heard, silent = steady(), 0.0
    try:
        await connection.open()
        while (message := await socket.receive())["type"] == "websocket.receive":
            heard = steady()
            own.spend("")  # first, so that one page cannot spend its family's allowance
            hosting.limits.messages.spend(client)
            if (
                len(text := message.get("text") or message.get("bytes") or "")
                > limits.MESSAGE_BYTES
            ):
                raise LimitError("body_too_large")
            await connection.receive(text)
            await asyncio.sleep(0)  # a burst that is already in memory must not hog the loop
        if message.get("code") == NO_PONG:  # it was last heard at the ping before, or since
            silent = min(limits.PING_SECONDS + limits.PONG_SECONDS, steady() - heard)
    finally:
        connection.close(silent)
