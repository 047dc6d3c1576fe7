import socket
import sys
import time

import httpx
import pytest
from helpers import catchten
from servers import ProcessServer, ThreadServer
from websockets.exceptions import InvalidStatus

from catchten.server import network
from catchten.server import serving as serving
from catchten.server.limits import Limits


def test_a_first_visit_gets_a_lasting_private_cookie_and_a_strict_policy(server):
    answer = httpx.get(server.url, trust_env=False)
    assert all(word in answer.headers["set-cookie"] for word in ("HttpOnly", "Max-Age=34560000"))
    assert answer.headers["content-security-policy"].startswith("default-src 'self';")
    assert "unsafe" not in answer.headers["content-security-policy"]


def test_another_site_can_neither_post_nor_open_a_socket(client):
    me = client().open()
    answer = me.http.post("api/tables", json={}, headers={"origin": "http://elsewhere.test"})
    assert (answer.status_code, answer.json()["code"]) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus):
        me.attend(me.id, origin="http://elsewhere.test")


def test_a_server_on_loopback_answers_to_no_strangers_name(client):
    assert client().http.get("", headers={"host": "elsewhere.test"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"setup": {"players": 9}}, "bad_players"),
        ({"setup": {"level": "os:system"}}, "unknown_bot"),
        ({"setup": {"players": "4"}}, "malformed"),
        ({"name": ""}, "name_blank"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(client, body, code):
    answer = client().http.post("api/tables", json={"name": "Ada", **body})
    assert (answer.status_code, answer.json()["code"]) == (400, code)


def test_a_missing_table_gets_a_page_in_the_visitors_language(client):
    answer = client().http.get("t/" + "0" * 20, headers={"accept-language": "it-IT,en;q=0.5"})
    assert answer.status_code == 404
    assert "questo tavolo non esiste" in answer.text


def test_a_short_code_finds_its_table_but_cannot_be_guessed_by_trying(tmp_path, client):
    with ThreadServer(tmp_path / "codes.db", limits=Limits()) as server:
        me = client(at=server).open()
        code = f" {me.table['code'][:4]}-{me.table['code'][4:]}".lower()
        assert me.http.post("api/join", json={"code": code}).json() == {"id": me.id}
        tries = [me.http.post("api/join", json={"code": "A" * 8}).status_code for _ in range(50)]
        assert (tries[0], tries[-1]) == (404, 429)


def test_only_the_owner_opens_the_server_to_the_network(tmp_path, client, monkeypatch):
    monkeypatch.setattr(network, "lan_address", lambda: "127.0.0.2")
    with ThreadServer(tmp_path / "lan.db", owner_key="secret") as server:
        me = client(at=server).open()
        invite = f"api/tables/{me.id}/invite"
        me.http.get("?key=wrong")
        assert me.http.get(invite).json() == {
            "url": None,
            "qr": [],
            "can_open": False,
            "tunnel": None,
        }
        assert me.http.post("api/network").status_code == 403
        me.http.get("?key=secret")
        assert me.http.get(invite).json()["can_open"]
        if sys.platform == "linux":  # elsewhere loopback has one address
            assert me.http.post("api/network").status_code == 204
            url = me.http.get(invite).json()["url"]
            assert url == f"http://127.0.0.2:{server.port}/t/{me.id}"
            assert httpx.get(url, trust_env=False).status_code == 200


def test_plain_catchten_opens_a_browser_on_loopback(tmp_path):
    note = tmp_path / "opened"
    (tmp_path / "browser.py").write_text(f"import sys; open({str(note)!r}, 'w').write(sys.argv[1])")
    with ProcessServer(BROWSER=f"{sys.executable} {tmp_path / 'browser.py'} %s") as server:
        assert httpx.get(server.url + "healthz", trust_env=False).status_code == 200
        while not (note.exists() and note.read_text()):
            assert server.process.poll() is None
            time.sleep(0.05)
        assert note.read_text() == server.printed
        assert server.printed.startswith(f"http://127.0.0.1:{server.port}/?key=")
        assert (tmp_path / "data/catchten.db").exists()


def test_an_address_for_friends_is_printed_with_a_qr_code():
    with ProcessServer("serve", "--public-url", "http://whist.test/a") as server:
        assert "http://whist.test/a/" in server.process.stdout.readline()
        assert "█" in server.process.stdout.readline()


def test_a_busy_port_gets_another_or_a_clear_message(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        done = catchten("serve", "--port", port)
        assert (done.returncode, f"port {port} is in use" in done.stderr) == (2, True)
        monkeypatch.setattr(serving, "USUAL_PORT", port)
        with serving.listen("127.0.0.1", None) as other:
            assert other.getsockname()[1] != port
