"""A game stands once among a player's, however many ways it has come.

A game's identity is the start of its table's id, which every export and import keeps.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import partial

from catchten.service import jobs
from catchten.service.protocols import Priority
from catchten.service.registry import Registry
from catchten.tables.errors import TableError
from catchten.tables.kinds.challenge import set_deals
from catchten.tables.versions import IDENTITY, Copy, copy_of


def by_game(table_ids: Iterable[str]) -> dict[str, list[str]]:
    games = defaultdict(list)
    for table_id in table_ids:
        games[table_id[:IDENTITY]].append(table_id)
    return games


async def load(registry: Registry, players: Collection[str], table_ids: list[str]) -> list[Copy]:
    """Those of the tables that stand among the players' games, and are whole."""
    found = []
    for listing in await registry.store.listings(table_ids) if table_ids else ():
        if not listing.summary.members.isdisjoint(players):
            with suppress(TableError):
                work = partial(copy_of, listing.id, await registry.store.log(listing.id, 0))
                found.append(await registry.pool.run(work, Priority.BULK))
    return sorted(found, key=lambda one: (one.table.imported, one.table.id))


def gives_way(old: Copy, new: Copy, players: Collection[str]) -> bool:
    """Whether nothing is lost if `old` is deleted, and `new` kept."""
    table = old.table
    # What other people have a share in, or what counts in standings or ratings, is never replaced.
    shared = not {table.host, *table.people, *table.guests} <= set(players)
    attempt = set_deals(table)
    ranked = table.policy.rated or bool(attempt.challenge and attempt.edition)
    return new.includes(old) and not shared and not ranked


async def remove_earlier(registry: Registry, player: str) -> None:
    """Delete each of a player's games that another copy includes."""
    players = await registry.store.ids_of(player)
    for table_ids in by_game(await registry.store.table_ids(players)).values():
        kept = await load(registry, players, table_ids) if len(table_ids) > 1 else []
        for one in reversed(list(kept)):  # of two that are alike, the imported one goes
            if any(gives_way(one, other, players) for other in kept if other is not one):
                kept = [other for other in kept if other is not one]
                await registry.delete(one.table.id)


def start(registry: Registry) -> None:
    jobs.work_off(registry, "copies", partial(remove_earlier, registry), claimed_for=300)
