"""Several processes behind one port. Each is a node of its own, as on another machine.

The first process only accepts connections and hands them on. All the sockets of one table go to
one worker, so that its cards need not pass through the database to reach its players.
"""

import asyncio
import errno
import itertools
import multiprocessing
import re
import signal
import socket
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess

import uvloop

from catchten.server import limits
from catchten.server.hosting import Hosting
from catchten.server.serving import Server

_TABLE = re.compile(rb"[A-Z]+ \S*/(?:tables|t)/([0-9a-f]{20})")
_MOST_UNDER_WAY = 64  # on one channel; so few that a worker always has room for its receipts
_FULL = (errno.EAGAIN, errno.EMSGSIZE, errno.ENOBUFS)  # the last two are how macOS says it


class _Channel:
    """The dispatcher's end of the line to a worker, which answers each connection with a byte."""

    def __init__(self, end: socket.socket) -> None:
        self._end, self._room = end, asyncio.Semaphore(_MOST_UNDER_WAY)
        self._receipts: deque[asyncio.Future[bool]] = deque()

    async def deliver(self, connection: socket.socket) -> bool:
        """Whether the worker took it. On macOS a socket that is closed on its way can be lost."""
        async with self._room:
            while True:
                try:
                    socket.send_fds(self._end, [b"."], [connection.fileno()])
                    break
                except OSError as error:
                    if error.errno not in _FULL:
                        return False
                await asyncio.sleep(0.05)
            self._receipts.append(receipt := asyncio.Future[bool]())
            return await receipt

    async def listen(self) -> None:
        """Take the worker's receipts, until it has gone."""
        with suppress(OSError):
            while taken := await asyncio.get_running_loop().sock_recv(self._end, _MOST_UNDER_WAY):
                for _ in taken:
                    self._receipts.popleft().set_result(True)
        while self._receipts:
            self._receipts.popleft().set_result(False)


class Dispatcher:
    """Starts worker processes and shares connections among them.

    Each runs `work` on its channel.
    """

    def __init__(
        self, listeners: list[socket.socket], count: int, work: Callable[[socket.socket], None]
    ) -> None:
        self._listeners, self._count, self._work = listeners, count, work
        self._processes: dict[int, BaseProcess] = {}
        self._channels: dict[int, _Channel] = {}  # of the workers that are ready
        self._turns = itertools.count()

    def run(self, on_ready: Callable[[], None]) -> None:
        try:
            with suppress(KeyboardInterrupt, asyncio.CancelledError):
                uvloop.run(self._serve(on_ready))
        finally:
            for process in self._processes.values():
                process.terminate()
            for process in self._processes.values():
                process.join()

    async def _serve(self, on_ready: Callable[[], None]) -> None:
        if serving := asyncio.current_task():
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
        async with asyncio.TaskGroup() as tasks:
            for number in range(self._count):
                tasks.create_task(self._keep_running(number))
            while len(self._channels) < self._count:
                await asyncio.sleep(0.05)
                if any(process.exitcode is not None for process in self._processes.values()):
                    sys.exit(1)  # it has said why, and would only fail again
            for listener in self._listeners:
                tasks.create_task(self._accept(listener, tasks))
            on_ready()

    async def _keep_running(self, number: int) -> None:
        loop = asyncio.get_running_loop()
        while True:
            ours, theirs = socket.socketpair()
            with ours:
                with theirs:
                    spawning = multiprocessing.get_context("spawn")
                    self._processes[number] = spawning.Process(target=self._work, args=[theirs])
                    self._processes[number].start()
                ours.setblocking(False)
                with suppress(OSError):
                    if await loop.sock_recv(ours, 1):  # its first byte says that it is ready
                        self._channels[number] = _Channel(ours)
                        await self._channels[number].listen()
                self._channels.pop(number, None)
            await asyncio.sleep(1)

    async def _accept(self, listener: socket.socket, tasks: asyncio.TaskGroup) -> None:
        listener.setblocking(False)
        while True:
            try:
                connection, _ = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # as when it is out of files
                await asyncio.sleep(0.1)
            else:
                tasks.create_task(self._hand_on(connection))

    async def _hand_on(self, connection: socket.socket) -> None:
        loop, readable = asyncio.get_running_loop(), asyncio.Event()
        with connection, suppress(OSError):
            loop.add_reader(connection.fileno(), readable.set)
            try:
                await asyncio.wait_for(readable.wait(), limits.REQUEST_SECONDS)
            finally:
                loop.remove_reader(connection.fileno())
            table = _TABLE.match(connection.recv(512, socket.MSG_PEEK))
            first = int(table[1], 16) if table else next(self._turns)
            for number in range(first, first + self._count):  # any worker can serve anyone
                channel = self._channels.get(number % self._count)
                if channel and await channel.deliver(connection):
                    return


class Worker(Server):
    """Serves the connections that the dispatcher sends, and stops when that has gone."""

    def __init__(self, hosting: Hosting, channel: socket.socket) -> None:
        super().__init__(hosting, [], self._begin)
        self._channel = channel
        self._opening: set[asyncio.Task[object]] = set()

    def _begin(self) -> None:
        self._channel.setblocking(False)
        asyncio.get_running_loop().add_reader(self._channel, self._take)
        self._channel.send(b".")

    def _take(self) -> None:
        loop = asyncio.get_running_loop()
        with suppress(BlockingIOError):
            with suppress(ConnectionError):  # the dispatcher has gone, and left receipts unread
                while (taken := socket.recv_fds(self._channel, 1, 1))[0]:
                    for file in taken[1]:
                        opening = loop.connect_accepted_socket(
                            self.protocol, socket.socket(fileno=file)
                        )
                        self._opening.add(task := loop.create_task(opening))
                        task.add_done_callback(self._opening.discard)
                    self._channel.send(b".")
            loop.remove_reader(self._channel)
            self.should_exit = True
