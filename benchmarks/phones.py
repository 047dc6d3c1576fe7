"""A hall of phones behind one address plays an evening, within the default limits. Not for Windows.

uv run python benchmarks/phones.py [--phones 200] [--checkout OTHER_COPY]

They join within `--joining` seconds and poll. As the round begins each loads its table with an
empty cache, and then all load it again at once. They play a deal, and review it.
"""

import argparse
import asyncio
import gzip
import json
import random
import re
import resource
import secrets
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple
from urllib.parse import urljoin

import uvloop
from crowd import Player, Server, Table
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

_LINKED = re.compile(r'<(?:script|img|link rel="(?:stylesheet|icon|manifest)")[^>]*"(static/.+?)"')
_IMPORTED = re.compile(r'^(?:import|export)\b(?:[^;"]*from)? "(\..+?)";', re.MULTILINE)
CONNECTIONS = 6  # as many as a browser opens to one server
Stream = tuple[asyncio.StreamReader, asyncio.StreamWriter]
tally = Counter[str]()


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    def text(self) -> str:
        packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if packed else self.body).decode()


@cache
def imports_of(path: str, body: bytes) -> list[str]:
    text = (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()
    return [urljoin(path, name) for name in _IMPORTED.findall(text)]


class Phone:
    """It speaks HTTP itself, since a library's client would take longer than the server does."""

    def __init__(self, port: int, name: str) -> None:
        self.port, self.name, self.table_id = port, name, ""
        self.headers = {"cookie": f"catchten={secrets.token_urlsafe(24)}"}
        self.cache: dict[str, Answer] = {}
        self._idle: list[Stream] = []
        self._free = asyncio.Semaphore(CONNECTIONS)

    async def _exchange(self, request: bytes) -> Answer:
        while True:
            reader, writer = (
                self._idle.pop()
                if self._idle
                else await asyncio.open_connection("127.0.0.1", self.port)
            )
            try:
                writer.write(request)
                first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                headers = dict(line.split(": ", 1) for line in lines)
                body = await reader.readexactly(int(headers.get("content-length", 0)))
            except (OSError, EOFError, RuntimeError):  # the server has closed an idle connection
                writer.close()
            else:
                self._idle.append((reader, writer))
                return Answer(int(first.split()[1]), headers, body)

    async def ask(self, path: str, body: object = None, etag: str = "") -> Answer:
        """A refusal that may pass is counted, and the request is made again."""
        data = "" if body is None else json.dumps(body)
        headers = {**self.headers, "host": "127.0.0.1", "accept-encoding": "gzip"}
        headers |= {"if-none-match": etag} if etag else {}
        if data:
            headers |= {"content-type": "application/json", "content-length": str(len(data))}
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        request = f"{'POST' if data else 'GET'} /{path} HTTP/1.1\r\n{head}\r\n{data}".encode()
        while True:
            async with self._free:
                answer = await self._exchange(request)
            tally["requests"] += 1
            if answer.status not in (429, 503):
                assert answer.status < 400, answer.text()
                return answer
            tally["refusals"] += 1
            await asyncio.sleep(random.uniform(2, 6))

    async def api(self, path: str, body: object = None) -> Any:
        return json.loads((await self.ask(f"api/{path}", body)).text() or "null")

    async def load(self, page: str) -> None:
        seen = set[str]()

        async def fetch_all(paths: Iterable[str]) -> None:
            new = set(paths) - seen
            seen.update(new)
            await asyncio.gather(*map(fetch, new))

        async def fetch(path: str) -> None:
            kept = self.cache.get(path)
            if not kept or "max-age" not in kept.headers["cache-control"]:
                tally["for_files"] += 1
                answer = await self.ask(path, etag=kept.headers["etag"] if kept else "")
                if answer.status == 200:
                    self.cache[path] = answer
            if path.endswith(".js"):
                await fetch_all(imports_of(path, self.cache[path].body))

        await fetch_all(_LINKED.findall((await self.ask(page)).text()))

    async def join(self, evening: str, within: float) -> None:
        await asyncio.sleep(random.uniform(0, within))
        await self.load(f"e/{evening}")
        await self.api("club/join", {"name": self.name})
        await self.api(f"evenings/{evening}/entry", {})
        await self.api("me/profile", {"settings": {"name": self.name}})

    async def wait_for_table(self, evening: str) -> None:
        while not self.table_id:
            await asyncio.sleep(2)
            self.table_id = (await self.api(f"evenings/{evening}"))["you"]["table_id"]

    async def see_hand(self) -> None:
        await self.load(f"t/{self.table_id}")
        url = f"ws://127.0.0.1:{self.port}/api/tables/{self.table_id}/socket"
        while True:
            tally["requests"] += 1
            with suppress(InvalidStatus):
                async with connect(
                    url, additional_headers=self.headers, proxy=None, open_timeout=None
                ) as socket:
                    if json.loads(await socket.recv())["type"] == "table":
                        return
            tally["refusals"] += 1
            await asyncio.sleep(random.uniform(2, 6))

    async def review(self) -> None:
        """Open a review as far as its costliest choice."""
        made = (await self.api(f"tables/{self.table_id}/review", {}))["id"]
        await self.load(f"review/{made}")
        await self.api(deal := f"reviews/{made}/deals/0")
        faults = (await self.api(seat := f"{deal}/seats/{random.randrange(4)}"))["faults"]
        for fault in faults[:1]:
            await self.api(f"{seat}/cards/{fault['cards_played']}")


async def stage(name: str, seconds: float, jobs: Iterable[Awaitable[object]]) -> bool:
    """It prints what the jobs took, and returns whether all were done in time."""
    tally.clear()
    began, tasks = time.monotonic(), [asyncio.ensure_future(job) for job in jobs]
    done, late = await asyncio.wait(tasks, timeout=seconds)
    for task in late:
        task.cancel()
    for task in done:
        task.result()
    counts = {key: tally[key] for key in ("requests", "for_files", "refusals")}
    took = round(time.monotonic() - began, 1)
    print(json.dumps({"stage": name, **counts, "seconds": took, "late": len(late)}), flush=True)
    return not late


async def run(port: int, key: str, count: int, joining: float, seconds: float) -> None:
    boss, *phones = (Phone(port, f"P{n}") for n in range(count + 1))
    await boss.api("club/join", {"name": boss.name, "key": key})
    plan = {"setup": {"players": 4, "sides": 2, "level": "beginner"}, "rounds": 1, "deals": 1}
    evening = (await boss.api("evenings", plan))["id"]
    waiting: dict[Phone, asyncio.Task[None]] = {}
    tables: dict[str, Table] = {}

    async def project() -> None:
        while (await boss.api(f"evenings/{evening}"))["phase"] != "ended":
            await asyncio.sleep(2)

    async def join(phone: Phone) -> None:
        await phone.join(evening, joining)
        waiting[phone] = asyncio.create_task(phone.wait_for_table(evening))

    async def sit(phone: Phone) -> None:
        await waiting[phone]
        phone.cache.clear()
        await phone.see_hand()

    async def play(phone: Phone) -> None:
        table = tables.setdefault(phone.table_id, Table([port], 4, random.random, phone.table_id))
        await Player(table, 0, phone.headers).play()
        while (await phone.api(f"evenings/{evening}"))["phase"] != "ended":
            await asyncio.sleep(2)

    projector = asyncio.create_task(project())
    if await stage("join", joining + seconds, map(join, phones)):
        await boss.api(f"evenings/{evening}/rounds/0/begin", {})
        for name, jobs in (
            ("hands, cold", map(sit, phones)),
            ("hands, warm", map(Phone.see_hand, phones)),
            ("play", map(play, phones)),
            ("review", (phone.review() for phone in phones)),
        ):
            if not await stage(name, seconds, jobs):
                break
    projector.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=200, choices=range(4, 401, 4), metavar="N")
    parser.add_argument("--joining", type=float, default=30)
    parser.add_argument("--seconds", type=float, default=180, help="the most for each stage")
    parser.add_argument("--checkout", help="another copy of the repository, to serve")
    given = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"{folder}/db", "--club", "BotResults", checkout=given.checkout)
        try:
            key = server.organisers_key()
            uvloop.run(run(server.port, key, given.phones, given.joining, given.seconds))
        finally:
            server.kill()
