"""Give the server an address on the internet, through a program that its owner has installed."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from catchten.rules import CatchTenError

Name = Literal["cloudflared", "tailscale"]
START_SECONDS = 30


class Program(NamedTuple):
    """How to run a program. It prints the `address`, and then says `ready`.

    It writes the visitor's own address in the `header`, in place of any that the visitor sent.
    """

    words: tuple[str, ...]
    address: str
    ready: str
    header: str
    download: str


PROGRAMS: dict[Name, Program] = {
    # With a configuration file of the owner's it would not make a quick tunnel. Its errors name
    # the host api.trycloudflare.com, and it prints its address before it has a connection.
    "cloudflared": Program(
        ("tunnel", "--config", os.devnull, "--no-autoupdate", "--url"),
        r"https://(?!api\.)[a-z0-9-]+\.trycloudflare\.com",
        "Registered tunnel connection",
        "cf-connecting-ip",
        "https://github.com/cloudflare/cloudflared/releases",
    ),
    # In the foreground, so that the funnel closes when the program ends.
    "tailscale": Program(
        ("funnel",),
        r"https://[a-z0-9.-]+\.ts\.net",
        "Press Ctrl+C to exit",
        "x-forwarded-for",
        "https://tailscale.com/download",
    ),
}
_MAC_APP = "/Applications/Tailscale.app/Contents/MacOS"  # which is not on the path


def installed() -> dict[Name, str]:
    """Find the programs that are on this computer."""
    folders = os.pathsep.join([*os.get_exec_path(), _MAC_APP])
    return {name: path for name in PROGRAMS if (path := shutil.which(name, path=folders))}


class Tunnel:
    """Runs one program at a time. `url` ends in a slash, and is None while the tunnel is closed.

    `port` is where the program is to deliver. Nothing else is sent there, so that a request on it
    is known to be from outside, whatever its headers say.
    """

    def __init__(self) -> None:
        self.port: int | None = None
        self.url: str | None = None
        self.header = ""
        self.on_change: Callable[[str | None], None] = lambda _: None
        self._process: subprocess.Popen[str] | None = None
        self._opening = asyncio.Lock()

    async def open(self, name: Name | None = None) -> None:
        """Start a program, or the first that is installed, and wait for its address."""
        async with self._opening:
            if self.url:
                return
            found = installed()
            if (name := name or next(iter(found), None)) not in found or not name:
                raise CatchTenError("no_tunnel_program")
            program, target = PROGRAMS[name], f"http://127.0.0.1:{self.port}"
            tether = sys.executable, "-I", Path(__file__).with_name("tether.py")
            self._process = process = subprocess.Popen(
                [*tether, found[name], *program.words, target],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
            )
            said, settled = deque[str](maxlen=4), asyncio.Event()
            loop = asyncio.get_running_loop()

            def change(url: str | None) -> None:
                if self._process is process and url != self.url:
                    self.url, self.header = url, program.header
                    self.on_change(url)
                settled.set()

            def tell(url: str | None) -> None:
                with suppress(RuntimeError):  # the server has stopped
                    loop.call_soon_threadsafe(change, url)

            threading.Thread(
                target=_follow, args=[process, program, said, tell], daemon=True
            ).start()
            with suppress(TimeoutError):
                await asyncio.wait_for(settled.wait(), START_SECONDS)
            if not self.url:
                self.close()
                raise CatchTenError("tunnel_failed", name=name, cause=" ".join(said.copy()))

    def close(self) -> None:
        process, was_open = self._process, self.url
        self._process = self.url = None
        if process and process.stdin:
            process.stdin.close()
        if was_open:
            self.on_change(None)


def _follow(
    process: subprocess.Popen[str],
    program: Program,
    said: deque[str],
    tell: Callable[[str | None], None],
) -> None:
    """Read all that a program prints. Its address is told once it is ready, and None at its end."""
    address = None
    with process:
        for line in process.stdout or ():
            said += [line.strip()[:300]] if line.strip() else []
            if not address and (found := re.search(program.address, line)):
                address = f"{found[0]}/"
            if address and program.ready in line:
                tell(address)
    tell(None)
