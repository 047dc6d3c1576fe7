"""Serve the client's files from memory: for good under their hash, and at their plain addresses."""

import gzip
from functools import cache
from pathlib import Path, PurePosixPath

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from catchten.client import tree

PREFIX = "/static/"
_FOR_GOOD = "public, max-age=31536000, immutable"
# An installed app is known by its manifest's address, so that and its icons can have no hash.
_PLAIN = dict.fromkeys((".webmanifest", ".png"), "public, max-age=86400")


@cache
def _packed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


class Files:
    def __init__(self, folder: Path = tree.STATIC) -> None:
        self._contents, self._version = tree.contents(folder), tree.version(folder)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET":
            await self._answer(scope)(scope, receive, send)
        elif scope["type"] == "http":
            await Response(status_code=405)(scope, receive, send)

    def _answer(self, scope: Scope) -> Response:
        path, asked = scope["path"].removeprefix(PREFIX), Headers(scope=scope)
        name = path.removeprefix(f"{self._version}/")
        if (content := self._contents.get(name)) is None:  # as is all under another version's hash
            return PlainTextResponse("Not Found", 404, {"cache-control": "no-store"})
        suffix = PurePosixPath(name).suffix
        headers = {
            "cache-control": _PLAIN.get(suffix, "no-cache") if name == path else _FOR_GOOD,
            "etag": f'W/"{self._version}"',
            "vary": "accept-encoding",
        }
        if self._version in asked.get("if-none-match", ""):
            return Response(None, 304, headers)
        if suffix != ".png" and "gzip" in asked.get("accept-encoding", ""):
            content, headers["content-encoding"] = _packed(content), "gzip"
        return Response(content, 200, headers, tree.TYPES[suffix])
