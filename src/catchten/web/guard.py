"""The checks that every request passes, and the headers that every answer carries."""

from urllib.parse import quote, unquote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from catchten.rules import CatchTenError
from catchten.service.connection import refusal
from catchten.service.errors import LimitError
from catchten.web.hosting import Hosting
from catchten.web.inline import BOOT_HASH
from catchten.web.limits import BODY_BYTES, UPLOADS, client_of
from catchten.web.network import is_address, is_local
from catchten.web.statuses import status_of
from catchten.web.visitor import language_of

_HEADERS = {
    "content-security-policy": (
        f"default-src 'self'; script-src 'self' '{BOOT_HASH}'; object-src 'none'; "
        "base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # a table's address is its invitation
}


def _redirect(scope: Scope, path: str) -> RedirectResponse:
    """Relative, since only the browser knows the whole address."""
    query = scope["query_string"].decode("latin-1")
    return RedirectResponse(f"./{quote(path)}{'?' * bool(query)}{query}", 308)


class Guard:
    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self.app, self.hosting = app, hosting

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if scope["path"].startswith("/offline/"):  # Pyodide compiles code as it runs
                    del headers["content-security-policy"]
                # Static files are checked by ETag on each load, so an upgrade shows at once.
                headers.setdefault("cache-control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        prefix = unquote(self.hosting.path)
        if scope["path"].startswith(prefix):  # from a proxy that leaves the prefix on
            scope["path"] = scope["path"][len(prefix) - 1 :]
        elif scope["path"] == prefix[:-1] and scope["type"] == "http":
            return await _redirect(scope, prefix.split("/")[-2] + "/")(scope, receive, send)
        error = self._refusal(scope)
        if scope["type"] == "websocket":
            return await (
                send({"type": "websocket.close"}) if error else self.app(scope, receive, send)
            )
        answer = self.app
        if scope["method"] == "HEAD":  # a copy, since uvicorn reads its own to leave the body out
            scope = {**scope, "method": "GET"}
        if (
            (path := scope["path"]).endswith("/")
            and path.strip("/")
            and not path.startswith("/offline/")
        ):
            answer = _redirect(scope, "../" + path.split("/")[-2])
        if error:
            say = language_of(HTTPConnection(scope))
            answer = JSONResponse(refusal(error, say), status_of(error))
        return await answer(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> CatchTenError | None:
        headers, hosting = Headers(scope=scope), self.hosting
        if not hosting.limits.requests.take(client_of(HTTPConnection(scope))):
            return LimitError("too_many")
        # With its length declared, a body can be refused before a byte of it is read.
        if "transfer-encoding" in headers:
            return CatchTenError("length_required")
        most, code = UPLOADS.get(scope["path"], (BODY_BYTES, "body_too_large"))
        if int(headers.get("content-length", 0)) > most:
            return LimitError(code)
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name, source = urlsplit(f"//{host}").hostname, urlsplit(origin or "").netloc
        except ValueError:
            return CatchTenError("foreign_host")
        # A stranger's name that points at this computer is how a web page gets at local servers.
        if hosting.loopback and not hosting.public_url and not (is_local(name) or is_address(name)):
            return CatchTenError("foreign_host")
        ours = (host, urlsplit(hosting.public_url or "").netloc or host)
        if scope.get("method") not in ("GET", "HEAD") and origin is not None and source not in ours:
            return CatchTenError("foreign_origin")
        return None
