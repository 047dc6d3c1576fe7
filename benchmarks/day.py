"""What a request for today's standings costs, with 100, 1,000 and 10,000 finishers.

uv run python benchmarks/day.py
"""

import json
import random
import tempfile
from collections import Counter
from functools import partial

import httpx
import sqlalchemy as sa
import uvloop
from club import milliseconds
from crowd import Player, Server, Table

from catchten.app.challenges.model import IN_ALL
from catchten.server.sql.challenges import attempts, lines, margins
from catchten.server.sql.database import Database


def stock(store: Database, played: str, count: int) -> None:
    """Leave `count` finishers: one who played, and copies with margins of their own."""
    with store.transaction() as connection:
        for part in (attempts, lines):
            connection.execute(part.delete().where(part.c.table_id != played))
        attempt = connection.execute(sa.select(attempts)).one()._asdict()
        deals = [row._asdict() for row in connection.execute(sa.select(lines))]
        made = Counter([(IN_ALL, attempt["margin"]), *((d["number"], d["margin"]) for d in deals)])
        for other in map(str, range(count - 1)):
            own = [{**d, "table_id": other, "margin": random.randint(-40, 80) / 3} for d in deals]
            margin = round(sum(deal["margin"] for deal in own), 6)
            connection.execute(lines.insert(), own)
            changes = {"table_id": other, "player": other, "margin": margin}
            connection.execute(attempts.insert(), attempt | changes)
            made.update([(IN_ALL, margin), *((d["number"], d["margin"]) for d in own)])
        day = {key: attempt[key] for key in ("challenge", "edition")}
        connection.execute(margins.delete())
        connection.execute(
            margins.insert(),
            [{**day, "number": n, "margin": m, "people": k} for (n, m), k in made.items()],
        )


def measure(database: str) -> dict[int, float]:
    server, figures = Server(database), {}
    http = httpx.Client(base_url=f"http://127.0.0.1:{server.port}/", trust_env=False, timeout=120)
    try:
        path = f"api/challenges/{http.get('api/challenges/daily').json()['id']}"
        played = http.post(f"{path}/tables", json={"name": "Ada"}).json()["id"]
        cookie = {"cookie": f"catchten={http.cookies['catchten']}"}
        uvloop.run(Player(Table([server.port], 1, lambda: 0.06, played), 0, cookie).play())
        while any(deal["par"] is None for deal in http.get(path).json()["you"]["deals"]):
            pass
        for count in (100, 1000, 10_000):
            stock(Database(database), played, count)
            assert http.get(path).json()["finishers"] == count
            figures[count] = milliseconds(partial(http.get, path))
    finally:
        server.kill()
    return figures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(json.dumps(measure(f"{folder}/day.db")))
