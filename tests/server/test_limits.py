"""A slow, silent or flooding client harms only itself."""

import asyncio
import gc
import socket
from contextlib import suppress

import pytest
from helpers import dealt
from servers import ProcessServer, ThreadServer, lay_table
from services import eventually
from websockets.exceptions import ConnectionClosed

from catchten import Rules
from catchten.server import limits, pool
from catchten.server.outbox import Outbox


@pytest.fixture(scope="module")
def real(tmp_path_factory):
    with ProcessServer("serve", "--database", tmp_path_factory.mktemp("limits") / "db") as server:
        yield server


def test_a_flooding_socket_is_told_and_closed_and_its_family_plays_on(real, client):
    sister, flood = client(at=real).open(start=True, level="beginner"), client(at=real)
    flood.attend(sister.id)
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flood.socket.send('{"type": "ping"}')
    with pytest.raises(ConnectionClosed):
        flood.until(lambda: False)
    assert flood.heard[-1]["code"] == "too_many"
    assert sister.finish().table["winners"]


def test_a_long_message_or_body_is_refused(real, client):
    me = client(at=real).open()
    with pytest.raises(ConnectionClosed, match="1009"):
        me.raw("x" * 5000)
    assert me.http.post("api/tables", json={"name": "x" * 20_000}).status_code == 413
    assert "over 1 MB" in me.http.post("api/reviews", content=b"#" * 1_000_001).json()["message"]
    many = me.http.post("api/reviews", content=b"[[deals]]\n" * 301)
    assert many.json()["code"] == "too_many_deals"


def test_a_request_that_declares_no_length_is_served(client):
    http, json = client().http, {"content-type": "application/json"}
    assert http.request("GET", "rules", content=iter([b""])).status_code == 200
    made = http.post("api/tables", content=iter([b'{"name":', b'"Ada"}']), headers=json)
    assert (made.request.headers["transfer-encoding"], made.status_code) == ("chunked", 201)


@pytest.mark.parametrize(
    ("path", "most", "code"),
    [("api/tables", limits.BODY_BYTES, "body_too_large"), ("api/reviews/text", 10**6, "too_large")],
)
def test_a_body_that_declares_no_length_has_the_same_limit(client, caplog, path, most, code):
    def post(size):
        pieces = iter([b'{"name": "Ada"}', b" " * (size - 15)])
        return client().http.post(
            path, content=pieces, headers={"content-type": "application/json"}
        )

    assert post(most).is_success
    assert ((over := post(most + 1)).status_code, over.json()["code"]) == (413, code)
    assert caplog.text == ""


def test_a_body_without_end_is_refused_as_it_passes_the_limit(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        head = b"POST /api/tables HTTP/1.1\r\nHost: 127.0.0.1\r\nTransfer-Encoding: chunked\r\n\r\n"
        line.sendall(head + b"5000\r\n" + b" " * 0x5000)
        assert line.recv(12) == b"HTTP/1.1 413"


def test_tables_are_limited_by_the_address_that_a_trusted_proxy_gives(tmp_path, client):
    def open_from(address):
        headers = {"x-forwarded-for": address}
        return me.http.post("api/tables", json={"name": "A"}, headers=headers).status_code

    strict = limits.Limits(clock=lambda: 0)
    strict.new_tables.burst = 2
    with ThreadServer(tmp_path / "db", limits=strict) as server:
        me = client(at=server)
        assert [open_from(f"127.9.9.{n}") for n in (1, 1, 1, 2)] == [201, 201, 429, 201]


def test_an_untrusted_proxy_is_not_believed(tmp_path, client):
    strict = limits.Limits()
    strict.new_tables = limits.TokenBucket(1, 0.001)
    with ThreadServer(tmp_path / "db", limits=strict, trusted_proxies="127.0.0.9") as server:
        post = client(at=server).http.post
        answers = [post("api/lessons", headers={"x-forwarded-for": f"127.9.9.{n}"}) for n in (1, 2)]
        assert [answer.status_code for answer in answers] == [201, 429]


def test_sockets_and_analyses_are_limited(tmp_path, client, monkeypatch):
    strict = limits.Limits()
    strict.sockets.most = 3
    monkeypatch.setattr(pool, "MOST_ANALYSES", 0)
    with ThreadServer(tmp_path / "db", limits=strict) as server:
        me = client(at=server)
        table = lay_table(server.store, dealt(Rules(2), "AS", turned="7H"), me.token)
        pages = [client(me.token, server).attend(table) for _ in range(4)]
        assert [page.heard[0].get("code") for page in pages] == [None] * 3 + ["too_many_open"]
        assert me.http.post(f"api/tables/{table}/hint").json()["code"] == "coach_busy"


@pytest.mark.parametrize("sent", [b"", b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n"])
def test_a_silent_connection_is_dropped_but_an_idle_player_is_not(
    server, client, monkeypatch, sent
):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.5)
    me = client().open()
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as silent:
        silent.sendall(sent)
        with suppress(ConnectionResetError):
            assert silent.recv(1) == b""
    assert me.raw('{"type": "ping"}') == "pong"


def test_a_client_that_never_reads_holds_bounded_memory_and_the_latest_view():
    async def fill():
        outbox.put("on its way")
        await asyncio.sleep(0)
        outbox.put("an answer")
        for number in range(10_000):
            outbox.put(f'{{"type":"table","seq":{number}}}')

    outbox = Outbox(lambda _: asyncio.Event().wait())
    asyncio.run(fill())
    assert (len(outbox._messages), outbox._messages[0]) == (64, "an answer")
    assert "9999" in outbox._messages[-1]


def test_a_closed_socket_is_freed_without_a_full_collection(server, client):
    """The server makes one very seldom, since it stops every table."""

    def left():
        return sum(type(one).__module__ in modules for one in gc.get_objects())

    modules = ("catchten.server.serving", "catchten.server.outbox", "catchten.server.turnstile")
    table = client().open().id
    gc.collect()
    gc.disable()
    try:
        before = left()
        for _ in range(10):
            guest = client()
            guest.attend(table)
            guest.close()
        eventually(lambda: left() < before + 5)
    finally:
        gc.enable()
