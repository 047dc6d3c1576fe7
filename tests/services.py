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
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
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
    """With the configuration in docs/hosting.md, and a certificate made for the occasion."""
    program = needs("nginx", "/usr/sbin")
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=whist.test -keyout key.pem -out cert.pem"
    subprocess.run(
        [needs("openssl"), *request.split()], cwd=folder, check=True, capture_output=True
    )
    config = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.S)[1]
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
