"""What is assumed of other systems is what they do."""

import json
import socket
import subprocess
import sys
import time
import tomllib
from types import SimpleNamespace

import httpx
import pytest
from helpers import ROOT, catchten, dealt
from packaging.requirements import Requirement
from servers import ProcessServer, ThreadServer, lay_table, new_token
from services import eventually, pgbouncer, second_host

from catchten import Rules
from catchten.server import limits, network
from catchten.server.sql import cluster
from catchten.server.sql.database import Database
from catchten.tables.timers import Timeouts

GAME = dealt(Rules(2), "AS KS", turned="7H")
LISTENING = """SELECT count(*) FROM pg_stat_activity
WHERE starts_with(query, 'LISTEN') AND datname = current_database()"""
GUEST = """
import json, sys, httpx
invitation, private = sys.argv[1:]
with httpx.Client(trust_env=False) as phone:
    seen = {"invitation": phone.get(invitation).status_code}
    base, key = private.split("device#")
    seen["follow"] = phone.post(base + "api/me/link", json={"key": key}).status_code
    seen["listed"] = invitation.split("/")[-1] in phone.get(base + "games").text
    seen["open"] = phone.post(base + "api/network").status_code
print(json.dumps(seen))
"""
OWNER = """
import json, subprocess, sys, httpx
from servers import ProcessServer

script, *guest = sys.argv[1:]
with ProcessServer(BROWSER="true") as server:
    me = httpx.Client(base_url=server.url, trust_env=False)
    me.get(server.printed, follow_redirects=True)
    invite = f"api/tables/{me.post('api/tables', json={'name': 'Ada'}).json()['id']}/invite"
    before = me.get("api/me/link").json()
    me.post("api/network")
    url, link = me.get(invite).json()["url"], me.get("api/me/link").json()
    seen = subprocess.check_output([*guest, sys.executable, "-c", script, url, link["url"]])
    server.kill()
    server.start()
    after = {**me.get("api/network").json(), **me.get(invite).json()}
    del after["qr"]
reach, host = [before["reach"], link["reach"]], httpx.URL(url).host
print(json.dumps(dict(host=host, reach=reach, guest=json.loads(seen), after_restart=after)))
"""


def cards_cross_nodes_without_polling(url, client, monkeypatch):
    monkeypatch.setattr(cluster, "POLL_SECONDS", 3600)
    with ThreadServer(url) as first, ThreadServer(url) as second:
        with first.store.transaction() as connection:
            assert connection.exec_driver_sql("SHOW lock_timeout").scalar() == "1500ms"

        def listeners():
            with first.store.transaction() as connection:
                return connection.exec_driver_sql(LISTENING).scalar()

        eventually(lambda: listeners() == 2)
        a, b = client(at=first), client(at=second)
        b.attend(lay_table(first.store, GAME, a.token, b.token))
        a.attend(b.id).play()
        assert b.until(lambda: b.you["legal"]).table["deal"]["trick"]["plays"]


def test_two_nodes_work_through_pgbouncer(postgres, client, monkeypatch):
    with pgbouncer(postgres) as port:
        url = postgres.new_database().replace(str(postgres.port), str(port))
        cards_cross_nodes_without_polling(url, client, monkeypatch)


def test_a_url_with_a_space_in_it_still_listens(postgres, client, monkeypatch):
    url = postgres.new_database() + "?application_name=whist%20club&options=-c%20work_mem%3D8MB"
    cards_cross_nodes_without_polling(url, client, monkeypatch)


def test_the_first_request_after_postgresql_restarted_is_served(postgres, client):
    with ThreadServer(postgres.new_database()) as server:
        me = client(at=server).open()
        postgres.stop()
        postgres.start()
        assert me.http.get("games").status_code == 200


@pytest.mark.parametrize("folder", ["q?x", "a%20b", "a b#c"])
def test_a_database_path_is_that_path(tmp_path, folder):
    (path := tmp_path / folder / "c.db").parent.mkdir()
    with ProcessServer("serve", "--database", path):
        assert catchten("backup", tmp_path / "copy", "--database", path).returncode == 0
    assert (path.exists(), {one.name for one in tmp_path.iterdir()}) == (True, {folder, "copy"})


def test_sqlite_is_asked_to_reach_the_disk_on_macos_too(tmp_path):
    with Database(str(tmp_path / "db")).transaction() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_a_public_url_is_taken_as_a_browser_would_send_it():
    with ProcessServer("serve", "--public-url", "https://Whist.test:443/società") as server:
        path = "/societ%C3%A0/"
        with httpx.Client(base_url=server.url, trust_env=False) as browser:
            cookie = browser.get(f"{path}rules").headers["set-cookie"]
            assert (f"Path={path};" in cookie, "Secure" in cookie) == (True, True)
            made = browser.post(f"{path}api/lessons", headers={"origin": "https://whist.test"})
            assert made.status_code == 201
            assert browser.get(path[:-1]).next_request.url.raw_path.decode() == path


def test_head_is_answered_and_a_trailing_slash_stays_in_the_sub_path(client):
    http = client().http
    for path in ("", "healthz", "rules"):
        answer = http.head(path)
        assert (answer.status_code, answer.content) == (200, b"")
    target = http.get("rules/?lang=it").headers["location"]
    assert (
        httpx.URL("https://whist.test/a/rules/").join(target)
        == "https://whist.test/a/rules?lang=it"
    )


def test_every_address_means_both_ipv4_and_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("this machine has no IPv6")
    with ProcessServer("serve", "--host", "::") as server:
        for host in ("127.0.0.1", "[::1]"):
            assert httpx.get(f"http://{host}:{server.port}/healthz", trust_env=False).is_success


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.0.2"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.0.17"),
        ("bridge100", "192.168.64.1"),
        ("Ethernet 2", "192.168.56.1"),
    ],
)
def test_wi_fi_beats_a_virtual_adapter_in_the_invitation(monkeypatch, name, address):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
        for name, ip in ((name, address), ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.23"))
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert network.lan_address() == "10.0.0.23"


def test_a_second_computer_follows_the_invitation_and_the_private_link():
    with second_host() as (home, guest, address):
        command = [*home, sys.executable, "-c", OWNER, GUEST, *guest]
        done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT / "tests")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "host": address,
        "reach": ["computer", "network"],
        "guest": {"invitation": 200, "follow": 204, "listed": True, "open": 403},
        "after_restart": {"reopen": True, "url": None, "can_open": True, "tunnel": "closed"},
    }


def test_setting_the_clock_back_upsets_no_timer(server, client, monkeypatch):
    a, b = client(), client()
    b.attend(a.attend(lay_table(server.store, GAME, a.token, b.token, timer=5)).id)
    unloaded = lay_table(server.store, GAME, a.token, b.token, timer=5)
    real = time.time
    monkeypatch.setattr("time.time", lambda: real() - 3600)
    b.send("say", phrase="hurry")
    assert 0 < b.table["seconds_left"] <= 6.2
    assert 0 < b.attend(a.attend(unloaded).id).table["seconds_left"] <= 6.2


def test_a_line_that_dies_in_silence_is_absent_from_when_it_was_last_heard(
    tmp_path, client, monkeypatch
):
    monkeypatch.setattr(limits, "PING_SECONDS", 1)
    monkeypatch.setattr(limits, "PONG_SECONDS", 2)
    with ThreadServer(tmp_path / "db") as server:
        gone, other = new_token(), client(at=server)
        other.attend(lay_table(server.store, GAME, gone, other.token))
        with socket.create_connection(("127.0.0.1", server.port)) as line:  # it never answers
            line.sendall(
                f"GET /api/tables/{other.id}/socket HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                f"Cookie: catchten={gone}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
            )
            other.until(lambda: other.table["seats"][0]["present"])
            other.until(lambda: not other.table["seats"][0]["present"])
        assert other.table["waiting"]["seconds"] <= Timeouts().absence - 2.5


def test_an_intel_mac_is_given_a_numba_that_has_wheels_for_it():
    wanted = map(
        Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    )
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    [numba] = [one for one in wanted if one.name == "numba" and one.marker.evaluate(mac)]
    assert list(numba.specifier.filter(["0.62.1", "0.63.0", "0.68.0"])) == ["0.62.1"]


def test_run_py_passes_on_the_python_that_ran_it(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    import run

    commands = []
    monkeypatch.setattr(run, "find_uv", lambda: "uv")
    monkeypatch.setattr("os.execv", lambda _, words: sys.exit(commands.append(words)))
    monkeypatch.setattr("subprocess.call", commands.append)
    monkeypatch.setattr("sys.argv", ["run.py", "play"])
    monkeypatch.setenv("CATCHTEN_COMMAND", "")
    with pytest.raises(SystemExit):
        run.main()
    assert commands[0][commands[0].index("--python") + 1] == sys.executable


def test_a_request_sent_twice_opens_one_table(client):
    me = client()
    first, again, other = (
        me.http.post("api/lessons", headers={"idempotency-key": key}).json() for key in "aab"
    )
    assert first == again != other
    assert client().http.post("api/lessons", headers={"idempotency-key": "a"}).json() != first
