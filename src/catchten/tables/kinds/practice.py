"""Playing on against bots from the middle of a reviewed deal."""

from collections.abc import Sequence

from catchten import rules
from catchten.rules.ruleset import MAX_TARGET
from catchten.tables import events as e
from catchten.tables import messages, openings
from catchten.tables.kinds.game import Game
from catchten.tables.table import Table


def opening(
    host: str, game: rules.Game, seat: int, level: str, real: Sequence[int], lock: e.Lock | None
) -> list[e.Event]:
    """Return a practice table's first events. `real` are the points that the deal really gave."""
    branched = e.Branched(points=list(real), lock=lock)
    return [*openings.prepared(host, game, seat, level, "practice"), branched]


class Practice(Game):
    counts = graded = allows_challenge = allows_slow_pace = False

    def has_target(self, table: Table) -> bool:
        """Return whether the game has a target.

        A deal from a challenge or a lesson has none, and is played on alone.
        """
        return table.game.rules.target < MAX_TARGET

    def is_over(self, table: Table) -> bool:
        return super().is_over(table) or not self.has_target(table)

    def apply(self, table: Table, event: e.Event, at: float) -> None:
        if isinstance(event, e.Branched):
            table.keep(event)

    def extend_view(self, table: Table, view: messages.Changing, now: float, date: float) -> None:
        if branched := table.part(e.Branched):
            view["original_points"] = branched.points


POLICY = Practice()
