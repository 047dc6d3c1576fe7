"""The names that people sit down with."""

import re
import unicodedata
from collections.abc import Iterable

from catchten.records.record import check_name
from catchten.tables.errors import TableError

MAX_NAME = 24
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800"  # letters and signs that draw nothing


def as_seen(name: str) -> str:
    """Return a name without case, spaces or invisible signs, so that lookalikes compare equal."""
    signs = (c for c in unicodedata.normalize("NFKC", name).casefold() if c not in _FILLERS)
    return "".join(c for c in signs if unicodedata.category(c) not in ("Cf", "Zs"))


def is_numbered_bot(name: str) -> bool:
    """Return whether the name is like "Bot 2", as bots are called at a club's tables."""
    return re.fullmatch("bot[0-9]+", as_seen(name)) is not None


def clean_name(name: str, taken: Iterable[str] = ()) -> str:
    name = unicodedata.normalize("NFC", name).strip(" ")
    check_name(name)
    if all(unicodedata.category(sign).startswith("M") for sign in as_seen(name)):
        raise TableError("name_blank")
    if len(name) > MAX_NAME:
        raise TableError("name_long", most=MAX_NAME)
    if as_seen(name) in map(as_seen, taken):
        raise TableError("name_taken", name=name)
    return name
