"""An address on the internet, from stand-ins for the tunnel programs behind a real TLS proxy."""

import socket

import httpx
import pytest
from helpers import catchten
from servers import ProcessServer, ThreadServer
from services import eventually
from stand_ins import TunnelProgram

from catchten.server.limits import Limits

HOSTS = {"cloudflared": "four-odd-words.trycloudflare.com", "tailscale": "pc.tail1234.ts.net"}


@pytest.fixture(params=HOSTS)
def program(request, tmp_path, monkeypatch):
    made = TunnelProgram(tmp_path, request.param, HOSTS[request.param])
    monkeypatch.setenv("PATH", made.path)
    monkeypatch.setattr("catchten.server.tunnel._MAC_APP", made.path)
    return made


def outside(program, **headers):
    address, headers = f"https://127.0.0.1:{program.port}/", {"host": program.host, **headers}
    return httpx.Client(base_url=address, headers=headers, verify=False, trust_env=False)


def is_open(program):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", program.port)) == 0


@pytest.fixture
def owner(tmp_path, client):
    with ThreadServer(tmp_path / "db", owner_key="key", limits=Limits(), metrics=True) as server:
        (one := client(at=server)).http.get("?key=key")
        yield one.open("Ada", players=2)


def test_the_owner_opens_and_closes_an_address_that_invitations_then_use(program, owner, client):
    invite = f"api/tables/{owner.id}/invite"
    assert owner.http.get(invite).json()["tunnel"] == "closed"
    assert httpx.post(f"{owner.url}api/tunnel", trust_env=False).status_code == 403
    assert not is_open(program)
    for _ in range(2):  # a double tap
        assert owner.http.post("api/tunnel").status_code == 204
    link = owner.http.get(invite).json()
    assert (link["url"], link["tunnel"]) == (f"{program.url}t/{owner.id}", "open")
    page = outside(program).get(f"t/{owner.id}")
    assert f'content="{link["url"]}"' in page.text
    assert "Secure" in page.headers["set-cookie"]
    owner.http.post("api/tunnel/close")
    eventually(lambda: not is_open(program))
    assert owner.http.get(invite).json()["url"] is None


def test_nothing_through_the_tunnel_is_the_owners_computer(program, owner):
    owner.http.post("api/tunnel")
    local = dict.fromkeys(("x-forwarded-for", "cf-connecting-ip", "visitor"), "127.0.0.1")
    guest = outside(program, **local, cookie="owner=key")
    assert "owner=" not in guest.get("?key=key").headers.get("set-cookie", "")
    for path in ("api/network", "api/tunnel/close", f"api/tables/{owner.id}/guests"):
        assert guest.post(path).json()["code"] == "owner_only"
    assert guest.get("", headers={"host": "localhost"}).status_code == 403
    assert guest.get("metrics").status_code == 403


def test_each_visitor_has_limits_of_their_own_whatever_they_claim(program, owner):
    owner.http.post("api/tunnel")

    def guess(visitor, claimed):
        claims = dict.fromkeys(("x-forwarded-for", "cf-connecting-ip"), f"198.51.100.{claimed}")
        return guest.post("api/join", json={"code": "A"}, headers={"visitor": visitor, **claims})

    guest = outside(program)
    assert [guess("203.0.113.7", n).status_code for n in range(40)][-1] == 429
    assert guess("203.0.113.8", 0).status_code == 404


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel"', "api.try"),
        ("https://a-b.trycloudflare.com\nERR Unable to establish connection", "Unable to"),
    ],
)
def test_a_program_that_gives_no_address_is_quoted(owner, tmp_path, monkeypatch, said, cause):
    (script := tmp_path / "cloudflared").write_text(f"#!/bin/sh\necho '{said}' >&2; exit 1")
    script.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    refusal = owner.http.post("api/tunnel", json={"program": "cloudflared"}).json()
    assert refusal["code"] == "tunnel_failed"
    assert cause in refusal["message"]


def test_share_prints_the_address_and_ends_with_the_server_even_if_that_is_killed(program):
    with ProcessServer("serve", "--share") as server:
        lines = iter(server.process.stdout)
        assert "Anyone who has the address" in next(lines)
        assert program.url in next(lines)
        assert outside(program).get("healthz").json() == {"status": "ok"}
        server.process.kill()
        eventually(lambda: not is_open(program))


def test_without_a_program_share_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = catchten("--tunnel", "cloudflared")
    assert (done.returncode, "not installed" in done.stderr) == (2, True)
    first, second = done.stdout.splitlines()
    assert "install cloudflared" in first
    assert "install Tailscale" in second
