"""Who is asking."""

import hashlib
from dataclasses import dataclass

from catchten.locale import Language
from catchten.tables import openings
from catchten.tables.table import Table


def hashed(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Caller:
    """A player has several ids if a private link joined several browsers. The first is the main.

    A player is `stored` only once there is more to keep than their games.
    """

    players: tuple[str, ...]
    say: Language
    tokens: tuple[str, ...] = ()
    stored: bool = False
    request_id: str | None = None  # the same when a request is sent again

    @property
    def id(self) -> str:
        return self.players[0]

    def new_id(self) -> str:
        """For what this request makes: the same if the request is sent again."""
        return hashed(f"{self.id} {self.request_id}")[:20] if self.request_id else openings.new_id()

    def at(self, table: Table) -> str:
        """The id by which a table knows the caller."""
        known = (*table.people, table.host, *table.barred)
        return next((player for player in self.players if player in known), self.id)
