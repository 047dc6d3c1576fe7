"""PostgreSQL and nginx, each on loopback in a temporary folder."""

import os
import re
import secrets
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest
from helpers import ROOT
from servers import needs


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(true, seconds=30):
    end = time.monotonic() + seconds
    while not true():
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)


class Postgres:
    def __enter__(self):
        self.bin = Path(needs("initdb", *Path("/usr/lib/postgresql").glob("*/bin"))).parent
        self.folder, self.port = tempfile.mkdtemp(prefix="catchten-pg-"), free_port()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", f"{self.folder}/log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        url, name = f"postgresql://test@127.0.0.1:{self.port}/", f"t{secrets.token_hex(6)}"
        with psycopg.connect(url + "postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return url + name

    def _run(self, program, *words):
        command = [self.bin / program, "-D", self.folder, *words]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


@contextmanager
def nginx(folder, port, upstream, read_timeout):
    """With the configuration in docs/hosts/hosting.md, and a certificate made for the occasion."""
    program = needs("nginx", "/usr/sbin")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=whist.test -keyout key.pem -out cert.pem"
    subprocess.run(
        [needs("openssl"), *request.split()], cwd=folder, check=True, capture_output=True
    )
    config = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosts/hosting.md").read_text(), re.S)[1]
    for old, new in (
        ("listen 443", f"listen 127.0.0.1:{port}"),
        ("127.0.0.1:8041", f"127.0.0.1:{upstream}"),
        ("/etc/ssl/whist", str(folder)),
        ("proxy_read_timeout 60s", f"proxy_read_timeout {read_timeout}s"),
    ):
        assert old in config
        config = config.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temp = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    head = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{head} http {{ access_log off; {temp}\n{config} }}")
    with subprocess.Popen([program, "-e", folder / "log", "-c", folder / "nginx.conf"]) as process:
        try:
            eventually((folder / "pid").exists)
            yield
        finally:
            process.terminate()


@contextmanager
def pgbouncer(postgres):
    """In session mode, as docs/hosts/hosting.md asks. Yields its port."""
    program, port = needs("pgbouncer", "/usr/sbin"), free_port()
    config = Path(postgres.folder) / "pgbouncer.ini"
    config.write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=test\n[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = any\npool_mode = session\n"
    )

    def listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([program, "--quiet", config], user=postgres.user) as process:
        try:
            eventually(listening)
            yield port
        finally:
            process.kill()


@contextmanager
def second_host():
    """Two network namespaces on one cable. Yields their command prefixes, and the first's IP."""
    ip, names = needs("ip", "/usr/sbin"), [f"whist-{secrets.token_hex(4)}" for _ in range(2)]
    if subprocess.run([ip, "netns", "add", names[0]], capture_output=True).returncode:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("network namespaces need root")
    steps = [
        f"netns add {names[1]}",
        f"-n {names[0]} link add eth0 type veth peer eth0 netns {names[1]}",
    ]
    for number, name in enumerate(names, 20):
        steps += [f"-n {name} address add 192.168.41.{number}/24 dev eth0"]
        steps += [f"-n {name} link set {link} up" for link in ("lo", "eth0")]
    try:
        for step in steps:
            subprocess.run([ip, *step.split()], check=True)
        yield *([ip, "netns", "exec", name] for name in names), "192.168.41.20"
    finally:
        for name in names:
            subprocess.run([ip, "netns", "delete", name])
