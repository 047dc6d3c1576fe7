"""A player's record."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from catchten.tables.policy import policy_of
from catchten.tables.summary import Listing


@dataclass
class Stats:
    """Finished games by (bot level or "people", players). Lessons and practice do not count."""

    played: Counter[tuple[str, int]] = field(default_factory=Counter)
    won: Counter[tuple[str, int]] = field(default_factory=Counter)
    aided: Counter[tuple[str, int]] = field(default_factory=Counter)
    tens: Counter[str] = field(default_factory=Counter)  # caught, saved and lost

    @classmethod
    def of(cls, listings: Sequence[Listing], players: Collection[str]) -> "Stats":
        stats = cls()
        for summary in (listing.summary for listing in listings):
            own = summary.seats_of(players)
            if (
                not policy_of(summary.kind).counts or len(own) != 1
            ):  # a shared device is no one's record
                continue
            stats.tens.update(summary.tens[own[0]])
            if summary.winners:
                key = (
                    "people" if summary.among_people else summary.setup.level,
                    summary.setup.players,
                )
                stats.played[key] += 1
                stats.won[key] += summary.result(players) == "won"
                stats.aided[key] += own[0] in summary.aided
        return stats
