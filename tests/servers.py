"""Servers on loopback, and a client that speaks their protocol."""

import hashlib
import io
import itertools
import json
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
import threading
import time
import zipfile
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import httpx
import pytest
from helpers import CATCHTEN
from websockets.sync.client import connect

from catchten.server.backend import Backend
from catchten.server.hosting import Hosting
from catchten.server.limits import Limits
from catchten.server.serving import Server, listen
from catchten.server.sql.database import Database
from catchten.tables import events as e
from catchten.tables.log import to_writes
from catchten.tables.table import Table
from catchten.tables.timers import Timeouts

_TLS = httpx.create_ssl_context()  # each client would otherwise read all the certificates again


def needs(program, *folders):
    """The program's path. Without it a test is skipped, except in CI."""
    path = shutil.which(program, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        Database(str(path := Path(folder, "db"))).close()
        return path.read_bytes()


def migrated(path):
    """The path, with a copy of an empty database if it had none. Migrating each is slow."""
    if not Path(path).exists():
        Path(path).touch(0o600)
        Path(path).write_bytes(_empty_database())
    return path


class ThreadServer:
    """A server in this process, so that a test can reach inside it."""

    def __init__(self, database, timeouts=None, club=None, **options):
        options.setdefault("limits", Limits(100))  # all the tests come from one address
        url = str(database) if "://" in str(database) else f"sqlite:///{migrated(database)}"
        self.store = Database(url)
        self.backend = Backend(self.store, timeouts or Timeouts(), club=club)
        self.hosting = Hosting(self.backend, **options)
        ready = threading.Event()
        self.server = Server(self.hosting, [listen("127.0.0.1", 0)], ready.set)
        self.port, self.url = self.server.port, f"http://127.0.0.1:{self.server.port}/"
        self.thread = threading.Thread(target=self.server.run_until_stopped, daemon=True)
        self.thread.start()
        assert ready.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.server.should_exit = True
        self.thread.join()


class ProcessServer:
    """The real command."""

    def __init__(self, *words, port=0, command=CATCHTEN, **env):
        self.command = command
        self.words, self.env, self.port = words, env, port
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, *map(str, self.words), "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            start_new_session=True,
            env={**os.environ, **self.env},
        )
        greeting = next(line for line in self.process.stdout if "Ctrl-C" in line)
        self.printed = next(word for word in greeting.split() if word.startswith("http"))
        self.url = self.printed.split("?")[0]
        self.port = httpx.URL(self.url).port

    def kill(self):
        if os.name == "posix":
            os.killpg(self.process.pid, signal.SIGKILL)  # with its children: uv starts one
        self.process.kill()
        return self.process.communicate()[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.kill()


def player_of(token):
    return hashlib.sha256(token.encode()).hexdigest()


def new_token():
    return secrets.token_urlsafe(24)


def lay_table(store, game, *tokens, names=None, table_id=None, **setup):
    """Store a table at which `game` has been played so far. Seats with no token get bots."""
    setup = e.Setup(**vars(game.rules), **{"level": "beginner", **setup})
    names = names or ["Ada", "Bruno", "Clara", "Elsa", "Flora", "Leo", "Nora", "Oscar"]
    host = player_of(next(filter(None, tokens)))
    events = [e.Opened(host=host, code="ABCDEFGH", setup=setup, start=list(game.start))]
    for seat, token in itertools.zip_longest(range(setup.players), tokens):
        who = {"player": player_of(token)} if token else {"bot": setup.level}
        events.append(e.Seated(seat=seat, name=names[seat], **who))
    for deal in game.deals:
        events += [e.Dealt.of(deal), *(e.Played(card=str(card)) for _, card in deal.plays)]
    table = Table(table_id or secrets.token_hex(10))
    store.append(to_writes(table, events, time.time()))
    return table.id


class Client:
    """One browser: a cookie, and a socket to one table."""

    def __init__(self, url, token=None):
        self.url, self.http = (
            url,
            httpx.Client(base_url=url, trust_env=False, timeout=90, verify=_TLS),
        )
        self.http.cookies.set("catchten", token or new_token(), domain=httpx.URL(url).host)
        self.heard, self.closing = [], ExitStack()

    @property
    def token(self):
        return self.http.cookies["catchten"]

    def page(self, path):
        """Without its head, which has every word of the catalogue in it."""
        return self.http.get(path).text.partition("<main>")[2]

    def export(self, **query):
        """Each file of the export, by its name."""
        archive = zipfile.ZipFile(io.BytesIO(self.http.get("api/me/export", params=query).content))
        return {name: archive.read(name) for name in archive.namelist()}

    def open(self, name="Host", start=False, **setup):
        answer = self.http.post("api/tables", json={"name": name, "start": start, "setup": setup})
        return self.attend(answer.json()["id"])

    def attend(self, table_id, **options):
        self.id = table_id
        address = f"ws{self.url[4:]}api/tables/{table_id}/socket"
        headers = {"cookie": f"catchten={self.token}"}
        self.socket = self.closing.enter_context(
            connect(address, additional_headers=headers, proxy=None, max_queue=None, **options)
        )
        self.receive()
        return self

    def close(self):
        self.closing.close()

    def receive(self):
        message = json.loads(self.socket.recv(timeout=60))
        self.heard.append(message)
        if message["type"] == "table":
            self.table, self.you = message["table"], message["you"]
        return message

    def until(self, true):
        while not true():
            self.receive()
        return self

    def raw(self, text):
        """Send anything, and return `ack`, `pong` or the code of the refusal."""
        self.socket.send(text)
        while (message := self.receive())["type"] == "table":
            pass
        return message.get("code", message["type"])

    def sync(self):
        self.raw('{"type": "ping"}')
        return self

    def send(self, kind, **fields):
        command = {"v": 1, "id": secrets.token_hex(6), "seq": self.table["seq"], "type": kind}
        return self.raw(json.dumps({**command, **fields}))

    def play(self):
        self.until(lambda: self.you["legal"])
        assert self.send("play", card=self.you["legal"][0]) == "ack"

    def finish(self):
        """Play to the end of the game, against bots."""
        while True:
            self.until(lambda: self.you["legal"] or self.table["phase"] != "playing")
            if self.table["phase"] == "finished":
                return self
            if self.you["legal"]:
                self.play()
            else:
                self.send("ready")
                self.until(lambda: self.table["phase"] == "playing")
