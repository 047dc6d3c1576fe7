"""The browser that a request came from. There are no accounts: it has a token in a cookie."""

import re
import secrets
from dataclasses import replace
from typing import Literal

import segno
from starlette.requests import HTTPConnection
from starlette.responses import Response

from catchten.app.core.caller import Caller
from catchten.app.core.replies import Link, PrivateLink
from catchten.app.players import identity
from catchten.locale import DEFAULT, LANGUAGES, Language
from catchten.server.hosting import Hosting
from catchten.server.network import is_local

COOKIE = "catchten"
_LENDER = "catchten-lender"  # the browser's own player, while somebody else is signed in
_LASTS = 400 * 24 * 3600  # the longest that browsers allow; every page renews it


def language_of(request: HTTPConnection) -> Language:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wishes = (request.query_params.get("lang"), request.cookies.get("lang"), *accepted, DEFAULT)
    return Language(next(code for code in wishes if code and code in LANGUAGES))


class Visitor:
    """The app's `Browser`, for one request. Its answer gets the `cookies`, and any `status`."""

    def __init__(self, request: HTTPConnection, hosting: Hosting) -> None:
        self.request, self.hosting, self.say = request, hosting, language_of(request)
        self.cookie = request.cookies.get(COOKIE, "")
        self.cookies: dict[str, str] = {}  # an empty one is deleted
        self.status: int | None = None
        self._caller: Caller | None = None

    @property
    def site(self) -> str:
        return self.hosting.public_url or str(self.request.base_url)

    async def caller(self) -> Caller:
        if not self._caller:
            context, tokens = self.hosting.backend.context, identity.read_tokens(self.cookie)
            found = await identity.identify(context, tokens, self.say)
            self._caller = replace(found, request_id=self.request.headers.get("idempotency-key"))
        return self._caller

    def remember(self, caller: Caller) -> None:
        self.cookies[COOKIE] = ".".join(caller.tokens)

    def lend(self, owner: Caller, borrower: Caller) -> None:
        self.cookies[_LENDER] = self.request.cookies.get(_LENDER) or ".".join(owner.tokens)
        self.remember(borrower)

    def give_back(self, stranger: Caller) -> None:
        tokens = identity.read_tokens(self.request.cookies.get(_LENDER, "")) or stranger.tokens
        self.cookies |= {COOKIE: ".".join(tokens), _LENDER: ""}

    def set_cookies(self, response: Response) -> None:
        path, public_url = self.hosting.path, self.hosting.public_url or ""
        secure = self.request.url.scheme == "https" or public_url.startswith("https:")
        for name, value in self.cookies.items():
            lasts = _LASTS if value else 0
            response.set_cookie(name, value, lasts, path=path, secure=secure, httponly=True)

    def is_owner(self, given: str = "") -> bool:
        """Tell whether this is the browser that plain `catchten` opened, or has its key."""
        client, owner_key = self.request.client, self.hosting.owner_key
        key = given or self.request.cookies.get("owner", "")
        here = client and is_local(client.host)
        here = here and not self.hosting.is_through_tunnel(self.request.scope)
        return bool(here and owner_key and secrets.compare_digest(key.encode(), owner_key.encode()))

    def link(self, path: str) -> Link:
        if base := self.hosting.url_for_friends(self.request):
            return Link(url=base + path, qr=_qr(base + path), can_open=False, tunnel=self._tunnel)
        return Link(url=None, qr=[], can_open=self.is_owner(), tunnel=self._tunnel)

    @property
    def _tunnel(self) -> Literal["open", "closed"] | None:
        if not (self.hosting.share and self.is_owner()):
            return None
        return "open" if self.hosting.tunnel.url else "closed"

    def private_link(self, path: str) -> PrivateLink:
        base = self.hosting.url_for_friends(self.request)
        url, can_open = f"{base or self.request.base_url}{path}", not base and self.is_owner()
        reach = self.hosting.reach_of(base)
        return PrivateLink(
            url=url, qr=_qr(url), can_open=can_open, tunnel=self._tunnel, reach=reach
        )


def _qr(url: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(url, error="m").matrix]
