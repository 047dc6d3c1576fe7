"""Who is asking. There are no accounts: a browser has a token in a cookie, stored as a hash."""

import re
from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Request, Response
from starlette.requests import HTTPConnection

from catchten.app.core.caller import Caller
from catchten.app.players import identity
from catchten.locale import LANGUAGES, Language
from catchten.server.dependencies import ThisHosting, ThisRegistry
from catchten.server.hosting import Hosting
from catchten.server.limits import client_of

COOKIE = "catchten"
_LENDER = "catchten-lender"  # the browser's own player, while somebody else is signed in
_LASTS = 400 * 24 * 3600  # the longest that browsers allow; every page renews it


def remember(request: HTTPConnection, response: Response, caller: Caller) -> None:
    keep(request, response, COOKIE, ".".join(caller.tokens))


def lend(request: HTTPConnection, response: Response, owner: Caller, borrower: Caller) -> None:
    keep(request, response, _LENDER, request.cookies.get(_LENDER) or ".".join(owner.tokens))
    remember(request, response, borrower)


def give_back(request: HTTPConnection, response: Response, stranger: Caller) -> None:
    tokens = identity.read_tokens(request.cookies.get(_LENDER, "")) or stranger.tokens
    keep(request, response, COOKIE, ".".join(tokens))
    response.delete_cookie(_LENDER, path=request.app.state.hosting.path)


def keep(request: HTTPConnection, response: Response, name: str, value: str) -> None:
    hosting: Hosting = request.app.state.hosting
    secure = request.url.scheme == "https" or (hosting.public_url or "").startswith("https:")
    response.set_cookie(name, value, _LASTS, path=hosting.path, secure=secure, httponly=True)


def language_of(request: HTTPConnection) -> Language:
    accepted = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("accept-language", "").lower())
    wishes = (request.query_params.get("lang"), request.cookies.get("lang"), *accepted, "en")
    return Language(next(code for code in wishes if code and code in LANGUAGES))


async def visitor_of(request: HTTPConnection, registry: ThisRegistry) -> Caller:
    tokens = identity.read_tokens(request.cookies.get(COOKIE, ""))
    caller = await identity.identify(registry, tokens, language_of(request))
    return replace(caller, request_id=request.headers.get("idempotency-key"))


ThisVisitor = Annotated[Caller, Depends(visitor_of)]


async def _counting(hosting: ThisHosting, request: Request) -> None:
    hosting.limits.new_tables.spend(client_of(request))


async def _creating(
    visitor: ThisVisitor, hosting: ThisHosting, request: Request, answer: Response
) -> None:
    await _counting(hosting, request)
    remember(request, answer, visitor)


async def _storing(
    visitor: ThisVisitor, hosting: ThisHosting, request: Request, answer: Response
) -> None:
    if not visitor.stored:
        await _creating(visitor, hosting, request, answer)


# For routes that store something new for the visitor, and for those that may store the visitor.
CREATES, STORES = Depends(_creating), Depends(_storing)
COUNTED = Depends(_counting)  # like CREATES, for routes that set the cookie themselves
