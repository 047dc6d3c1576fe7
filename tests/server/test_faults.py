"""Real server processes, and the things that go wrong around them."""

import asyncio
import os
import sqlite3
import sys
from contextlib import closing, contextmanager

import kills
import pytest
from helpers import catchten, dealt
from servers import ProcessServer, lay_table
from services import eventually

from catchten import Game, Rules
from catchten.app.core.clock import Clock
from catchten.app.core.runner import Runner
from catchten.bots import levels
from catchten.server import pool
from catchten.server.sql.database import Database

GAME = dealt(Rules(2), "AS KS", "6S 7S", turned="7H")


def played(client):
    return len(client.sync().you["hands"]["0"]) == 9


def test_no_card_is_lost_or_doubled_by_kill_9(database):
    found = asyncio.run(kills.run(database, kills=4, count=6))
    assert (found["lost"], found["doubled"], found["finished"]) == (0, 0, 6)
    assert found["cards_during_kills"] > 20


def test_a_resent_command_applies_once_across_a_restart(database, client):
    me = client()
    table = lay_table(Database(database), GAME, me.token, "other")
    with ProcessServer("serve", "--database", database) as server:
        me = client(me.token, server).attend(table)
        seq = me.table["seq"]
        for _ in range(2):
            assert me.attend(table).send("play", card="AS", id="once", seq=seq) == "ack"
            server.kill()
            server.start()
        assert me.attend(table).table["seq"] == seq + 1


@contextmanager
def full_disk(server, database, _):
    if sys.platform != "linux":
        pytest.skip("needs prlimit")
    import resource

    usual = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, usual)


@contextmanager
def locked(_, database, __):
    with closing(sqlite3.connect(database.removeprefix("sqlite:///"))) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def database_away(_, __, request):
    request.getfixturevalue("postgres").stop()
    try:
        yield
    finally:
        request.getfixturevalue("postgres").start()


@pytest.mark.parametrize(
    ("database", "trouble"),
    [("sqlite", full_disk), ("sqlite", locked), ("postgresql", database_away)],
    indirect=["database"],
)
def test_storage_trouble_is_told_acknowledges_nothing_and_heals(database, trouble, client, request):
    with ProcessServer("serve", "--database", database) as server:
        me = client(at=server)
        me.attend(lay_table(Database(database), GAME, me.token))
        with trouble(server, database, request):
            assert me.send("play", card="AS") == "storage"
            assert "cannot save just now" in me.heard[-1]["message"]
            assert me.http.post("api/tables", json={"start": True}).status_code == 503
            assert not played(me)
            assert me.http.get("healthz").status_code == (503 if "postgres" in database else 200)
        eventually(lambda: me.send("play", card="AS") == "ack")
        assert me.finish().table["winners"]
        log = server.kill()
    assert "the database failed" in log
    assert not any(secret in log for secret in (me.token, me.id, "AS", "Traceback"))


def test_one_damaged_table_leaves_the_others_alone(tmp_path, client):
    path = tmp_path / "tables.db"
    with ProcessServer("serve", "--database", path) as server:
        me = client(at=server)
        bad, good = (lay_table(Database(f"sqlite:///{path}"), GAME, me.token) for _ in range(2))
        with closing(sqlite3.connect(path)) as database, database:
            spoil = "UPDATE events SET body = replace(body, 'KS', 'AS') WHERE table_id = ?"
            database.execute(spoil, [bad])
        assert "damaged" in me.http.get(f"t/{bad}").text
        assert me.attend(good).finish().table["winners"]
        assert me.http.get("api/me/export").status_code == 200
        log = server.kill()
    assert ("damaged at event 4" in log, "AS" in log, bad in log) == (True, False, False)


def test_a_rush_is_waited_for_and_a_bot_that_fails_or_stays_overloaded_gives_way(monkeypatch):
    game = Game(Rules()).deal(1)
    view, asked = game.view(game.turn), []

    def style(name):
        def choose(view, _):
            asked.append(name)
            return view.legal_cards[1 // (name != "expert")]

        return choose

    for name in ("master", "veteran", "expert", "beginner"):
        monkeypatch.setitem(levels._STRATEGIES, name, style(name))
    monkeypatch.setattr("os.cpu_count", lambda: 2)

    async def ask(level, times):
        threads = pool.ThreadPool(Runner(Clock()).report)
        return await asyncio.gather(*(threads.choose(level, view) for _ in range(times)))

    assert asyncio.run(ask("expert", 1))[0].card in view.legal_cards
    assert asked == ["expert", "beginner"]
    asked.clear()
    asyncio.run(ask("master", 3 * pool.CROWDED))
    assert set(asked) == {"master"}
    asked.clear()
    monkeypatch.setattr(pool, "PATIENCE", 0)
    asyncio.run(ask("master", 3 * pool.CROWDED))
    assert (asked.count("master"), asked.count("veteran")) == (pool.CROWDED, 2 * pool.CROWDED)


@pytest.mark.skipif(os.name != "posix", reason="sends a POSIX signal")
def test_flags_from_the_environment_metrics_and_a_graceful_stop(tmp_path, client):
    with ProcessServer(
        "serve", CATCHTEN_DATABASE=f"{tmp_path}/env.db", CATCHTEN_METRICS="1"
    ) as server:
        me = client(at=server).open(start=True, level="beginner")
        assert "catchten_sockets 1.0" in me.http.get("metrics").text
        server.process.terminate()
        assert (server.process.wait(60), server.process.stdout.read()) == (0, "")
    assert Database(f"sqlite:///{tmp_path}/env.db").log(me.id)
    assert client().http.get("metrics").status_code == 404


def test_a_backup_of_a_live_database_restores(tmp_path, client):
    live, copy = tmp_path / "live.db", tmp_path / "copy.db"
    with ProcessServer("serve", "--database", live) as server:
        me = client(at=server).open(start=True, players=2, level="beginner")
        me.play()
        before = me.until(lambda: me.you["legal"]).table, me.you
        assert catchten("backup", copy, "--database", live).returncode == 0
        me.play()
    assert "never overwrites" in catchten("backup", copy, "--database", live).stderr
    assert (
        "cannot back up"
        in catchten("backup", tmp_path / "b", "--database", tmp_path / "none").stderr
    )
    with ProcessServer("serve", "--database", copy) as server:
        again = client(me.token, server).attend(me.id)
        assert (again.table, again.you) == before
        assert again.finish().table["winners"]
