"""A copy of all that a player has, to take away."""

import io
import json
import zipfile
from datetime import UTC, datetime
from functools import partial

from catchten import records
from catchten.service.caller import Caller
from catchten.service.registry import Registry
from catchten.tables.errors import TableError
from catchten.tables.log import Entry, replay
from catchten.tables.table import Table


def _game_file(caller: Caller, table_id: str, entries: list[Entry]) -> str:
    table = replay(Table(table_id), entries)
    return records.dumps(table.record(caller.at(table), caller.say))


async def export(registry: Registry, caller: Caller) -> bytes:
    """A zip of every game file and review, with a list of the results."""
    store, players, packed, results = registry.store, caller.players, io.BytesIO(), []
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for listing in await store.tables_of(players):
            summary, when = listing.summary, datetime.fromtimestamp(listing.updated, UTC)
            name: str | None = f"games/{when:%Y-%m-%d}-{listing.id[:8]}.toml"
            try:
                work = partial(_game_file, caller, listing.id, await store.log(listing.id, 0))
                archive.writestr(str(name), await registry.pool.run(work))
            except TableError:  # it is damaged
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
        for review_id, text in await store.reviews_of(players):
            archive.writestr(f"reviews/{review_id[:8]}.toml", text)
        archive.writestr("results.json", json.dumps(results, indent=1))
    return packed.getvalue()
