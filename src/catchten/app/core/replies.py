"""The replies that every feature uses. Any other reply is sent as JSON, and None as nothing."""

from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from typing_extensions import TypedDict


class Found(TypedDict):
    id: str


class Link(TypedDict):
    """A link to pass on.

    `url` is null while no other computer can open it; `qr` is rows of bits. The computer's
    owner `can_open` it to the local network, and is told of the `tunnel` to the internet.
    """

    url: str | None
    qr: list[str]
    can_open: bool
    tunnel: Literal["open", "closed"] | None


class PrivateLink(Link):
    """A link that has an address in any case. `reach` says where it works."""

    reach: Literal["computer", "network", "anywhere"]


@dataclass(frozen=True)
class File:
    """A file to save. Each kind of file is a subclass, which names its `media` type."""

    media: ClassVar[str]
    name: str
    content: bytes | AsyncIterator[bytes]

    @property
    def headers(self) -> dict[str, str]:
        saved = f'attachment; filename="{self.name}"'
        return {"content-type": self.media, "content-disposition": saved}


class Page:
    """One of the client's templates, such as "study/review", and the values to fill it with."""

    def __init__(self, template: str, /, **values: Any) -> None:
        self.template, self.values = template, values


class Redirect(NamedTuple):
    to: str
    status: int = 307


def plain_page(template: str) -> Callable[[], Awaitable[Page]]:
    """Make the use case of a page that needs no values."""

    async def page() -> Page:
        return Page(template)

    return page
