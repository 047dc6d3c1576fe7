"""A player is whoever holds one of their tokens: in a cookie, or in a private link."""

import base64
import re
from collections.abc import Sequence
from dataclasses import replace

from catchten.app.core.caller import Caller, hashed
from catchten.app.games import copies
from catchten.app.players import joined_cookies
from catchten.app.players.requests import Key
from catchten.app.players.store import IdentityContext, ProfileContext
from catchten.locale import Language
from catchten.rules import CatchTenError


def read_tokens(text: str) -> list[str]:
    """Read the token of a cookie or a link. `joined_cookies.py` says why there may be several."""
    tokens = [token for token in text.split(".") if re.fullmatch(r"[\w-]{32}", token, re.ASCII)]
    return list(dict.fromkeys(tokens))[:16]


def new_token(context: IdentityContext, size: int = 24) -> str:
    """Make a secret of so many random bytes, as text."""
    return base64.urlsafe_b64encode(context.chance.randbytes(size)).decode()


def stranger(context: IdentityContext, say: Language) -> Caller:
    token = new_token(context)
    return Caller((hashed(token),), say, (token,))


async def identify(context: IdentityContext, tokens: Sequence[str], say: Language) -> Caller:
    """Find whose a cookie's tokens are. One that was never seen is a new player's, named by it."""
    known = await context.store.tokens([hashed(token) for token in tokens]) if tokens else {}
    live = [token for token in tokens if hashed(token) not in known or known[hashed(token)].ids]
    if not live:
        return stranger(context, say)
    first = known.get(hashed(live[0]))
    caller = Caller(first.ids if first else (hashed(live[0]),), say, (live[0],), first is not None)
    return await joined_cookies.migrate(context, caller, live, known) if live[1:] else caller


async def store_player(context: ProfileContext, caller: Caller) -> None:
    if not caller.stored:
        await context.store.add_token(caller.id, hashed(caller.tokens[0]), is_link=False)


async def _with_own_token(context: IdentityContext, caller: Caller) -> Caller:
    """Give the browser a token that no other has, if it came by a link that is a token itself."""
    await store_player(context, caller)
    hashes = [hashed(token) for token in caller.tokens]
    if len(hashes) == 1 and not (await context.store.tokens(hashes))[hashes[0]].is_link:
        return caller
    token = new_token(context)
    await context.store.add_token(caller.id, hashed(token), is_link=False)
    return replace(caller, tokens=(token,))


async def private_key(context: IdentityContext, caller: Caller) -> tuple[Caller, str]:
    """Make the private link's key from the browser's token, so that it can be shown again."""
    caller = await _with_own_token(context, caller)
    number = (await context.store.profile(caller.id)).link_number
    key = hashed(f"link {number} {caller.tokens[0]}")[:32]
    await context.store.add_token(caller.id, hashed(key), is_link=True)
    return caller, key


async def _owner_of(context: IdentityContext, key: str, say: Language) -> Caller:
    store, tokens = context.store, read_tokens(key)
    if len(tokens) != len(set(key.split("."))):
        raise CatchTenError("bad_link")
    known = await store.tokens([hashed(token) for token in tokens])
    if known and not any(token.ids for token in known.values()):
        raise CatchTenError("revoked_link")
    if not (known or await store.table_ids([hashed(token) for token in tokens])):
        raise CatchTenError("unknown_link")
    owner = await identify(context, tokens, say)
    await store.add_token(owner.id, hashed(owner.tokens[0]), is_link=True)
    return owner


async def follow_link(context: IdentityContext, caller: Caller, link: Key) -> None:
    """Merge the caller, with their games, into the link's owner."""
    owner = await _owner_of(context, link.key, caller.say)
    if owner.id != caller.id:
        await store_player(context, caller)
        await context.store.merge(owner.id, [caller.id])
        context.changed()
    await copies.remove_earlier(context, owner.id)


async def sign_in_owner(context: IdentityContext, caller: Caller) -> Caller | str:
    """Make this browser that of the computer's owner, who is the first to come this way.

    If it has another player's games, it is not changed, and the owner's private key is returned.
    """
    store = context.store
    if not (owner := await store.owner()):
        await store_player(context, caller)
        await store.set_owner(caller.id)
    if owner in (None, *caller.players):
        return caller
    assert owner
    token, in_use = new_token(context), bool(await store.table_ids(caller.players))
    await store.add_token(owner, hashed(token), is_link=in_use)
    return token if in_use else await identify(context, [token], caller.say)


async def borrow(context: IdentityContext, caller: Caller, key: str) -> Caller:
    """Return the link's owner with a token for this browser, whose own player is not changed."""
    return await _with_own_token(context, await _owner_of(context, key, caller.say))


async def replace_link(context: IdentityContext, caller: Caller) -> Caller:
    """Revoke every link of the caller's, and sign out their other browsers."""
    caller = await _with_own_token(context, caller)
    context.disconnect(await context.store.revoke_others(caller.id, hashed(caller.tokens[0])))
    return caller


async def sign_out(context: IdentityContext, caller: Caller) -> Caller:
    """Sign this browser out. Private links keep working, since they are the way back in."""
    await store_player(context, caller)
    known = await context.store.tokens([hashed(token) for token in caller.tokens])
    await context.store.revoke([one for one, token in known.items() if not token.is_link])
    context.disconnect(known)
    return stranger(context, caller.say)
