"""The files in `deploy`, and the versions that an install may choose."""

import json
import socket
import subprocess
import sys
import tomllib
from contextlib import contextmanager

import httpx
import pytest
from helpers import ROOT
from packaging.requirements import Requirement
from servers import needs
from services import eventually, free_port

TABLE, PLAYER = "0123456789abcdef0123", "127.0.0.77"


@contextmanager
def caddy(folder, upstream):
    """With our Caddyfile, on loopback alone. Yields its port, and writes `log` in the folder."""
    program, port, log = needs("caddy"), free_port(), folder / "log"
    ours = (ROOT / "deploy/Caddyfile").read_text()
    config = ours.replace("\n{\n", "\n{\n\tadmin off\n\tdefault_bind 127.0.0.1\n", 1)
    assert config != ours
    (folder / "Caddyfile").write_text(config)
    env = {"DOMAIN": f"http://127.0.0.1:{port}", "UPSTREAM": f"127.0.0.1:{upstream}"}
    with (
        log.open("w") as file,
        subprocess.Popen(
            [program, "run"], cwd=folder, env={**env, "HOME": str(folder)}, stderr=file
        ) as process,
    ):
        try:
            eventually(lambda: "serving initial" in log.read_text() or process.poll())
            assert process.poll() is None, log.read_text()
            yield port
        finally:
            process.terminate()


@pytest.mark.skipif(sys.platform != "linux", reason="it needs a second loopback address")
def test_caddy_logs_neither_table_nor_player_when_the_server_goes_away(tmp_path):
    upstream = socket.create_server(("127.0.0.1", 0))
    with upstream, caddy(tmp_path, upstream.getsockname()[1]) as port:
        with socket.create_connection(("127.0.0.1", port), 30, (PLAYER, 0)) as player:
            player.sendall(f"GET /t/{TABLE} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            with upstream.accept()[0] as server:  # it dies in the middle of an answer
                server.recv(4096)
                server.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nhalf")
            player.recv(4096)
        upstream.close()
        with httpx.Client(transport=httpx.HTTPTransport(local_address=PLAYER)) as browser:
            url = f"http://127.0.0.1:{port}/t/{TABLE}"
            assert browser.get(url, headers={"referer": url}).status_code == 502
    log = (tmp_path / "log").read_text()
    assert (TABLE in log, PLAYER in log) == (False, False), log
    assert 502 in [json.loads(line).get("status") for line in log.splitlines()]


def test_no_pydantic_is_allowed_whose_core_lacks_a_webassembly_wheel():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    [wanted] = [one for one in map(Requirement, project["dependencies"]) if one.name == "pydantic"]
    assert list(wanted.specifier.filter(["2.12.5", "2.13.5", "2.14.0"])) == ["2.14.0"]
