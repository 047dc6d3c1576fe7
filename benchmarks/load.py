"""How much one server process carries. The clients run on the same machine. Linux only.

uv run python benchmarks/load.py people [--tables 1000] [--rate 500] [--database URL]
uv run python benchmarks/load.py people --against CHECKOUT [--rounds 3]
uv run python benchmarks/load.py bots --level expert --tables 300
uv run python benchmarks/load.py start [--games 100000]
"""

import argparse
import asyncio
import gc
import json
import random
import resource
import secrets
import statistics
import tempfile
import time
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
import uvloop
from crowd import Server, Table

from catchten.server.sql import schema
from catchten.server.sql.database import Database
from catchten.tables import events as e
from catchten.tables.kinds.game import against_bots
from catchten.tables.log import to_writes
from catchten.tables.outcome import NextDeal
from catchten.tables.table import Table as Stored


def percentile(values: list[float], share: int) -> float:
    return round(1000 * statistics.quantiles(values, n=100)[share - 1], 1)


async def measure(
    server: Server,
    count: int,
    people: int,
    pause: Callable[[], float],
    seconds: float,
    **setup: object,
) -> dict[str, Any]:
    go = asyncio.Event()
    tables, games = [Table([server.port], people, pause, go=go) for _ in range(count)], []
    for first in range(0, count, 20):
        for number, table in enumerate(tables[first : first + 20], first):
            games.append(asyncio.create_task(table.play(server, number, target=1000, **setup)))
        await asyncio.wait_for(
            asyncio.gather(*(t.dealt.wait() for t in tables[first : first + 20])), 60
        )
    gc.freeze()  # the clients' own pauses would be counted against the server
    gc.disable()
    go.set()
    await asyncio.sleep(5)
    names = ("process_cpu_seconds", "catchten_bot_cards", "catchten_cheaper_bot_cards")
    before, began = (
        [await asyncio.to_thread(server.figure, name) for name in names],
        time.monotonic(),
    )
    own = time.process_time()
    await asyncio.sleep(seconds)
    own = time.process_time() - own
    after, ended = (
        [await asyncio.to_thread(server.figure, name) for name in names],
        time.monotonic(),
    )
    await asyncio.sleep(1)
    cpu, bot_cards, cheaper = (b - a for a, b in zip(before, after, strict=True))
    delays = [delay for t in tables for sent, delay in t.delays if began <= sent < ended]
    delays += [
        time.monotonic() - sent for t in tables for sent, _ in t.under_way.values() if sent < ended
    ]
    waits = [wait for t in tables for at, wait in t.waits if began <= at < ended]
    figures = {
        "tables": count,
        "sockets": int(server.figure("catchten_sockets")),
        "cards_a_second": round((len(delays) + bot_cards) / (ended - began)),
        "seen_by_all_ms": {"p50": percentile(delays, 50), "p99": percentile(delays, 99)},
        "server_cores": round(cpu / (ended - began), 2),
        "server_mb": round(server.figure("process_resident_memory_bytes") / 1e6),
        "clients_cores": round(own / seconds, 2),
        "clients_mb": round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3),
    }
    if bot_cards:
        figures["next_turn_ms"] = {"p50": percentile(waits, 50), "p99": percentile(waits, 99)}
        figures["by_a_cheaper_bot"] = round(cheaper / bot_cards, 3)
    for table, game in zip(tables, games, strict=True):
        table.stopped = True
        game.cancel()
    return figures


def stock(database: str, games: int, player: str | None = None) -> str:
    """Store a finished game and copies of it, `player`'s or strangers'. Returns its id."""
    first = table = Stored(secrets.token_hex(10))
    steps, events = against_bots(player or "0" * 64, e.Setup(), ""), list[e.Event]()
    while not table.game.winners:
        table, written, *_ = to_writes(table, steps, 0)[0]
        events += written
        steps = [e.Played(card=str(card)) for card in table.game.legal_cards[:1]] or [NextDeal()]
    store = Database(database)
    store.append(to_writes(first, events, time.time()))
    numbers = sa.select(sa.literal(1).label("n")).cte(recursive=True)
    numbers = numbers.union_all(sa.select(numbers.c.n + 1).where(numbers.c.n < games - 1))
    new_id = sa.cast(numbers.c.n + 10**7, sa.String) + first.id[:12]
    renamed = ("id", "table_id") if player else ("id", "table_id", "player")
    with store.transaction() as connection:
        for part in (schema.events, schema.tables, schema.seats, schema.results):
            key = "id" if part is schema.tables else "table_id"
            columns = [new_id if c.name in renamed else c for c in part.columns]
            rows = sa.select(*columns).select_from(numbers.join(part, part.c[key] == first.id))
            connection.execute(part.insert().from_select(part.columns.keys(), rows))
    store.close()
    return first.id


def start_up(database: str) -> dict[str, float]:
    began = time.monotonic()
    server = Server(database, "--metrics")
    server.ask("healthz")
    seconds, memory = time.monotonic() - began, server.figure("process_resident_memory_bytes")
    server.kill()
    return {"seconds": round(seconds, 2), "mb": round(memory / 1e6)}


def compare(given: argparse.Namespace) -> dict[str, Any]:
    """This server and another checkout's, in turns. Ratios below 1 favour this one."""
    runs: dict[str | None, list[dict[str, Any]]] = {given.against: [], None: []}
    for checkout in [*runs] * given.rounds:
        with tempfile.TemporaryDirectory() as folder:
            runs[checkout].append(main(given, f"sqlite:///{folder}/load.db", checkout))
    figures: dict[str, Callable[[dict[str, Any]], float]] = {
        "cpu_a_card": lambda run: run["server_cores"] / run["cards_a_second"],
        "p50": lambda run: run["seen_by_all_ms"]["p50"],
        "p99": lambda run: run["seen_by_all_ms"]["p99"],
    }
    theirs, ours = runs.values()
    ratios = {
        name: round(statistics.median(map(of, ours)) / statistics.median(map(of, theirs)), 2)
        for name, of in figures.items()
    }
    return {"ours": ours, "theirs": theirs, "ratios": ratios}


def main(given: argparse.Namespace, database: str, checkout: str | None = None) -> dict[str, Any]:
    if given.what == "start":
        empty = start_up(database)
        stock(database, given.games)
        return {"empty": empty, f"with {given.games} games": start_up(database)}
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    workers = ["--workers", str(given.workers)] * (given.workers > 1)
    server = Server(database, "--metrics", *workers, checkout=checkout)
    # A person alone with bots plays a card in about 6 s, most of it spent watching theirs.
    people, mean = (4, given.tables / given.rate) if given.what == "people" else (1, 6)
    try:
        work = measure(
            server,
            given.tables,
            people,
            lambda: mean * random.uniform(0.5, 1.45),
            given.seconds,
            level=given.level,
        )
        figures = uvloop.run(work)
        of_one_worker = ("sockets", "server_cores", "server_mb") if workers else ()
        return {name: value for name, value in figures.items() if name not in of_one_worker}
    finally:
        server.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["people", "bots", "start"])
    for flag, usual in (("tables", 1000), ("rate", 500), ("seconds", 30), ("games", 100_000)):
        parser.add_argument(f"--{flag}", type=int, default=usual)
    parser.add_argument("--level", default="expert")
    parser.add_argument("--database", help="an empty one; by default SQLite in a temporary folder")
    parser.add_argument("--against", metavar="CHECKOUT", help="another version, to compare with")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = arguments.database or f"sqlite:///{folder}/load.db"
        print(json.dumps(compare(arguments) if arguments.against else main(arguments, url)))
