"""Ordinary tables, beside exports, uploads, reviews, imports and a long history. Linux only.

uv run python benchmarks/heavy.py [--tables 200] [--games 10000] [--database URL]
"""

import argparse
import asyncio
import json
import random
import secrets
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import httpx
import uvloop
from crowd import Server, Table
from load import percentile, stock

from catchten.app.core.caller import hashed

DOTTED = "".join(f"k{n}{'.a' * 99} = 1\n" for n in range(4600)).encode()
Job = Callable[[httpx.AsyncClient], Awaitable[httpx.Response]]


class Crowd:
    """People who each do one heavy thing again and again, from an address of their own."""

    def __init__(self, server: Server) -> None:
        self.url = f"http://127.0.0.1:{server.port}/"
        self.answers: Counter[str] = Counter()
        self.waits: dict[str, list[float]] = {}
        self.tasks: list[asyncio.Task[None]] = []

    def client(self, token: str) -> httpx.AsyncClient:
        headers = {"cookie": f"catchten={token}", "x-forwarded-for": f"127.2.0.{len(self.tasks)}"}
        return httpx.AsyncClient(
            base_url=self.url, headers=headers, trust_env=False, verify=False, timeout=None
        )

    def add(self, name: str, count: int, job: Job, token: str = "", pause: float = 0.05) -> None:
        async def repeat(client: httpx.AsyncClient) -> None:
            async with client:
                while True:
                    began = time.monotonic()
                    with suppress(httpx.TransportError):
                        self.answers[f"{name} {(await job(client)).status_code}"] += 1
                        self.waits.setdefault(name, []).append(time.monotonic() - began)
                    await asyncio.sleep(pause)

        for _ in range(count):
            client = self.client(token or secrets.token_urlsafe(24))
            self.tasks.append(asyncio.create_task(repeat(client)))


async def add_heavy_work(crowd: Crowd, veteran: str, exporter: str, first: str) -> None:
    async with crowd.client(exporter) as own:
        file = (await own.get(f"api/tables/{first}/file")).content
        review = (await own.post("api/reviews", content=file)).json()["id"]
        moment = f"api/reviews/{review}/deals/0/seats/0/cards/"
        for cards in range(4):  # the kernels are loaded before anything is timed
            await own.get(f"{moment}{cards}")
        export = (await own.get("api/me/export")).content
        hinted = (await own.post("api/lessons")).json()["id"]
    padded = file.replace(b"\n\n", b"\nnotes = [" + b"1.5, " * 190_000 + b"]\n\n", 1)
    crowd.add("export", 6, lambda c: c.get("api/me/export"), exporter)
    crowd.add("import", 1, lambda c: c.post("api/me/import", content=export))
    crowd.add("dotted upload", 1, lambda c: c.post("api/reviews", content=DOTTED), pause=2)
    crowd.add("1 MB upload", 1, lambda c: c.post("api/reviews", content=padded), pause=2)
    crowd.add("review", 40, lambda c: c.get(f"{moment}{random.randrange(36)}"))
    crowd.add("history", 2, lambda c: c.get("games"), veteran, pause=0.5)
    crowd.add("hint", 1, lambda c: c.post(f"api/tables/{hinted}/hint"), exporter, pause=0.5)
    crowd.add("healthz", 1, lambda c: c.get("healthz"), pause=0.2)


async def measure(server: Server, given: argparse.Namespace, *owners: str) -> dict[str, Any]:
    tables = [Table([server.port], 4, lambda: random.uniform(1, 3)) for _ in range(given.tables)]
    games = []
    for number, table in enumerate(tables):
        games.append(asyncio.create_task(table.play(server, number, target=1000)))
        await table.dealt.wait()

    async def delays() -> dict[str, float]:
        began = time.monotonic()
        await asyncio.sleep(given.seconds)
        found = [delay for t in tables for sent, delay in t.delays if sent >= began]
        found += [time.monotonic() - sent for t in tables for sent, _ in t.under_way.values()]
        return {"cards": len(found), "p50": percentile(found, 50), "p99": percentile(found, 99)}

    figures: dict[str, Any] = {"tables_alone_ms": await delays()}
    await add_heavy_work(crowd := Crowd(server), *owners)
    figures["tables_beside_heavy_work_ms"] = await delays()
    figures["answers"] = dict(sorted(crowd.answers.items()))
    figures["longest_wait_s"] = {name: round(max(all), 2) for name, all in crowd.waits.items()}
    began = time.monotonic()
    server.process.terminate()
    figures["exit_status"] = await asyncio.to_thread(server.process.wait, 120)
    figures["sigterm_s"] = round(time.monotonic() - began, 2)
    for task in (*games, *crowd.tasks):
        task.cancel()
    return figures


def main(given: argparse.Namespace, database: str) -> dict[str, Any]:
    veteran, exporter = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
    stock(database, given.games, hashed(veteran))
    first = stock(database, given.games // 10, hashed(exporter))
    server = Server(database)
    try:
        return uvloop.run(measure(server, given, veteran, exporter, first))
    finally:
        server.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, usual in (("tables", 200), ("games", 10_000), ("seconds", 60)):
        parser.add_argument(f"--{flag}", type=int, default=usual)
    parser.add_argument("--database", help="an empty one; by default SQLite in a temporary folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(main(arguments, arguments.database or f"sqlite:///{folder}/heavy.db")))
