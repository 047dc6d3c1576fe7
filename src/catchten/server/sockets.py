"""A table's socket: commands in, and whole views out."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from catchten.app.club import members
from catchten.app.core.caller import Caller
from catchten.app.core.connection import Connection, refused
from catchten.app.core.room import Room
from catchten.app.games import access
from catchten.rules import CatchTenError
from catchten.server import limits
from catchten.server.dependencies import ThisHosting
from catchten.server.hosting import Hosting
from catchten.server.limits import TokenBucket, client_of
from catchten.server.outbox import Outbox
from catchten.server.visitor import language_of, visitor_of

router = APIRouter()
NO_PONG = 1011  # the close code for a ping that went unanswered


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str, hosting: ThisHosting) -> None:
    registry, outbox = hosting.backend.registry, _outbox_of(socket)
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with hosting.limits.sockets.held(client_of(socket)):
                async with hosting.limits.turnstile.turn():
                    visitor = await visitor_of(socket, registry)
                    room = await access.visit(registry, visitor, table_id)
                    player = await members.player_at(hosting.backend.club, visitor, room.table)
                # A task of its own, or each card would resume every layer of middleware.
                await asyncio.create_task(_serve(socket, room, hosting, visitor, player))
        except CatchTenError as error:
            outbox.put(refused(error, language_of(socket)))
            outbox.flush()
            await socket.close()


def _outbox_of(socket: WebSocket) -> Outbox:
    outbox: Outbox = socket.scope["extensions"]["outbox"]
    return outbox


async def _serve(
    socket: WebSocket, room: Room, hosting: Hosting, visitor: Caller, player: str
) -> None:
    outbox, own, client = (
        _outbox_of(socket),
        TokenBucket(burst=200, per_second=20),
        client_of(socket),
    )
    check = partial(members.checked, hosting.backend.club, visitor, room, player)
    connection = Connection(room, visitor, outbox.put, player, check)
    steady = hosting.backend.registry.clock.steady
    heard, silent = steady(), 0.0
    try:
        await connection.open()
        while (message := await socket.receive())["type"] == "websocket.receive":
            heard = steady()
            own.spend("")  # first, so that one page cannot spend its family's allowance
            hosting.limits.messages.spend(client)
            await connection.receive(message.get("text") or message.get("bytes") or "")
            await asyncio.sleep(0)  # a burst that is already in memory must not hog the loop
        if message["code"] == NO_PONG:  # it was last heard at the ping before, or since
            silent = min(limits.PING_SECONDS + limits.PONG_SECONDS, steady() - heard)
    finally:
        connection.close(silent)
