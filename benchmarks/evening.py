"""An evening over sockets on two nodes that are killed again and again. Linux only.

uv run python benchmarks/evening.py postgresql://... [--people 200] [--kills 1000]

Afterwards the standings are counted again from the tables' logs, by code of its own.
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import random
import secrets
import socket
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from http.client import HTTPException
from statistics import fmean
from typing import Any

import uvloop
from crowd import Player, Table, ask
from kills import audit

from catchten import Card, Rules
from catchten.cli import serve
from catchten.server.sql.database import Database
from catchten.tables.events import Dealt

SETUP = {"players": 4, "sides": 2, "level": "beginner"}
_FORKED = multiprocessing.get_context("forkserver")  # which spares each restart its imports


def _serve(database: str, port: int) -> None:
    sys.stdout = open(os.devnull, "w")  # noqa: PTH123, SIM115
    serve.run("127.0.0.1", port, database=database, club="BotResults", limit_scale=100)


class Node:
    def __init__(self, database: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.database, self.port = database, free.getsockname()[1]
        self.start()

    def start(self) -> None:
        self.process = _FORKED.Process(target=_serve, args=[self.database, self.port])
        self.process.start()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()


class Person:
    def __init__(self, name: str, nodes: list[Node]) -> None:
        self.name, self.nodes = name, nodes
        self.headers = {"cookie": f"catchten={secrets.token_urlsafe(24)}"}

    async def ask(self, path: str, body: object = None) -> Any:
        """Of either node, until one answers."""
        headers = {**self.headers, "idempotency-key": secrets.token_hex(8)}
        while True:
            port = random.choice(self.nodes).port
            try:
                return json.loads(
                    await asyncio.to_thread(ask, port, f"api/{path}", body, **headers) or "0"
                )
            except (OSError, HTTPException) as error:
                if getattr(error, "status", 503) != 503:
                    raise
            await asyncio.sleep(0.3)

    async def attend(self, path: str, tables: dict[str, Table], pause: Callable[[], float]) -> None:
        last = None
        while (state := await self.ask(path))["phase"] != "ended":
            if (table_id := state["you"]["table_id"]) in (None, last):
                await asyncio.sleep(random.uniform(4, 8))
                continue
            ports = [node.port for node in self.nodes]
            table = tables.setdefault(table_id, Table(ports, 4, pause, table_id))
            await Player(table, 0, self.headers).play()
            last = table_id


async def run(database: str, count: int, kills: int, rounds: int, deals: int) -> dict[str, Any]:
    key = (store := Database(database)).club_settings().organiser_key
    nodes, tables, killed = [Node(database), Node(database)], dict[str, Table](), 0

    def pause() -> float:
        """Slow enough for the evening to outlast the kills."""
        share = sum(len(table.sent) for table in tables.values()) / (count * rounds * deals * 9)
        return (
            0.01 if killed >= kills else random.uniform(0, 4 if share > 0.9 * killed / kills else 1)
        )

    try:
        boss, *people = (Person(f"P{n}", nodes) for n in range(count + 1))
        await boss.ask("club/join", {"name": "Boss", "key": key})
        plan = {"setup": SETUP, "rounds": rounds, "deals": deals, "minutes": 240}
        evening = (await boss.ask("evenings", {**plan, "automatic": False}))["id"]
        path = f"evenings/{evening}"
        for one in people:
            await one.ask(f"{path}/entry", {"name": one.name})

        async def organise() -> None:
            while (state := await boss.ask(path))["phase"] != "ended":
                if state["phase"] != "playing":
                    await boss.ask(f"{path}/rounds/{state['begun']}/begin", {})
                await asyncio.sleep(1)

        playing = asyncio.gather(organise(), *(one.attend(path, tables, pause) for one in people))

        async def keep_killing(node: Node) -> None:
            nonlocal killed
            while not playing.done():
                await Person("", [node]).ask("lobby")  # so that it dies at work
                await asyncio.sleep(random.uniform(0, 0.6))
                if killed >= kills:
                    return
                node.kill()
                node.start()
                if (killed := killed + 1) % 50 == 0:
                    print(killed, "kills;", len(tables), "tables", file=sys.stderr)

        await asyncio.gather(*map(keep_killing, nodes))
        under_fire = sum(len(table.acknowledged & set(table.sent)) for table in tables.values())
        await playing
        while any(store.next_job_due(kind) is not None for kind in ("recount", "rate")):
            await asyncio.sleep(1)
    finally:
        for node in nodes:
            node.kill()
    return {
        "people": count,
        "kills": killed,
        "cards_during_kills": under_fire,
        **audit(database, list(tables.values())),
        **_recount(store, evening, list(tables)),
    }


def _recount(store: Database, evening: str, table_ids: list[str]) -> dict[str, int]:
    rules, pars = Rules(4, 2), [drawn.par for drawn, _ in store.rounds(evening)]
    made = defaultdict[tuple[int, int, int], list[tuple[int, list[str], set[str]]]](list)
    for table_id in table_ids:
        names, away, number, stood_in = {}, set[str](), -1, set[str]()
        for event in (json.loads(entry.body) for entry in store.log(table_id)):
            if event["type"] == "seated":
                names[event["seat"]] = event["name"], event["player"]
            elif event["type"] == "drawn":
                at = event["round"]
            elif event["type"] == "away":
                (away.add if event["away"] else away.discard)(event["player"])
            elif event["type"] == "dealt":
                deal, number, stood_in = Dealt(**event).deal(rules), number + 1, set()
            elif event["type"] == "played":
                name, player = names[deal.turn]
                stood_in |= {name} if player is None or player in away else set()
                if (deal := deal.play(Card.parse(event["card"]))).turn is None:
                    for side, sign in ((0, 1), (1, -1)):
                        lead = sign * (deal.score.points[0] - deal.score.points[1])
                        pair = [names[side][0], names[side + 2][0]]
                        made[at, number, side].append((lead, pair, stood_in))
    scores, deals = defaultdict[str, float](float), Counter[str]()
    for (at, number, side), results in made.items():
        for own in results:
            others = [one[0] for one in results if one is not own and set(one[1]) - one[2]]
            par = pars[at][number][side] - pars[at][number][1 - side]
            gain = own[0] - (fmean(others) if len(others) > 1 else par)
            for name in own[1]:
                scores[name] += round(round(min(0, gain) if name in own[2] else gain, 6), 1)
                deals[name] += 1
    entries = store.entries(evening)
    return {
        "results": sum(map(len, made.values())) // 2,
        "scores_that_differ": sum(abs(e.score - scores[e.member.name]) > 0.051 for e in entries),
        "ranks_that_differ": sum(
            e.rank != 1 + sum(o.score > e.score for o in entries) for e in entries
        ),
        "ratings_miscounted": sum(e.member.rating.deals != deals[e.member.name] for e in entries),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", help="an empty one")
    for flag, usual in (("people", 200), ("kills", 1000), ("rounds", 4), ("deals", 3)):
        parser.add_argument(f"--{flag}", type=int, default=usual)
    _FORKED.set_forkserver_preload(
        ["__main__", "catchten.server.sql.cluster", "catchten.server.app"]
    )
    began, given = time.monotonic(), parser.parse_args()
    found = uvloop.run(run(given.database, given.people, given.kills, given.rounds, given.deals))
    print(json.dumps({**found, "seconds": round(time.monotonic() - began)}))
