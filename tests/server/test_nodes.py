"""Several servers on one PostgreSQL database."""

import json
import os
import signal
import sys
import time
from pathlib import Path

import pytest
import sqlalchemy as sa
from helpers import catchten, dealt
from servers import ProcessServer, ThreadServer, lay_table
from services import eventually

from catchten import Rules
from catchten.server.sql.cluster import Cluster
from catchten.server.sql.database import Database


def take_turns(players, until):
    while not until():
        time.sleep(0.11)  # under a socket's limit of messages
        for one in players:
            if one.sync().you["legal"]:
                assert one.send("play", card=one.you["legal"][0]) in ("ack", "stale")
            elif one.table["phase"] == "between":
                one.send("ready")


@pytest.mark.parametrize("killed", [0, 1])
def test_players_on_two_nodes_play_on_when_one_dies(postgres, client, killed):
    words = ("serve", "--database", postgres.new_database(), "--limit-scale", 100)
    with ProcessServer(*words) as first, ProcessServer(*words) as second:
        nodes = [first, second]
        a = client(at=first).open("Ada", players=4, sides=2, level="beginner", target=30)
        b = client(at=second).attend(a.id)
        assert b.send("sit", seat=2, name="Nino") == "ack"
        a.until(lambda: a.table["seats"][2]["present"]).send("start")
        b.until(lambda: b.table["deal"] and b.table["seats"][0]["present"])
        take_turns([a, b], lambda: a.table["deal"]["tricks_done"] >= 3)
        nodes[killed].kill()
        players = [a, b]
        players[killed] = client(players[killed].token, nodes[1 - killed]).attend(a.id)
        take_turns(players, lambda: all(one.table["phase"] == "finished" for one in players))
        assert players[0].table["totals"] == players[1].table["totals"]


def test_polling_stands_behind_notify(postgres, client, monkeypatch):
    monkeypatch.setattr(Cluster, "_hear", lambda *_: None)
    url = postgres.new_database()
    with ThreadServer(url) as first, ThreadServer(url) as second:
        a, b = client(at=first), client(at=second)
        table = lay_table(Database(url), dealt(Rules(2), "AS KS", turned="7H"), a.token, b.token)
        b.attend(table)
        twin = client(a.token, second).attend(table)
        # The second node has not heard of the Ace, so only the unique key can stop the King.
        assert a.attend(table).send("play", card="AS") == "ack"
        assert twin.send("play", card="KS", seq=a.table["seq"] - 1) == "stale"
        b.play()
        assert a.until(lambda: a.table["deal"]["tricks_done"]).table["deal"]["last_trick"]
        eventually(lambda: a.sync().table["seats"][1]["present"])


def test_workers_share_a_port_keep_a_table_together_and_are_started_again(postgres, client):
    def workers():
        pid = server.process.pid
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        return [
            int(one) for one in children if "spawn_main" in Path(f"/proc/{one}/cmdline").read_text()
        ]

    if sys.platform != "linux":
        pytest.skip("it finds the workers through /proc")
    url = postgres.new_database()
    with ProcessServer("serve", "--workers", 2, "--database", url) as server:
        host = client(at=server).open(players=2, level="beginner", target=1)
        guest = client(at=server).attend(host.id)
        with sa.create_engine(url).connect() as connection:

            def present():
                return connection.scalars(sa.text("SELECT players FROM presence")).all()

            eventually(lambda: [len(json.loads(one)) for one in present()] == [2])
        guest.close()
        os.kill(first := workers()[0], signal.SIGKILL)
        eventually(lambda: len(set(workers()) - {first}) == 2)
        host = client(host.token, server).attend(host.id)
        assert host.send("start") == "ack"
        assert host.finish().table["winners"]
        server.process.terminate()
        assert (server.process.wait(30), server.process.stdout.read()) == (0, "")


def test_workers_on_sqlite_are_refused():
    assert "needs --database postgresql" in catchten("serve", "--workers", 2, "--port", 0).stderr
