"""How connections pass from the first process to the workers."""

import asyncio
import errno
import os
import select
import signal
import socket
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from servers import ProcessServer
from services import eventually

workers = pytest.importorskip("catchten.server.workers")  # Windows has none
REQUEST = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it finds the workers through /proc")


async def open_before_and_after_the_receipt():
    """Hand one connection on, with this test in the worker's place."""
    (ours, theirs), (connection, browser) = socket.socketpair(), socket.socketpair()
    with ours, theirs, connection, browser:
        ours.setblocking(False)
        theirs.settimeout(10)
        dispatcher = workers.Dispatcher([], 1, print)
        dispatcher._channels[0] = channel = workers._Channel(ours)
        listening = asyncio.create_task(channel.listen())
        browser.sendall(REQUEST)
        handing = asyncio.create_task(dispatcher._hand_on(connection))
        _, [file], *_ = await asyncio.to_thread(socket.recv_fds, theirs, 1, 1)
        with socket.socket(fileno=file) as received:
            assert received.recv(512) == REQUEST
        before = connection.fileno() >= 0
        theirs.send(b".")
        await asyncio.wait_for(handing, 10)
        theirs.close()
        await listening
        return before, connection.fileno() >= 0


def test_a_connection_stays_open_until_the_worker_has_it():
    assert asyncio.run(open_before_and_after_the_receipt()) == (True, False)


@pytest.mark.parametrize("name", ["EAGAIN", "EMSGSIZE", "ENOBUFS"])
def test_a_full_channel_is_tried_again_however_the_system_says_it(monkeypatch, name):
    real = socket.send_fds

    def full_once(*_):
        monkeypatch.setattr("socket.send_fds", real)
        raise OSError(getattr(errno, name), name)

    monkeypatch.setattr("socket.send_fds", full_once)
    assert asyncio.run(open_before_and_after_the_receipt()) == (True, False)


def workers_of(server):
    pid = server.process.pid
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [int(one) for one in children if "spawn_" in Path(f"/proc/{one}/cmdline").read_text()]


@on_linux
@pytest.mark.parametrize("then", ["SIGCONT", "SIGKILL"])
def test_no_connection_is_lost_that_waits_for_a_stalled_worker(postgres, then):
    words = ("serve", "--workers", 2, "--database", postgres.new_database())
    with ProcessServer(*words) as server, ExitStack() as closing:
        os.kill(stalled := workers_of(server)[0], signal.SIGSTOP)
        browsers = []
        for _ in range(300):
            browser = closing.enter_context(
                socket.create_connection(("127.0.0.1", server.port), 30)
            )
            browser.sendall(REQUEST.replace(b"/healthz", b"/none"))
            browsers.append(browser)
        eventually(lambda: select.select(browsers[-2:], [], [], 0)[0])  # the other has had its half
        os.kill(stalled, getattr(signal, then))
        assert {browser.recv(12) for browser in browsers} == {b"HTTP/1.1 404"}


@on_linux
def test_workers_stop_quietly_when_the_first_process_dies_with_receipts_unread(postgres):
    with ProcessServer("serve", "--workers", 2, "--database", postgres.new_database()) as server:
        files = Path(f"/proc/{server.process.pid}/fd")
        pids, idle = workers_of(server), len(list(files.iterdir()))
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        with socket.create_connection(("127.0.0.1", server.port), 30) as browser:
            browser.sendall(REQUEST)
            eventually(lambda: len(list(files.iterdir())) > idle)
            time.sleep(0.5)  # for it to be sent on, which nothing shows
            server.process.send_signal(signal.SIGSTOP)
            for pid in pids:
                os.kill(pid, signal.SIGCONT)
            assert browser.recv(12) == b"HTTP/1.1 200"
        server.process.kill()
        assert server.process.communicate(timeout=30)[0] == ""  # it ends when they have all gone
