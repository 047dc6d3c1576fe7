"""Who is asking."""

import hashlib
from dataclasses import dataclass

from catchten.locale import Language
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

    def at(self, table: Table) -> str:
        """Return the id by which a table knows the caller."""
        waiting = (one.player for group in (table.held, table.claims) for one in group)
        known = (*table.people, table.host, table.owner, *table.barred, *waiting)
        return next((player for player in known if player in self.players), self.id)
