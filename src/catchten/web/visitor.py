"""Who is asking. There are no accounts: a player is a token in a cookie, stored only as a hash."""

import hashlib
import re
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from catchten.locale import LANGUAGES, Language
from catchten.service.caller import Caller
from catchten.web.limits import client_of
from catchten.web.site import Site, ThisSite

COOKIE = "catchten"
_LASTS = 400 * 24 * 3600  # the longest that browsers allow; every visit renews it


def read_tokens(text: str) -> tuple[str, ...]:
    tokens = [token for token in text.split(".") if re.fullmatch(r"[\w-]{32}", token, re.ASCII)]
    return tuple(dict.fromkeys(tokens))[:16]


@dataclass(frozen=True)
class Visitor(Caller):
    """A device that follows a private link keeps its old token too, and so its old games."""

    tokens: tuple[str, ...]
    address: str

    def remember(self, request: HTTPConnection, response: Response) -> None:
        keep(request, response, COOKIE, ".".join(self.tokens))


def keep(request: HTTPConnection, response: Response, name: str, value: str) -> None:
    site: Site = request.app.state.site
    secure = request.url.scheme == "https"
    response.set_cookie(name, value, _LASTS, path=site.path, secure=secure, httponly=True)


def language_of(request: HTTPConnection) -> Language:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wishes = (request.query_params.get("lang"), request.cookies.get("lang"), *accepted, "en")
    return Language(next(code for code in wishes if code and code in LANGUAGES))


async def _visitor(request: HTTPConnection) -> Visitor:
    tokens = read_tokens(request.cookies.get(COOKIE, "")) or (secrets.token_urlsafe(24),)
    players = tuple(hashlib.sha256(token.encode()).hexdigest() for token in tokens)
    return Visitor(players, language_of(request), tokens, client_of(request))


ThisVisitor = Annotated[Visitor, Depends(_visitor)]


async def _creating(
    visitor: ThisVisitor, site: ThisSite, request: Request, answer: Response
) -> None:
    site.limits.new_tables.spend(visitor.address)
    visitor.remember(request, answer)


async def _analysing(visitor: ThisVisitor, site: ThisSite) -> AsyncIterator[None]:
    with site.limits.analyses.held(visitor.address):
        yield


# For routes that store something new for the visitor, and for those that set the coach to work.
CREATES, ANALYSES = Depends(_creating), Depends(_analysing)
