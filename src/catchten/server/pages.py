"""The routes of the pages."""

from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from catchten.app.club import pages
from catchten.app.core import binding
from catchten.app.core.caller import Caller
from catchten.app.players import identity, profile
from catchten.client.render import render
from catchten.server import links
from catchten.server.contents import PAGES, Content, Redirect
from catchten.server.dependencies import ThisHosting
from catchten.server.hosting import Hosting
from catchten.server.visitor import ThisVisitor, keep, language_of, remember

router = APIRouter(include_in_schema=False)


def html(request: Request, name: str, status: int = 200, **context: Any) -> HTMLResponse:
    say = language_of(request)
    context["club"] = request.app.state.hosting.backend.club.name
    response = HTMLResponse(render(name, request.url.path, say, **context), status)
    if "lang" in request.query_params:
        keep(request, response, "lang", say.code)
    return response


async def _open_as_owner(request: Request, hosting: Hosting, visitor: Caller, key: str) -> Response:
    """The address that `catchten` prints signs the computer's owner in, whatever the cookies."""
    if not links.is_owner(hosting, request, key):
        return RedirectResponse("./", 303)
    owner = await identity.sign_in_owner(hosting.backend.registry, visitor)
    answer = RedirectResponse(f"device#{owner}" if isinstance(owner, str) else "./", 303)
    keep(request, answer, "owner", key)
    if not isinstance(owner, str):
        remember(request, answer, owner)
    return answer


def _route(content: Content) -> Callable[..., Awaitable[Response]]:
    async def page(request: Request, hosting: ThisHosting, visitor: ThisVisitor) -> Response:
        if content is PAGES["/"] and (key := request.query_params.get("key")):
            return await _open_as_owner(request, hosting, visitor, key)
        registry, params = hosting.backend.registry, {**request.query_params, **request.path_params}
        shown = await binding.call(content, [registry, hosting.backend.club, visitor], params)
        if isinstance(shown, Redirect):
            return RedirectResponse(shown.to)
        response = html(
            request,
            shown.template,
            **shown.context,
            profile=await profile.profile(registry, visitor),
            reopen=(await links.network(hosting, request))["reopen"],
            base_url=hosting.url_for_friends(request) or str(request.base_url),
            offline=hosting.static_site is not None,
        )
        remember(request, response, visitor)
        return response

    return page


for _path, _content in (PAGES | pages.PAGES).items():
    router.add_api_route(_path, _route(_content))
