"""One person's heavy work delays nobody else."""

import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import dealt, load
from servers import ThreadServer, lay_table
from services import eventually

from catchten import Rules
from catchten.app.core.clock import Clock
from catchten.app.core.errors import LimitError
from catchten.app.core.pool import Priority
from catchten.app.core.runner import Runner
from catchten.app.data import export
from catchten.coach import review
from catchten.server import pool

GAME = dealt(Rules(2), "AS KS", turned="7H")


@pytest.fixture
def blocked(monkeypatch):
    """Makes a function wait until the test says so. `calls` counts those that have begun."""

    class Blocked:
        calls, release = 0, threading.Event()

        def __call__(self, module, name):
            real = getattr(module, name)

            def waiting(*args, **options):
                self.calls += 1
                self.release.wait(60)
                return real(*args, **options)

            monkeypatch.setattr(module, name, waiting)

    yield (made := Blocked())
    made.release.set()


def test_urgent_work_goes_first_and_cancelled_work_is_never_done():
    async def story():
        queue, go, done = pool._Queue([list(Priority)]), threading.Event(), []
        first = queue.submit(go.wait, Priority.CARD)
        jobs = [queue.submit(lambda p=p: done.append(p), p) for p in reversed(Priority)]
        jobs.pop(1).cancel()
        await asyncio.sleep(0)
        go.set()
        await asyncio.gather(first, *jobs)
        queue.close()
        return done

    assert asyncio.run(story()) == [Priority.CARD, Priority.HINT, Priority.BULK]


def test_a_stopping_server_refuses_waiting_work_at_once():
    async def story():
        threads, go = pool.ThreadPool(Runner(Clock()).report), threading.Event()
        jobs = [asyncio.create_task(threads.run(go.wait, Priority.BULK)) for _ in range(3)]
        await asyncio.sleep(0)
        threads.drain()
        outcomes = await asyncio.gather(*jobs, return_exceptions=True)
        go.set()
        threads.close()
        return outcomes

    assert [type(outcome) for outcome in asyncio.run(story())] == [LimitError] * 3


def test_while_exports_and_reviews_are_stuck_all_else_is_served(database, client, blocked):
    blocked(export, "copy_of")
    blocked(review, "moment")
    with ThreadServer(database) as server, ThreadPoolExecutor(46) as crowd:
        me = client(at=server)
        table = lay_table(server.store, load("italian-2"), me.token)
        made = me.http.post(f"api/tables/{table}/review").json()["id"]
        paths = ["api/me/export"] * 6 + [f"api/reviews/{made}/deals/0/seats/0/cards/19"] * 40
        answers = [crowd.submit(me.http.get, path) for path in paths]
        waiting = server.backend.pool._waiting
        # The game's grading may be waiting among the exports.
        eventually(lambda: len(waiting[Priority.BULK]) >= 6 and len(waiting[Priority.REVIEW]) == 24)

        me.attend(lay_table(server.store, GAME, me.token, level="casual"))
        assert me.http.post(f"api/tables/{me.id}/hint").json()["card"] in me.you["legal"]
        me.play()
        me.play()
        assert me.http.get("healthz").status_code == me.http.get("games").status_code == 200
        blocked.release.set()
        assert [answer.result().status_code for answer in answers[:6]] == [200] * 6


def test_an_export_stops_when_its_client_hangs_up(tmp_path, client, blocked):
    # A server of its own, since other tests' games would be graded in the export's queue.
    with ThreadServer(tmp_path / "tables.db") as server:
        me = client(at=server)
        for _ in range(4 * export.GAMES_AT_ONCE):
            lay_table(server.store, GAME, me.token)
        blocked(export, "copy_of")
        head = f"GET /api/me/export HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: catchten={me.token}"
        with socket.create_connection(("127.0.0.1", server.port)) as line:
            line.sendall(f"{head}\r\n\r\n".encode())
            eventually(lambda: blocked.calls)
        eventually(lambda: not server.backend.pool._waiting[Priority.BULK])
        blocked.release.set()
        behind_the_rest = client(at=server).http.get("api/me/export")
        assert behind_the_rest.status_code == 200
        assert blocked.calls == export.GAMES_AT_ONCE


def test_the_pool_keeps_to_the_cores_that_it_may_use(monkeypatch, tmp_path):
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(6)), raising=False)
    monkeypatch.setattr("catchten.cpus._QUOTA", quota := tmp_path / "cpu.max")
    for text, threads in (("max 100000", 5), ("250000 100000", 2)):
        quota.write_text(text)
        made = pool.ThreadPool(Runner(Clock()).report)
        made.close()
        assert made._threads == threads
