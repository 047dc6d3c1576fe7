"""What a use case can ask of a server about the browser that a request came from."""

from typing import Protocol

from catchten.app.core.caller import Caller
from catchten.app.core.replies import Link, PrivateLink


class Browser(Protocol):
    @property
    def cookie(self) -> str:
        """Return the player's cookie, as it was sent."""

    @property
    def site(self) -> str:
        """Return the address of the server's root, as the browser has it."""

    async def caller(self) -> Caller:
        """Find out whose the cookie is, which takes a query."""

    def link(self, path: str) -> Link:
        """Make a link to pass on, from a path below the server's root."""

    def private_link(self, path: str) -> PrivateLink:
        """Make a link that has an address even while only this computer can open it."""

    def remember(self, caller: Caller) -> None:
        """Make the browser this player's."""

    def lend(self, owner: Caller, borrower: Caller) -> None:
        """Make the browser the borrower's, and keep the owner's cookie for later."""

    def give_back(self, stranger: Caller) -> None:
        """Make the browser its owner's again, or else the stranger's."""
