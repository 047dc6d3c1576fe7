"""Declare and find routes. Both hosts, OpenAPI and the client's types are built from them."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from catchten.app.core.errors import NotFoundError
from catchten.app.core.pool import Priority

UseCase = Callable[..., Awaitable[Any]]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]


class Limit(Enum):
    """Which of a server's allowances a request spends, besides that for all requests."""

    CREATES = auto()  # it stores something new, so the browser is given its cookie too
    STORES = auto()  # as CREATES, but only if the caller is not stored yet
    GUESSES = auto()  # it tries a table's code


class QueueKind(Enum):
    """Requests that a whole hall sends as its games end wait in a line, and are not refused."""

    RESULTS = auto()
    OPENING = auto()  # of a review, which so goes ahead of other people's steps
    STEPS = auto()


class Upload(NamedTuple):
    """A body that is a file. `too_large` is the code that refuses more than `most` bytes."""

    media: str
    most: int
    too_large: str


@dataclass(frozen=True)
class Route:
    """Declares one route.

    `name` is a method and a path, such as "GET /api/tables/{table_id}/par". `binding.py` says how
    the use case gets its arguments. `check` gets its own in the same way, and may refuse first. A
    route with a `priority` sets the pool to work, so it is counted, and is cancelled if its client
    hangs up. The static site has no route that `needs_others`.
    """

    name: str
    use_case: UseCase
    status: int = 200
    limit: Limit | None = None
    priority: Priority | None = None
    queue: QueueKind | None = None
    upload: Upload | None = None
    check: UseCase | None = None
    needs_others: bool = False

    @property
    def method(self) -> str:
        return self.name.split()[0]

    @property
    def path(self) -> str:
        return self.name.split()[1]


class RouteTable:
    """The routes of one host. Of those that fit a request, the first is taken.

    A host may answer a route `instead` with a use case of its own, by the route's name.
    """

    def __init__(self, routes: Iterable[Route], instead: Mapping[str, UseCase]) -> None:
        self._routes = {route.name: route for route in routes}
        for name, use_case in instead.items():
            self._routes[name] = replace(self._routes[name], use_case=use_case)
        self._by_length = defaultdict[int, list[tuple[list[str], Route]]](list)
        for route in self:
            pattern = route.path.split("/")
            self._by_length[len(pattern)].append((pattern, route))

    def __iter__(self) -> Iterator[Route]:
        return iter(self._routes.values())

    def find(self, method: str, path: str) -> tuple[Route, dict[str, str]]:
        """Return the route, and the values that stand in its path."""
        parts, error = path.split("/"), NotFoundError("no_page")
        for pattern, route in self._by_length.get(len(parts), ()):
            if (values := _values(pattern, parts)) is not None:
                if route.method == method:
                    return route, values
                error = NotFoundError("bad_request")
        raise error


def _values(pattern: list[str], parts: list[str]) -> dict[str, str] | None:
    values = {}
    for wanted, part in zip(pattern, parts, strict=True):
        if wanted.startswith("{") and part:
            values[wanted[1:-1]] = part
        elif wanted != part:
            return None
    return values
