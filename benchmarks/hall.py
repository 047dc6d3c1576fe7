"""How long a card takes at other tables, beside an evening of 1,000. Not for Windows.

uv run python benchmarks/hall.py [--people 1000] [--seconds 15] [--checkout OTHER_COPY]

The people poll as their pages do until their table is drawn, and then play a card every 3 s.
"""

import argparse
import asyncio
import json
import random
import resource
import tempfile
import time

import uvloop
from crowd import Player, Server, Table
from load import percentile
from phones import Phone


async def run(server: Server, key: str, count: int, seconds: float) -> None:
    boss, *phones = (Phone(server.port, f"P{n}") for n in range(count + 1))
    await boss.api("club/join", {"name": boss.name, "key": key})
    plan = {"setup": {"players": 4, "sides": 2, "level": "beginner"}, "rounds": 1, "deals": 4}
    evening = (await boss.api("evenings", plan))["id"]
    for phone in phones:
        await phone.api(f"evenings/{evening}/entry", {"name": phone.name})
    others = [Table([server.port], 4, lambda: random.uniform(0.5, 1.5)) for _ in range(20)]
    tasks = [asyncio.create_task(t.play(server, n, target=1000)) for n, t in enumerate(others)]
    await asyncio.gather(*(table.dealt.wait() for table in others))
    tables: dict[str, Table] = {}

    async def attend(phone: Phone) -> None:
        await asyncio.sleep(random.uniform(0, 2))
        await phone.wait_for_table(evening)
        await phone.ask(f"t/{phone.table_id}")
        table = Table([server.port], 4, lambda: random.uniform(2, 4), phone.table_id)
        await Player(tables.setdefault(table.id, table), 0, phone.headers).play()

    async def stage(name: str) -> None:
        began = time.monotonic()
        await asyncio.sleep(seconds)
        found = [delay for t in others for sent, delay in t.delays if sent >= began]
        found += [time.monotonic() - sent for t in others for sent, _ in t.under_way.values()]
        figures = {f"p{share}_ms": percentile(found, share) for share in (50, 90, 99)}
        dealt = sum(table.dealt.is_set() for table in tables.values())
        print(json.dumps({"stage": name, "cards": len(found), **figures, "tables": dealt}))

    await stage("alone")
    tasks += [asyncio.create_task(attend(phone)) for phone in phones]
    await asyncio.sleep(4)  # until each has asked once
    await stage("the hall waits")
    tasks.append(asyncio.create_task(boss.api(f"evenings/{evening}/rounds/0/begin", {})))
    await stage("the round begins")
    await stage("the hall plays")
    for task in tasks:
        task.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=15, help="of each stage")
    parser.add_argument("--checkout", help="another copy of the repository, to serve")
    given = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    with tempfile.TemporaryDirectory() as folder:
        flags = "--club", "BotResults", "--limit-scale", "5"
        server = Server(f"{folder}/db", *flags, checkout=given.checkout)
        try:
            uvloop.run(run(server, server.organisers_key(), given.people, given.seconds))
        finally:
            server.kill()
