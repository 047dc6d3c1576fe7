"""Kill the server at random moments under load, and check that no card is lost or doubled.

uv run python benchmarks/kills.py [--kills 200] [--tables 30] [--database URL]
"""

import argparse
import asyncio
import json
import random
import tempfile

from crowd import Server, Table

from catchten.server.sql.database import Database
from catchten.tables.log import replay
from catchten.tables.table import Table as Stored


async def run(database: str, kills: int, count: int) -> dict[str, int]:
    server, killing = Server(database), True

    def pause() -> float:
        return random.uniform(0.02, 0.2) if killing else 0.01

    def acknowledged() -> int:
        return sum(len(table.acknowledged & set(table.sent)) for table in tables)

    # A far target makes the games last through the kills; half of the tables have bots too.
    tables = [Table([server.port], 4 if n % 2 else 2, pause) for n in range(count)]
    target = min(1000, 20 + 4 * kills)
    games = [
        asyncio.create_task(t.play(server, n, target=target, level="beginner"))
        for n, t in enumerate(tables)
    ]
    try:
        for table in tables:
            await table.dealt.wait()
        for _ in range(kills):
            wanted = acknowledged() + count  # so that a slow machine is killed in play too
            await asyncio.sleep(random.uniform(0.3, 0.9))
            for _ in range(300):
                if acknowledged() >= wanted or all(game.done() for game in games):
                    break
                await asyncio.sleep(0.1)
            server.kill()
            await asyncio.to_thread(server.start)
        killing, under_fire = False, acknowledged()
        unfinished = sum(not game.done() for game in games)
        await asyncio.wait_for(asyncio.gather(*games), 600)
    finally:
        server.kill()
    return {
        "kills": kills,
        "cards_during_kills": under_fire,
        "playing_at_last_kill": unfinished,
        **audit(database, tables),
    }


def audit(database: str, tables: list[Table]) -> dict[str, int]:
    store, found = Database(database), dict.fromkeys(("cards", "lost", "doubled", "finished"), 0)
    for table in tables:
        log = store.log(table.id)
        stored = [
            (entry.command[17:], json.loads(entry.body).get("card"))
            for entry in log
            if entry.command
        ]
        played = [name for name, _ in stored if name in table.sent]
        acknowledged = {
            (name, table.sent[name]) for name in table.acknowledged if name in table.sent
        }
        found["cards"] += len(acknowledged)
        found["lost"] += len(acknowledged - set(stored))
        # A card stored without its player ever hearing so would be played again by that player.
        found["doubled"] += len(played) - len(set(played) & table.acknowledged)
        found["finished"] += replay(Stored(table.id), log).phase == "finished"
    store.close()
    return found


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--database")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        url = given.database or f"sqlite:///{folder}/kills.db"
        print(json.dumps(asyncio.run(run(url, given.kills, given.tables))))
