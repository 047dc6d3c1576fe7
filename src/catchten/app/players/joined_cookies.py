"""Migrate a cookie or link of database schema 1, which joined its players' tokens by dots."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain

from catchten.app.core.caller import Caller, hashed
from catchten.app.players.store import IdentityContext, Token


async def migrate(
    context: IdentityContext, first: Caller, tokens: Sequence[str], known: Mapping[str, Token]
) -> Caller:
    """Merge the tokens' players into the `first`, whose token alone is then kept as the cookie.

    Players who have met at a table are two people on a family's device. They stay apart, and the
    cookie stays as it is, so that this browser still has the games of both.
    """
    store, everyone = (
        context.store,
        {one.ids for one in known.values() if one.ids} | {first.players},
    )
    if len(everyone) == 1:
        return first
    tables = [table for ids in everyone for table in await store.table_ids(ids)]
    joined = tuple(dict.fromkeys(chain(first.players, *sorted(everyone))))
    if len(set(tables)) < len(tables):
        return replace(first, players=joined, tokens=tuple(tokens))
    await store.add_token(first.id, hashed(tokens[0]), is_link=True)
    await store.merge(first.id, [ids[0] for ids in everyone - {first.players}])
    context.changed()
    return replace(first, players=joined, stored=True)
