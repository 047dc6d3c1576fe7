"""What the lobby and the standings cost a request, at one size of club and at ten times that.

uv run python benchmarks/club.py [--members 100]
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

import httpx
from crowd import Server
from websockets.sync.client import connect

from catchten.app.club.model.members import Member, Rating
from catchten.server.sql.database import Database


def milliseconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(40):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return round(1000 * statistics.median(times), 1)


def enter_deal(port: int, table_id: str, token: str) -> None:
    url, cookie = f"ws://127.0.0.1:{port}/api/tables/{table_id}/socket", f"catchten={token}"
    honours = {name: random.randrange(2) for name in ("jack", "ten", "ace", "king", "queen")}
    with connect(url, additional_headers={"cookie": cookie}, proxy=None) as socket:
        command = {"v": 1, "id": "1", "seq": json.loads(socket.recv())["table"]["seq"]}
        deal = {"deal": 0, "unit": "tricks", "taken": [5, 4], "honours": honours}
        socket.send(json.dumps({**command, "type": "enter", **deal}))
        assert json.loads(socket.recv())["table"]["points"]


def measure(folder: str, count: int) -> dict[str, float]:
    """Everyone has played a round of an evening, and every other member waits at a table."""
    store = Database(database := f"{folder}/{count}.db")
    server = Server(database, "--club", "BotResults", "--limit-scale", "100")
    http = httpx.Client(base_url=f"http://127.0.0.1:{server.port}/", trust_env=False, timeout=60)
    try:
        http.post(
            "api/club/join", json={"name": "Boss", "key": store.club_settings().organiser_key}
        )
        plan = {"setup": {"sides": 2, "level": "beginner"}, "rounds": 1, "real_cards": True}
        evening = http.post("api/evenings", json=plan).json()["id"]
        for n in range(count):
            store.add_member(Member(f"{n:020}", f"{n:064}", f"M{n}", rating=Rating(n, 50, 9)))
            store.set_playing(evening, f"{n:020}", True)
        http.post(f"api/evenings/{evening}/rounds/0/begin").raise_for_status()
        for table_id in store.round(evening, 0)[1]:
            enter_deal(server.port, table_id, http.cookies["catchten"])
        http.post(f"api/evenings/{evening}/end").raise_for_status()
        while http.get(f"api/evenings/{evening}").json()["phase"] != "ended":
            time.sleep(0.2)
        for _ in range(count // 2):
            http.post("api/tables", json={"public": True}).raise_for_status()
        paths = ("api/lobby", f"api/evenings/{evening}", "club/ratings", "club/league")
        names = ("lobby", "standings", "ratings", "league", "recount")
        work: list[Callable[[], object]] = [
            *(partial(http.get, path) for path in paths),
            partial(store.recount, evening),
        ]
        return dict(zip(names, map(milliseconds, work), strict=True))
    finally:
        server.kill()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=100)
    members = parser.parse_args().members
    with tempfile.TemporaryDirectory() as temporary:
        print(json.dumps({n: measure(temporary, n) for n in (members, 10 * members)}))
