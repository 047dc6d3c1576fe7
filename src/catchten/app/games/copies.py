"""A game stands once among a player's, however many ways it has come.

A game's identity is the start of its table's id, which every export and import keeps.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import partial

from catchten.app.core import jobs
from catchten.app.core.context import Context
from catchten.app.core.pool import Priority
from catchten.app.games.store import GameContext, ServerGameStore
from catchten.tables.errors import TableError
from catchten.tables.kinds.challenge import set_deals
from catchten.tables.log import Write
from catchten.tables.versions import IDENTITY, Copy, copy_of


def by_game(table_ids: Iterable[str]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for table_id in table_ids:
        found[table_id[:IDENTITY]].append(table_id)
    return found


async def load(context: GameContext, players: Collection[str], table_ids: list[str]) -> list[Copy]:
    """Load those of the tables that are among the players' games and are not damaged."""
    found = []
    for listing in await context.store.listings(table_ids) if table_ids else ():
        if not listing.summary.members.isdisjoint(players):
            with suppress(TableError):
                work = partial(copy_of, listing.id, await context.store.log(listing.id, 0))
                found.append(await context.pool.run(work, Priority.BULK))
    return sorted(found, key=lambda one: (one.table.imported, one.table.id))


def gives_way(old: Copy, new: Copy, players: Collection[str]) -> bool:
    """Return whether nothing is lost if `old` is removed and `new` kept.

    A game that other people have a share in, or whose result counts, is never replaced.
    """
    table = old.table
    shared = not {table.host, *table.people, *table.guests} <= set(players)
    counts = table.policy.rated or (_is_ranked(old) and table.phase == "finished")
    return new.includes(old) and not shared and not counts


def _is_ranked(copy: Copy) -> bool:
    attempt = set_deals(copy.table)
    return bool(attempt.challenge and attempt.edition)


async def remove(context: GameContext, earlier: list[Copy], instead: Sequence[Write] = ()) -> None:
    """Delete copies that give way. An attempt that has a place in standings is only hidden."""
    for one in filter(_is_ranked, earlier):
        await context.rooms.hide(one.table.id)
    await context.rooms.delete(
        *(one.table.id for one in earlier if not _is_ranked(one)), instead=instead
    )


async def remove_earlier(context: Context[ServerGameStore], player: str) -> None:
    """Delete each of a player's games that another copy includes."""
    players = await context.store.ids_of(player)
    for table_ids in by_game(await context.store.table_ids(players)).values():
        kept = await load(context, players, table_ids) if len(table_ids) > 1 else []
        if len({one.versions[-1] for one in kept}) > 1:
            # Corrections may lead from each of two states to the other. Then the earlier goes.
            dates = {one.id: one.updated for one in await context.store.listings(table_ids)}
            changed = {one.versions[-1]: dates.get(one.table.id, 0) for one in reversed(kept)}
            kept.sort(key=lambda one: -changed[one.versions[-1]])
        for one in reversed(list(kept)):  # of two that are alike, the imported one goes
            if any(gives_way(one, other, players) for other in kept if other is not one):
                kept = [other for other in kept if other is not one]
                await remove(context, [one])


def start(context: Context[ServerGameStore]) -> None:
    jobs.work_off(context, "copies", partial(remove_earlier, context), claimed_for=300)
