"""The context, which every use case is given."""

from collections.abc import Collection
from datetime import tzinfo
from typing import Generic

from catchten.app.core.rooms import Rooms
from catchten.app.core.services import S_co, Services
from catchten.records import Record


class Context(Generic[S_co]):
    """Holds the services, the live rooms and how the app was started.

    Each feature names the store that it needs, as in `Context[GameStore]`.

    With `keep_days`, finished games, reviews and challenges are deleted at that age. The day turns
    in `zone`, or else in this computer's. With `dated_deals` a day's deals follow from its date, so
    that copies with no database between them agree; but they can be foreseen.
    """

    def __init__(
        self,
        services: Services[S_co],
        keep_days: int | None = None,
        zone: tzinfo | None = None,
        *,
        dated_deals: bool = False,
    ) -> None:
        self.store, self.pool, self.timeouts = services.store, services.pool, services.timeouts
        self.clock, self.runner, self.chance = services.clock, services.runner, services.chance
        self.new_id = services.new_id
        self.keep_days, self.zone, self.dated_deals = keep_days, zone, dated_deals
        self.rooms = Rooms(services)
        self.parsed_reviews: dict[str, Record] = {}  # by text, the last used last
        self.timing_evenings = False
        self.changes = 0

    def changed(self) -> None:
        """Note a change to who is who, which makes what is remembered of that stale."""
        self.changes += 1
        self.runner.wake()

    def disconnect(self, revoked: Collection[str]) -> None:
        """Cut off the pages that were opened with these tokens."""
        if revoked:
            self.changed()
            self.rooms.disconnect(set(revoked))
