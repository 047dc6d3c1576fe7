"""The keys of a game file, and the slips that people make when they type them."""

from collections.abc import Mapping
from typing import Any

from catchten.rules import CatchTenError
from catchten.rules.errors import quote
from catchten.rules.ruleset import OPTIONS

GAME_KEYS = ("format", "players", "sides", *(o.key for o in OPTIONS), "seats", "start", "deals")
DEAL_KEYS = ("dealer", "turned", "hands", "tricks", "taken")

Table = dict[str, Any]


def sort_keys(table: Mapping[str, Any], real: tuple[str, ...]) -> tuple[Table, Table]:
    """Part a table into its `real` keys, put in lower case, and the extra ones."""
    known: Table = {}
    extra: Table = {}
    for key, value in table.items():
        plain = key.strip().lower()
        if plain in known:
            raise CatchTenError("key_twice", key=plain)
        if plain in real:
            known[plain] = value
        else:
            check_extra(key, real)
            extra[key] = value
    return known, extra


def check_extra(key: str, real: tuple[str, ...]) -> None:
    """Refuse an extra key that was surely meant as a real one, lest a rule be dropped unseen."""
    plain = key.strip().lower()
    if plain in real:
        raise CatchTenError("key_twice", key=plain)
    if plain in GAME_KEYS:
        raise CatchTenError("key_in_deal", key=plain)
    if plain in DEAL_KEYS:
        raise CatchTenError("key_outside_deal", key=plain)
    for likely in (*real, *GAME_KEYS, *DEAL_KEYS):
        if _one_edit_apart(plain, likely):
            raise CatchTenError("key_misspelt", key=quote(key), likely=likely)


def _one_edit_apart(a: str, b: str) -> bool:
    """Return whether two words differ by one letter added, dropped or changed, or by a swap.

    Only neighbours count as swapped.
    """
    while a and b and a[0] == b[0]:
        a, b = a[1:], b[1:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]
