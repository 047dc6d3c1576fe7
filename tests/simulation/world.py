"""A server, devices and their browsers, with time and chance in the test's hands.

Each call returns once its work is done, and no real time is spent waiting.
"""

import asyncio
import io
import json
import random
import re
import tempfile
import zipfile
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from shutil import copy

from servers import migrated

from catchten.app.core.clock import Clock
from catchten.tables.timers import Timeouts
from simulation.cheap import little_thought
from simulation.hosts import Device, Server
from simulation.loop import VirtualLoop

START = datetime(2027, 1, 4, 12, tzinfo=UTC).timestamp()
HOUR, DAY = 3600, 24 * 3600
BEAT = 2  # seconds between two writes of the play clock, which may miss a shorter outage


class World:
    """`outages` are the spans of dates in which the server was away or could store nothing."""

    def __init__(self, seed=0, club="The Thistle", timeouts=None, database=None, start=START):
        self.chance, self.loop, self._start = random.Random(seed), VirtualLoop(), start
        self.pages, self.devices, self.outages, self.requests = [], [], [], 0
        with ExitStack() as self._closing:
            folder = self._closing.enter_context(tempfile.TemporaryDirectory())
            self._closing.enter_context(little_thought())
            path = Path(folder, "world.db")
            self.server = Server(
                self,
                copy(database, path) if database else migrated(path),
                club,
                timeouts or Timeouts(),
            )
            self.run(self.server.start())
            self._closing = self._closing.pop_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._kill()
        self.server.close()
        self.loop.close()
        self._closing.close()

    @property
    def now(self):
        return self._start + self.loop.time()

    def new_clock(self):
        return Clock(lambda: self.now, self.loop.time)

    def run(self, work):
        task, end = (
            asyncio.ensure_future(work, loop=self.loop),
            self.loop.call_later(2 * HOUR, self.loop.stop),
        )
        try:
            return self.loop.run_until_complete(task)
        except RuntimeError as error:
            raise (
                error if task.done() else AssertionError(f"it never ends: {_waiting_at(task)}")
            ) from None
        finally:
            end.cancel()

    def wait(self, seconds):
        self.run(asyncio.sleep(seconds))

    def until(self, true, seconds=120):
        """Returns the seconds that it took."""
        began = self.now
        while not true():
            assert self.now < began + seconds, "it never happened"
            self.wait(min(1, 0.02 + (self.now - began) / 4))
        return self.now - began

    def _kill(self):
        self.server.kill()
        while tasks := asyncio.all_tasks(self.loop):
            for task in tasks:
                task.cancel()
            self.run(asyncio.wait(tasks, timeout=0.01))
        self.pages.clear()

    def restart(self, seconds=0):
        """Kill the server and the devices' workers, and start them again after so long."""
        began = self.now
        self._kill()
        self.loop.jump(seconds)
        for host in (self.server, *self.devices):
            self.run(host.start())
        self.outages.append((began, self.now))

    def sleep(self, seconds):
        """Suspend every machine for so long."""
        self.outages.append((self.now, self.now + seconds))
        self.loop.jump(seconds)

    @contextmanager
    def nothing_stored(self):
        """Another program locks the database, and the devices' disks are full."""
        began = self.now
        self.server.sql.execute("BEGIN IMMEDIATE")
        for device in self.devices:
            device.disk.full = True
        try:
            yield
        finally:
            self.server.sql.execute("ROLLBACK")
            for device in self.devices:
                device.disk.full = False
            self.outages.append((began, self.now))

    def playable(self, since, until):
        """The seconds between two dates in which a card could have been stored."""
        lost = (
            min(until, end) - max(since, began) for began, end in self.outages if end - began > BEAT
        )
        return until - since - sum(max(0, one) for one in lost)

    def browser(self, name="Ada", language="en"):
        return Browser(self, self.server, name, language)

    def device(self, name="Ada", stored=()):
        """A browser with the static site."""
        self.devices.append(device := Device(self, stored))
        self.run(device.start())
        return Browser(self, device, name, "en")

    def member(self, name, key=""):
        one = self.browser(name)
        assert one.post("club/join", name=name, key=key).code == "ok"
        one.member = self.server.database.member_named(name).id
        return one

    def organiser(self, name="Boss"):
        return self.member(name, self.server.database.club_settings().organiser_key)


def _waiting_at(task):
    names, waiting = [], task.get_coro()
    while getattr(waiting, "cr_frame", None):
        names.append(f"{waiting.cr_frame.f_code.co_name}:{waiting.cr_frame.f_lineno}")
        waiting = waiting.cr_await
    return " > ".join(names)


class Reply:
    """Its keys are those of its JSON. `code` is `ok`, or that of the refusal."""

    def __init__(self, status, headers, body):
        self.status, self.headers, self.body = status, headers, body

    @cached_property
    def data(self):
        return (
            json.loads(self.body or "{}") if "json" in self.headers.get("content-type", "") else {}
        )

    def __getitem__(self, key):
        assert key in self.data, self.body[:300]
        return self.data[key]

    @property
    def code(self):
        return "ok" if self.status < 400 else self.data.get("code", str(self.status))

    @property
    def text(self):
        """A page without its head, which has every word of the catalogue in it."""
        return self.body.decode().partition("<main>")[2]

    @property
    def files(self):
        archive = zipfile.ZipFile(io.BytesIO(self.body))
        return {name: archive.read(name) for name in archive.namelist()}


class Browser:
    def __init__(self, world, host, name, language):
        self.world, self.host, self.name, self.language = world, host, name, language
        self.clear_cookies()

    def __repr__(self):
        return self.name

    def clear_cookies(self):
        self.cookies = {"catchten": self.world.chance.randbytes(16).hex()}

    def request_id(self):
        self.world.requests += 1
        return f"r{self.world.requests}"

    async def fetch(self, method, url, body=b"", request_id=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        return Reply(
            *await self.host.answer(self, method, url, data, request_id or self.request_id())
        )

    def page(self, path):
        return self.world.run(self.fetch("GET", f"/{path}"))

    def get(self, path):
        return self.page(f"api/{path}")

    def post(self, path, body=None, /, **fields):
        return self.world.run(self.fetch("POST", f"/api/{path}", fields if body is None else body))

    def open(self, start=False, rated=False, **setup):
        """Open a table, and its page."""
        more = {"rated": True} if rated else {}
        return self.attend(
            self.post("tables", name=self.name, start=start, setup=setup, **more)["id"]
        )

    def attend(self, table_id):
        page = Page(self, table_id)
        self.world.run(page.opened())
        return page

    def follow(self, path):
        """Open a table's link, as a browser does."""
        return self.attend(re.search('data-table="(.*?)"', self.page(path).text)[1])

    def games(self):
        """The ids of the games under Your games."""
        return re.findall('id="game-(.*?)"', self.page("games").text)

    def export(self):
        return self.get("me/export").body

    def link_to(self, other):
        """Follow the other browser's private link."""
        return self.post("me/link", key=other.get("me/link")["url"].split("#")[1])


class Page:
    """A table's page. `table` and `you` are its latest update, and `text` is that as it came."""

    def __init__(self, browser, table_id):
        self.browser, self.world, self.id = browser, browser.world, table_id
        self.text, self._update, self.errors, self.closed_at = None, None, [], None
        self._inbox, self._answers, self._first = asyncio.Queue(), {}, asyncio.Event()
        serving = browser.host.serve(browser, table_id, self._inbox, self._hear)
        self._task = self.world.loop.create_task(serving)
        self._task.add_done_callback(self._ended)
        self.world.pages.append(self)

    def _ended(self, task):
        self._first.set()
        self.closed_at = self.world.now
        if self in self.world.pages:
            self.world.pages.remove(self)
        for answer in self._answers.values():
            answer.done() or answer.set_result("closed")
        self._answers.clear()

    async def opened(self):
        await self._first.wait()

    def _hear(self, text):
        if text.startswith('{"type":"table"'):
            self.text, self._update = text, None
            self._first.set()
        elif answer := self._answers.pop((message := json.loads(text)).get("id"), None):
            answer.done() or answer.set_result(message.get("code", "ack"))
        elif "code" in message:
            self.errors.append(message["code"])
            if message["code"] in ("signed_out", "no_table"):
                self._inbox.put_nowait(None)

    @property
    def update(self):
        self._update = self._update or json.loads(self.text)
        return self._update

    table = property(lambda self: self.update["table"])
    you = property(lambda self: self.update["you"])
    phase = property(lambda self: self.table["phase"])
    is_open = property(lambda self: not self._task.done())

    async def command(self, kind, command_id=None, **fields):
        """Returns `ack`, or the code of the refusal."""
        if not self.is_open:
            return "closed"
        command_id = command_id or self.browser.request_id()
        self._answers[command_id] = answer = self.world.loop.create_future()
        envelope = {"v": 1, "id": command_id, "seq": self.table["seq"], "type": kind}
        self._inbox.put_nowait(json.dumps(envelope | fields))
        done, _ = await asyncio.wait([answer], timeout=1)
        return answer.result() if done else "unanswered"

    def send(self, kind, **fields):
        answer = self.world.run(self.command(kind, **fields))
        self.world.wait(0.1)  # the bots answer, and a socket allows twenty messages a second
        return answer

    def close(self):
        self.world.run(self.closed())

    async def closed(self):
        self._inbox.put_nowait(None)
        await asyncio.wait([self._task], timeout=1)

    def step(self):
        """Play a card or ask for the next deal. Returns whether there was either to do."""
        seats = self.you["seats"]
        if self.you["legal"]:
            self.send("play", card=self.you["legal"][0])
        elif self.phase == "between" and seats and not self.table["seats"][seats[0]]["ready"]:
            self.send("ready")
        else:
            return False
        return True

    def finish(self):
        play_until(lambda: self.phase == "finished", self)
        return self


def play_until(true, *pages):
    """The pages play their first legal cards."""
    world = pages[0].world
    began = world.now
    while not true():
        assert world.now < began + 600, "it never happened"
        if not any(page.step() for page in pages if page.is_open):
            world.wait(0.25)


def finish(*pages):
    play_until(lambda: all(page.phase == "finished" for page in pages), *pages)
