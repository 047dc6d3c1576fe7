"""A real server process on loopback, and WebSocket clients that play legal games on it."""

import asyncio
import json
import os
import random
import re
import secrets
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic_core import from_json
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

_UPDATE = re.compile(r'{"type":"table","table":{"seq":(\d+)')
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def ask(port: int, path: str, body: object = None, **headers: str) -> str:
    data = None if body is None else json.dumps(body).encode()
    headers["content-type"] = "application/json"
    request = urllib.request.Request(f"http://127.0.0.1:{port}/{path}", data, headers)
    with _DIRECT.open(request, timeout=30) as answer:
        return str(answer.read().decode())


class Server:
    """With `checkout`, the server is the one in that other copy of the repository."""

    def __init__(self, database: str, *flags: str, checkout: str | None = None) -> None:
        self.env = {**os.environ, "PYTHONPATH": f"{checkout}/src"} if checkout else None
        self.command = [sys.executable, "-m", "catchten", "serve", "--database", database, *flags]
        self.port = 0
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            text=True,
            env=self.env,
        )
        assert self.process.stdout
        url = next(word for word in self.process.stdout.readline().split() if "http" in word)
        self.port = int(url.split(":")[2].rstrip("/"))

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def ask(self, path: str, body: object = None, **headers: str) -> str:
        return ask(self.port, path, body, **headers)

    def organisers_key(self) -> str:
        """From the link that a new club's server prints."""
        assert self.process.stdout
        return next(line for line in self.process.stdout if "#" in line).split("#")[1].split()[0]

    def figure(self, name: str) -> float:
        """From /metrics."""
        lines = self.ask("metrics").splitlines()
        return next(float(line.split()[1]) for line in lines if line.startswith(name))


@dataclass
class Table:
    """`people` play it, with bots in the other seats. `pause` is their thought before each card."""

    ports: list[int]  # of the nodes
    people: int
    pause: Callable[[], float]
    id: str = ""
    stopped: bool = False
    sent: dict[str, str] = field(default_factory=dict)  # each card by its command's id
    acknowledged: set[str] = field(default_factory=set)
    # For each person's card: when it was sent, and the seconds until all the people had seen it.
    delays: list[tuple[float, float]] = field(default_factory=list)
    # For each turn of a person: when it came, and the seconds since that person's last card.
    waits: list[tuple[float, float]] = field(default_factory=list)
    under_way: dict[int, tuple[float, set[int]]] = field(default_factory=dict)
    dealt: asyncio.Event = field(default_factory=asyncio.Event)
    go: asyncio.Event | None = None  # for which the first card waits

    async def play(self, server: Server, number: int, **setup: object) -> None:
        # Each table is a household behind a proxy, so the limits for one address stay in force.
        home = f"127.1.{number // 250}.{number % 250 + 1}"
        cookies = [f"catchten={secrets.token_urlsafe(24)}" for _ in range(self.people)]
        players = [
            Player(self, seat, {"cookie": cookie, "x-forwarded-for": home})
            for seat, cookie in enumerate(cookies)
        ]
        new = {"setup": {"players": 4, "sides": 2, **setup}, "name": "0"}
        made = await asyncio.to_thread(server.ask, "api/tables", new, **players[0].headers)
        self.id = json.loads(made)["id"]
        await asyncio.gather(*(player.play() for player in players))


class Player:
    """Like the browser's client, it reconnects and resends a command until it is answered."""

    def __init__(self, table: Table, seat: int, headers: dict[str, str]) -> None:
        self.table, self.seat, self.headers = table, seat, headers
        self.update: Any = None
        self.unanswered: dict[str, Any] | None = None
        self.thinking: asyncio.Task[None] | None = None
        self.played_at = 0.0

    async def play(self) -> None:
        table = self.table
        while not table.stopped:
            url = f"ws://127.0.0.1:{random.choice(table.ports)}/api/tables/{table.id}/socket"
            try:
                async with connect(
                    url, additional_headers=self.headers, proxy=None, ping_interval=None
                ) as self.socket:
                    if self.unanswered:
                        await self.socket.send(json.dumps(self.unanswered))
                    async for text in self.socket:
                        if not self._hear(str(text)):
                            return
            except (OSError, EOFError, WebSocketException):
                await asyncio.sleep(random.uniform(0.1, 0.3))

    def _hear(self, text: str) -> bool:
        """Returns False when the game is over."""
        table, now = self.table, time.monotonic()
        if head := _UPDATE.match(text):
            # Parsing every update would take the clients as long as it takes the server to send it.
            idle = '"legal":[]' in text and '"phase":"playing"' in text
            self.update = None if idle else from_json(text)
            if self.update:
                self.seat = (*self.update["you"]["seats"], self.seat)[0]
            for seq, (sent, seen) in list(table.under_way.items()):
                if int(head[1]) > seq:
                    seen.add(id(self))
                if len(seen) == table.people:
                    table.delays.append((sent, now - sent))
                    del table.under_way[seq]
        elif self.unanswered and (message := from_json(text))["id"] == self.unanswered["id"]:
            if message["type"] == "ack":
                table.acknowledged.add(message["id"])
            elif message["code"] == "storage":  # it may have been stored, so it goes again
                raise EOFError
            self.unanswered = None
        if self.unanswered or not self.update:
            return True
        if not self.thinking and self._next_command():
            self.thinking = asyncio.create_task(self._act())
        return bool(self.update["table"]["phase"] != "finished")

    def _next_command(self) -> dict[str, Any] | None:
        shared, you = self.update["table"], self.update["you"]
        if you["legal"]:
            self.table.dealt.set()
            return {"type": "play", "card": random.choice(you["legal"])}
        if shared["phase"] == "between" and not shared["seats"][self.seat]["ready"]:
            return {"type": "ready"}
        if shared["phase"] == "lobby" and not you["seats"]:
            return {"type": "sit", "seat": self.seat, "name": str(self.seat)}
        full = sum(seat["person"] for seat in shared["seats"]) == self.table.people
        return {"type": "start"} if shared["phase"] == "lobby" and you["host"] and full else None

    async def _act(self) -> None:
        table = self.table
        if self.update and self.update["you"]["legal"]:
            if self.played_at:
                table.waits.append((time.monotonic(), time.monotonic() - self.played_at))
            if table.go and not table.go.is_set():
                await table.go.wait()
                await asyncio.sleep(random.random() * table.pause())  # so that they are not in step
            else:
                await asyncio.sleep(table.pause())
        self.thinking = None
        if self.update and (wish := self._next_command()):
            seq, name = self.update["table"]["seq"], secrets.token_hex(8)
            self.unanswered = {"v": 1, "id": name, "seq": seq, **wish}
            if "card" in wish:
                table.sent[name], self.played_at = wish["card"], time.monotonic()
                table.under_way[seq] = (self.played_at, set())
            with suppress(WebSocketException):  # it is sent again on reconnecting
                await self.socket.send(json.dumps(self.unanswered))
