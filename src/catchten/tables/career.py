"""A player's record: its figures, a copy to take away, and its deletion."""

import asyncio
import io
import json
import zipfile
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from catchten import records
from catchten.locale import Language
from catchten.tables import events as e
from catchten.tables import referee
from catchten.tables.club import Club
from catchten.tables.store import Listing, Store
from catchten.tables.table import Table, TableError


@dataclass
class Career:
    """Finished games by (bot level or "people", players). Lessons and practice do not count."""

    played: Counter[tuple[str, int]] = field(default_factory=Counter)
    won: Counter[tuple[str, int]] = field(default_factory=Counter)
    aided: Counter[tuple[str, int]] = field(default_factory=Counter)
    tens: Counter[str] = field(default_factory=Counter)  # caught, saved and lost

    @classmethod
    def of(cls, listings: Sequence[Listing], players: Collection[str]) -> "Career":
        career = cls()
        for summary in (listing.summary for listing in listings):
            own = summary.seats_of(players)
            if summary.kind != "game" or len(own) != 1:  # a shared device is no one's record
                continue
            career.tens.update(summary.tens[own[0]])
            if summary.winners:
                key = (
                    "people" if summary.among_people else summary.setup.level,
                    summary.setup.players,
                )
                career.played[key] += 1
                career.won[key] += summary.result(players) == "won"
                career.aided[key] += own[0] in summary.aided
        return career


def export(store: Store, players: Collection[str], say: Language) -> bytes:
    """A zip of every game file and review, with a list of the results. It blocks."""
    packed, results = io.BytesIO(), []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for listing in store.tables_of(players):
            summary, when = listing.summary, datetime.fromtimestamp(listing.updated, UTC)
            name: str | None = f"games/{when:%Y-%m-%d}-{listing.id[:8]}.toml"
            try:
                table = Table(listing.id).replaying(store.log(listing.id))
                player = next((p for p in players if p in table.people), None)
                archive.writestr(str(name), records.dumps(table.record(player, say)))
            except TableError as error:
                if error.code != "damaged":
                    raise
                name = None
            results.append(
                {
                    "file": name,
                    "date": when.isoformat(timespec="seconds"),
                    "kind": summary.kind,
                    "level": summary.setup.level,
                    "seats": [seat + 1 for seat in summary.seats_of(players)],
                    "result": summary.result(players),
                    "totals": summary.totals,
                    "hints_or_undo": summary.was_aided(players),
                }
            )
        for review_id, text in store.reviews_of(players):
            archive.writestr(f"reviews/{review_id[:8]}.toml", text)
        archive.writestr("results.json", json.dumps(results, indent=1))
    return packed.getvalue()


async def erase(club: Club, players: Collection[str]) -> None:
    """Delete the player's own tables. Shared ones stay for the others, without the name."""

    def leave(table: Table) -> list[e.Event]:
        heirs = [other for other in table.people if other not in players and table.host in players]
        seats = [seat for player in players for seat in table.seats_of(player)]
        return [*(e.HostPassed(player=heir) for heir in heirs[:1]), *referee.vacating(table, seats)]

    await asyncio.to_thread(club.store.delete_reviews, players)
    for listing in await asyncio.to_thread(club.store.tables_of, players, left=True):
        if listing.summary.members <= set(players):
            await club.delete(listing.id)
            continue
        await asyncio.to_thread(club.store.strike_names, listing.id, players)
        try:
            await (await club.room(listing.id)).act(leave)
        except TableError as error:
            if error.code == "storage":  # a damaged table must not keep the rest from going
                raise
