"""A set deal is shown to nobody too early, wherever a copy of it lies."""

from collections.abc import Iterable

from catchten.rules import CatchTenError, Deal, Tally
from catchten.service.caller import Caller
from catchten.service.registry import Registry
from catchten.tables.events import Dealt

_Deals = Iterable[Deal | Tally | None]


async def check(registry: Registry, caller: Caller, deals: _Deals) -> None:
    """A challenge's deal is for those who have finished it."""
    await check_sealed(registry, deals := list(deals))
    whole = _fingerprints(deals)
    if whole and (challenge := await registry.store.unplayed(caller.players, whole)):
        raise CatchTenError("unplayed_deal", challenge=challenge)


async def check_sealed(registry: Registry, deals: _Deals) -> None:
    """An evening's deal is for nobody, even those who have played it, until its round is over."""
    if (whole := _fingerprints(deals)) and await registry.store.is_sealed(whole):
        raise CatchTenError("sealed_deal")


def _fingerprints(deals: _Deals) -> list[str]:
    return [Dealt.of(one).fingerprint for one in deals if isinstance(one, Deal) and one.is_open]
