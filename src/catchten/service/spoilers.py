"""A challenge's deal is shown to nobody who has yet to finish it, wherever a copy of it lies."""

from collections.abc import Iterable

from catchten.rules import CatchTenError, Deal, Tally
from catchten.service.caller import Caller
from catchten.service.registry import Registry
from catchten.tables.events import Dealt


async def check(registry: Registry, caller: Caller, deals: Iterable[Deal | Tally | None]) -> None:
    whole = [Dealt.of(one).fingerprint for one in deals if isinstance(one, Deal) and one.is_open]
    if whole and (challenge := await registry.store.unplayed(caller.players, whole)):
        raise CatchTenError("unplayed_deal", challenge=challenge)
