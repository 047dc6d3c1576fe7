"""What a route may ask for by its parameters' types."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from catchten.app.club.context import Club
from catchten.app.core.registry import Registry
from catchten.server.hosting import Hosting


async def _hosting(request: HTTPConnection) -> Hosting:
    hosting: Hosting = request.app.state.hosting
    return hosting


async def _registry(request: HTTPConnection) -> Registry:
    return (await _hosting(request)).backend.registry


async def _club(request: HTTPConnection) -> Club:
    return (await _hosting(request)).backend.club


ThisHosting = Annotated[Hosting, Depends(_hosting)]
ThisRegistry = Annotated[Registry, Depends(_registry)]
ThisClub = Annotated[Club, Depends(_club)]
