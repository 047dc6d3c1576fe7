"""A table's socket: commands in, and whole views out."""

import asyncio
from contextlib import suppress
from functools import partial

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from catchten.rules import CatchTenError
from catchten.service import games
from catchten.service.caller import Caller
from catchten.service.club import members
from catchten.service.connection import Connection, refused
from catchten.service.room import Room
from catchten.web import limits
from catchten.web.dependencies import ThisHosting
from catchten.web.hosting import Hosting
from catchten.web.limits import TokenBucket, client_of
from catchten.web.outbox import Outbox
from catchten.web.visitor import language_of, visitor_of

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
                    room = await games.visit(registry, visitor, table_id)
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
