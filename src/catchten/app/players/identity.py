"""A player is whoever holds one of their tokens: in a cookie, or in a private link."""

import base64
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from catchten.app.core.caller import Caller, hashed
from catchten.app.core.registry import Registry
from catchten.app.games import copies
from catchten.locale import Language
from catchten.rules import CatchTenError


def read_tokens(text: str) -> list[str]:
    """Cookies and links of the first release could hold several, joined by dots."""
    tokens = [token for token in text.split(".") if re.fullmatch(r"[\w-]{32}", token, re.ASCII)]
    return list(dict.fromkeys(tokens))[:16]


def new_token(registry: Registry, size: int = 24) -> str:
    """A secret of so many random bytes, as text."""
    return base64.urlsafe_b64encode(registry.chance.randbytes(size)).decode()


def stranger(registry: Registry, say: Language) -> Caller:
    token = new_token(registry)
    return Caller((hashed(token),), say, (token,))


async def identify(registry: Registry, tokens: Sequence[str], say: Language) -> Caller:
    """A token that was never seen is a new player, whose id is its hash."""
    store = registry.store
    known = await store.tokens([hashed(token) for token in tokens]) if tokens else {}
    live = [token for token in tokens if hashed(token) not in known or known[hashed(token)].ids]
    if not live:
        return stranger(registry, say)
    first = known.get(hashed(live[0]))
    ids = first.ids if first else (hashed(live[0]),)
    others = {token.ids[0] for token in known.values() if token.ids} - set(ids)
    if others:  # browsers that were linked before players were stored
        everyone = list({token.ids for token in known.values() if token.ids} | {ids})
        tables = [table for one in everyone for table in await store.table_ids(one)]
        if len(set(tables)) < len(tables):  # they have met: two people on a family's device
            joined = dict.fromkeys(chain(ids, *sorted(everyone)))
            return Caller(tuple(joined), say, tuple(live), stored=first is not None)
        await store.add_token(ids[0], hashed(live[0]), is_link=True)
        await store.merge(ids[0], others)
        registry.changed()
        return await identify(registry, live, say)
    return Caller(ids, say, tuple(live), stored=first is not None)


async def store_player(registry: Registry, caller: Caller) -> None:
    if not caller.stored:
        await registry.store.add_token(caller.id, hashed(caller.tokens[0]), is_link=False)


async def _with_own_token(registry: Registry, caller: Caller) -> Caller:
    """In the first release a browser's token was its link too, so other browsers may have it."""
    await store_player(registry, caller)
    hashes = [hashed(token) for token in caller.tokens]
    if len(hashes) == 1 and not (await registry.store.tokens(hashes))[hashes[0]].is_link:
        return caller
    token = new_token(registry)
    await registry.store.add_token(caller.id, hashed(token), is_link=False)
    return replace(caller, tokens=(token,))


async def private_key(registry: Registry, caller: Caller) -> tuple[Caller, str]:
    """The key is worked out from the browser's token, so it can be shown again unstored."""
    caller = await _with_own_token(registry, caller)
    number = (await registry.store.profile(caller.id)).link_number
    key = hashed(f"link {number} {caller.tokens[0]}")[:32]
    await registry.store.add_token(caller.id, hashed(key), is_link=True)
    return caller, key


async def _owner_of(registry: Registry, key: str, say: Language) -> Caller:
    store, tokens = registry.store, read_tokens(key)
    if len(tokens) != len(set(key.split("."))):
        raise CatchTenError("bad_link")
    known = await store.tokens([hashed(token) for token in tokens])
    if known and not any(token.ids for token in known.values()):
        raise CatchTenError("revoked_link")
    if not (known or await store.table_ids([hashed(token) for token in tokens])):
        raise CatchTenError("unknown_link")
    owner = await identify(registry, tokens, say)
    await store.add_token(owner.id, hashed(owner.tokens[0]), is_link=True)
    return owner


async def follow_link(registry: Registry, caller: Caller, key: str) -> None:
    """The caller becomes the link's owner, and brings their own games along."""
    owner = await _owner_of(registry, key, caller.say)
    if owner.id != caller.id:
        await store_player(registry, caller)
        await registry.store.merge(owner.id, [caller.id])
        registry.changed()
    await copies.remove_earlier(registry, owner.id)


async def sign_in_owner(registry: Registry, caller: Caller) -> Caller | str:
    """Make this browser that of the computer's owner, who is the first to come this way.

    If it has another player's games, it is not changed, and the owner's private key is returned.
    """
    store = registry.store
    if not (owner := await store.owner()):
        await store_player(registry, caller)
        await store.set_owner(caller.id)
    if owner in (None, *caller.players):
        return caller
    assert owner
    token, in_use = new_token(registry), bool(await store.table_ids(caller.players))
    await store.add_token(owner, hashed(token), is_link=in_use)
    return token if in_use else await identify(registry, [token], caller.say)


async def borrow(registry: Registry, caller: Caller, key: str) -> Caller:
    """The link's owner, with a token for this browser. Its own player is left as they are."""
    return await _with_own_token(registry, await _owner_of(registry, key, caller.say))


async def replace_link(registry: Registry, caller: Caller) -> Caller:
    """Every link stops working, and every other browser is signed out."""
    caller = await _with_own_token(registry, caller)
    registry.disconnect(await registry.store.revoke_others(caller.id, hashed(caller.tokens[0])))
    return caller


async def sign_out(registry: Registry, caller: Caller) -> Caller:
    """Links keep working, since they are the way back in."""
    await store_player(registry, caller)
    known = await registry.store.tokens([hashed(token) for token in caller.tokens])
    await registry.store.revoke([one for one, token in known.items() if not token.is_link])
    registry.disconnect(known)
    return stranger(registry, caller.say)
