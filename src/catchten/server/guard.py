"""The checks that every request passes, and the headers that every answer carries."""

from functools import cache
from urllib.parse import quote, unquote, urlsplit

from markupsafe import Markup
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from catchten.app.core.connection import refusal
from catchten.app.core.errors import LimitError
from catchten.app.core.statuses import status_of
from catchten.client import tree
from catchten.client.inline import BOOT, policy_source
from catchten.client.render import templates
from catchten.locale import Language
from catchten.rules import CatchTenError
from catchten.server import files
from catchten.server.hosting import Hosting
from catchten.server.limits import client_of
from catchten.server.network import is_address, is_local
from catchten.server.visitor import COOKIE, language_of

_STYLE = Markup((tree.STATIC / "core/refused.css").read_text("utf-8"))
_HEADERS = {
    "content-security-policy": (
        f"default-src 'self'; script-src 'self' {policy_source(BOOT)}; "
        f"style-src 'self' {policy_source(_STYLE)}; object-src 'none'; "
        "base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",  # a table's address is its invitation
}


def _redirect(scope: Scope, path: str) -> RedirectResponse:
    """Redirect by a relative address, since only the browser knows the whole one."""
    query = scope["query_string"].decode("latin-1")
    return RedirectResponse(f"./{quote(path)}{'?' * bool(query)}{query}", 308)


def is_navigation(request: HTTPConnection) -> bool:
    """Tell a page's load by `Accept`, since browsers send no `Sec-Fetch-Mode` over plain HTTP."""
    return "text/html" in request.headers.get("accept", "")


@cache
def _page(language: str, message: str, passing: bool) -> str:
    template = templates.get_template("core/refused.html")
    return template.render(say=Language(language), message=message, passing=passing, style=_STYLE)


def retry_headers(error: CatchTenError) -> dict[str, str]:
    return {"retry-after": str(wait)} if (wait := error.fields.get("retry_after")) else {}


def _refused(request: HTTPConnection, error: CatchTenError) -> Response:
    say, status, headers = language_of(request), status_of(error), retry_headers(error)
    told = refusal(error, say)
    if is_navigation(request):
        return HTMLResponse(_page(say.code, told["message"], status == 429), status, headers)
    return JSONResponse(told, status, headers)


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
                # The static site's files are checked by ETag, so an upgrade shows at once.
                headers.setdefault("cache-control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        prefix = unquote(self.hosting.path)
        if scope["path"].startswith(prefix):  # from a proxy that leaves the prefix on
            scope["path"] = scope["path"][len(prefix) - 1 :]
        elif scope["path"] == prefix[:-1] and scope["type"] == "http":
            return await _redirect(scope, prefix.split("/")[-2] + "/")(scope, receive, send)
        if self.hosting.is_through_tunnel(scope):
            visitor = (
                Headers(scope=scope).get(self.hosting.tunnel.header, "").split(",")[-1].strip()
            )
            scope["client"] = visitor, 0
            scope["scheme"] = "https" if scope["type"] == "http" else "wss"
        request = HTTPConnection(scope)
        error = self._refusal(request)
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
            answer = _refused(request, error)
        return await answer(scope, receive, send_with_headers)

    def _is_within_limits(self, request: HTTPConnection) -> bool:
        limits, client = self.hosting.limits, client_of(request)
        is_file = request.scope["path"].startswith((files.PREFIX, "/offline/"))
        shared = limits.files if is_file else limits.requests
        # Anyone can make up cookies, so the address is counted too.
        browser = f"{client} {hash(request.cookies.get(COOKIE))}"
        return shared.has(client) and limits.browser.take(browser) and shared.take(client)

    def _refusal(self, request: HTTPConnection) -> CatchTenError | None:
        scope, headers, hosting = request.scope, request.headers, self.hosting
        if not self._is_within_limits(request):
            return LimitError("too_many", retry_after=1)
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            name, source = urlsplit(f"//{host}").hostname, urlsplit(origin or "").netloc
        except ValueError:
            return CatchTenError("foreign_host")
        if hosting.is_through_tunnel(scope):
            expected = f"https://{host}/" == hosting.tunnel.url and scope["path"] != "/metrics"
        else:  # a stranger's name that points here is how a web page gets at local servers
            hosted = bool(hosting.public_url) or not hosting.loopback
            expected = hosted or is_local(name) or is_address(name)
        if not expected:
            return CatchTenError("foreign_host")
        ours = (host, urlsplit(hosting.public_url or "").netloc or host)
        if scope.get("method") not in ("GET", "HEAD") and origin is not None and source not in ours:
            return CatchTenError("foreign_origin")
        return None
