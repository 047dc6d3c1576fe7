"""One player's way to a server: requests, and a table's socket that mends itself."""

import json
import random
import secrets
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from catchten.rules import CatchTenError

RETRY_SECONDS = 600  # seconds for which a server that has gone is tried again
_PASSING = ("storage", "too_many", "too_many_open")


class Remote:
    """One player's client for a server.

    `root` ends in a slash. `on_lost` is called whenever the server must be tried again.
    """

    def __init__(self, root: str, language: str, on_lost: Callable[[], None]) -> None:
        self.root, self.on_lost = root, on_lost
        self.headers = {
            "cookie": f"catchten={secrets.token_urlsafe(24)}",
            "accept-language": language,
        }
        self.direct = urlsplit(root).hostname in ("localhost", "127.0.0.1", "::1")  # by no proxy

    def post(self, path: str, body: object) -> Any:
        headers = {**self.headers, "content-type": "application/json"}
        request = urllib.request.Request(
            f"{self.root}api/{path}", json.dumps(body).encode(), headers
        )
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({} if self.direct else None)
        )
        try:
            with opener.open(request, timeout=60) as answer:
                return json.loads(answer.read() or "null")
        except (OSError, ValueError) as error:
            if isinstance(error, HTTPError) and error.headers.get_content_subtype() == "json":
                raise CatchTenError("server_refused", cause=json.load(error)["message"]) from None
            raise CatchTenError("cannot_reach", url=self.root, cause=str(error)) from None

    def connect_to(self, table_id: str) -> "Table":
        return Table(self, table_id)


class Table:
    """A table's socket, which reconnects by itself. `update` is always the latest that has come."""

    def __init__(self, remote: Remote, table_id: str) -> None:
        self._remote, self._url = remote, f"ws{remote.root[4:]}api/tables/{table_id}/socket"
        self._socket: ClientConnection | None = None
        self._unanswered: str | None = None
        self.update: Any = None
        self.wait()

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def wait(self) -> None:
        """Wait for the next update, and take any that have piled up behind it too."""
        while self._receive()["type"] != "table":
            pass
        with suppress(TimeoutError):
            while True:
                self._receive(timeout=0)

    def send(self, command: dict[str, Any]) -> Any:
        """Send a command, and return its refusal, if any.

        It is sent until it is answered, and applied once.
        """
        name = secrets.token_hex(8)
        self._unanswered = json.dumps(
            {"v": 1, "id": name, "seq": self.update["table"]["seq"], **command}
        )
        if self._socket:
            with suppress(OSError, WebSocketException):
                self._socket.send(self._unanswered)
        while (message := self._receive()).get("id") != name:
            pass
        self._unanswered = None
        return message if message["type"] == "error" else None

    def _receive(self, timeout: float | None = None) -> Any:
        lost_at, pause = None, 0.2
        while True:
            try:
                if not self._socket:
                    self._socket = self._connect()
                message = json.loads(self._socket.recv(timeout))
                if message["type"] == "table":
                    self.update = message
                elif message["type"] == "error" and message["code"] in _PASSING:
                    raise ConnectionError(message["message"])
                elif message["type"] == "error" and message["id"] is None:
                    raise CatchTenError("server_refused", cause=message["message"])
                return message
            except (OSError, WebSocketException) as error:
                if isinstance(error, TimeoutError) and timeout is not None:
                    raise
                self.close()
                lost_at = lost_at or time.monotonic()
                if not self.update or time.monotonic() - lost_at > RETRY_SECONDS:
                    raise CatchTenError(
                        "cannot_reach", url=self._remote.root, cause=str(error)
                    ) from None
                self._remote.on_lost()
                time.sleep((pause := min(2 * pause, 5)) * random.uniform(0.5, 1.5))

    def _connect(self) -> ClientConnection:
        remote = self._remote
        socket = connect(
            self._url,
            additional_headers=remote.headers,
            proxy=None if remote.direct else True,
            max_queue=None,  # or a bot that thinks for long would miss the server's pings
        ).__enter__()
        if self._unanswered:
            socket.send(self._unanswered)
        return socket
