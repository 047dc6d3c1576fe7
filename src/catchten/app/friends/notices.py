"""Tell a player by Web Push that it is their turn, or that a round begins."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Protocol

from typing_extensions import TypedDict

from catchten.app.core import jobs
from catchten.app.core.browser import Browser
from catchten.app.core.caller import Caller, hashed
from catchten.app.core.errors import NotFoundError
from catchten.app.friends.requests import Endpoint, NewSubscription
from catchten.app.friends.store import ServerFriendContext, Subscription
from catchten.app.players import identity
from catchten.locale import Language
from catchten.rules import CatchTenError
from catchten.tables import pace

# Those of Chrome and its kin, Firefox, Safari and Edge. The server writes to no other address.
_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)/[\w./?=&%:+~-]+",
    re.ASCII,
)
_MOST_BROWSERS = 10
TIME_TO_THINK = 120  # seconds for which a player who has the table open is not told
_TURN_KEEPS, _ROUND_KEEPS = 3 * 24 * 3600, 600  # seconds, at the service, for a phone that is off


class Notice(TypedDict):
    """What a browser shows, and the `path` that a tap opens. It names no card."""

    title: str
    body: str
    path: str


class Push(Protocol):
    async def send(self, to: Subscription, notice: Notice, keeps: int, /) -> bool:
        """Send a notice. Returns False if the subscription is dead, and raises if it may not be."""


async def subscribe(
    context: ServerFriendContext, caller: Caller, browser: Browser, new: NewSubscription
) -> None:
    """Have this browser told of the caller's turns at slow tables, and of their rounds."""
    if not _SERVICES.fullmatch(new.endpoint):
        raise CatchTenError("unknown_push_service")
    await identity.store_player(context, caller)
    token, site = hashed(caller.tokens[0]), browser.site
    await context.store.keep_subscription(
        Subscription(new.endpoint, new.p256dh, new.auth, token, caller.say.code, site)
    )
    for old in (await context.store.subscriptions_of(caller.id))[_MOST_BROWSERS:]:
        await context.store.delete_subscription(old.endpoint)


async def unsubscribe(context: ServerFriendContext, caller: Caller, which: Endpoint) -> None:
    if any(one[0] == which.endpoint for one in await context.store.subscriptions_of(caller.id)):
        await context.store.delete_subscription(which.endpoint)


def start(context: ServerFriendContext, push: Push) -> None:
    jobs.work_off(context, "turn", partial(_tell_turn, context, push), claimed_for=60)
    jobs.work_off(context, "round", partial(_tell_round, context, push), claimed_for=300)


async def _tell_turn(context: ServerFriendContext, push: Push, table_id: str) -> float | None:
    try:
        room = await context.rooms.get(table_id)
    except NotFoundError:
        return None
    table = room.table
    player = pace.to_play(table) or pace.to_deal(table)
    if not player or not (browsers := await context.store.subscriptions_of(player)):
        return None
    if player in room.present:
        if table.phase == "lobby":
            return None
        if (left := table.waiting_since + TIME_TO_THINK - context.clock.play()) > 0:
            return left
    names = [seat.name for seat in table.seats if seat.player != player]

    def notice(say: Language) -> Notice:
        title = say("notice.deal" if table.phase == "lobby" else "table.your_turn")
        body = say("notice.table", names=say.join(names)) if names else say("game.title")
        return {"title": title, "body": body, "path": f"t/{table.id}"}

    about = f"{table.id} {table.moved_seq}"
    await _all([_tell(context, push, one, about, notice, _TURN_KEEPS) for one in browsers])
    return None


async def _tell_round(context: ServerFriendContext, push: Push, evening: str) -> None:
    def notice(table_id: str, say: Language) -> Notice:
        return {"title": say("notice.round"), "body": say("notice.seat"), "path": f"t/{table_id}"}

    seated = await context.store.subscriptions_at(evening)
    await _all(
        [_tell(context, push, one, at, partial(notice, at), _ROUND_KEEPS) for at, one in seated]
    )


async def _tell(
    context: ServerFriendContext,
    push: Push,
    browser: Subscription,
    about: str,
    notice: Callable[[Language], Notice],
    keeps: int,
) -> None:
    """Tell a browser, unless an earlier try at the same job has."""
    if browser.told == about:
        return
    if await push.send(browser, notice(Language(browser.language)), keeps):
        await context.store.note_told(browser.endpoint, about)
    else:
        await context.store.delete_subscription(browser.endpoint)


async def _all(sendings: Sequence[Awaitable[None]]) -> None:
    """Wait for all, and then raise any failure, so that the job is tried again for those."""
    for outcome in await asyncio.gather(*sendings, return_exceptions=True):
        if outcome:
            raise outcome
