"""Read a game file by replaying it, and report the first fault in the order of play."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from catchten.records.keys import DEAL_KEYS, GAME_KEYS, Table, sort_keys
from catchten.records.record import FORMAT, Record, RecordError
from catchten.records.text import MAX_BYTES, parse
from catchten.rules import Card, CatchTenError, Deal, Game, Rules, Tally
from catchten.rules.errors import quote
from catchten.rules.game import check_next_deal
from catchten.rules.options import Option
from catchten.rules.ruleset import OPTIONS
from catchten.rules.scoring import HONOUR_NAMES

T = TypeVar("T")
_KINDS = {int: "not_number", str: "not_string", bool: "not_boolean", list: "not_list"}


def load(path: str | os.PathLike[str]) -> Record:
    """Read the game file at `path`. Raises RecordError, or OSError if it cannot be opened."""
    with Path(path).open("rb") as file:
        return loads(file.read(MAX_BYTES + 1))


def loads(text: str | bytes) -> Record:
    """Read a game file's text. Whatever the text, the only error raised is RecordError."""
    with _place():
        table = parse(text)
    return read_table(table)


def read_table(table: Table) -> Record:
    with _place():
        _check_format(table)
        keys, extra = sort_keys(table, GAME_KEYS)
        deals = []
        for number, deal in enumerate(_deal_tables(keys), 1):
            with _place(deal=number):
                deals.append(sort_keys(deal, DEAL_KEYS))
        _get(keys, "format", int)
        players = _strings(keys, "players")
        start = _numbers(keys, "start") if "start" in keys else None
        game = Game(_rules(keys, len(players)), start=start)
        seats = tuple(map(_seat, _strings(keys, "seats"))) if "seats" in keys else None
        Record(game, players, seats=seats)  # a fault above the deals comes before one in them
        for number, (deal, _) in enumerate(deals, 1):
            with _place(deal=number):
                game = game.add(_deal(game, deal))
        deal_extra = {index: more for index, (_, more) in enumerate(deals) if more}
        return Record(game, players, seats=seats, extra=extra, deal_extra=deal_extra)


@contextmanager
def _place(**place: int) -> Iterator[None]:
    try:
        yield
    except CatchTenError as error:
        raise RecordError(error.code, **error.fields, **place) from None


def _check_format(table: Table) -> None:
    """Refuse a file of another format.

    This is checked first, since a later format may have keys that would be refused here.
    """
    for key, value in zip(table, map(_unquoted, table.values()), strict=True):
        if key.lower() == "format" and type(value) is int and value != FORMAT:
            raise CatchTenError("later_format" if value > FORMAT else "bad_format", format=value)


def _get(table: Table, key: str, kind: type[T], *default: Any) -> T:
    if key not in table and not default:
        raise CatchTenError("key_missing", key=key)
    value: T = table.get(key, *default)
    if kind is int:
        value = _unquoted(value)
    if key in table and type(value) is not kind:
        shown = f'"{value}"' if isinstance(value, str) else value
        raise CatchTenError(_KINDS[kind], key=key, text=quote(shown))
    return value


def _unquoted(value: Any) -> Any:
    """Turn a quoted number such as `"2"` into an integer, and leave any other value as it is."""
    return int(value) if isinstance(value, str) and re.fullmatch(r"\d{1,9}", value) else value


def _numbers(table: Table, key: str) -> tuple[int, ...]:
    return tuple(map(_unquoted, _get(table, key, list)))


def _option(table: Table, option: Option) -> Any:
    value = _get(table, option.key, type(option.default), option.default)
    if isinstance(value, str):
        return unicodedata.normalize("NFKC", value).strip(" .").lower()
    return value


def _strings(table: Table, key: str, *default: list[str]) -> tuple[str, ...]:
    values = _get(table, key, list, *default)
    return tuple(_get({key: value}, key, str) for value in values)


def _seat(name: str) -> str:
    # A bot from a module, `module:name`, is named in Python's own letter case.
    return name if ":" in name else name.strip().lower()


def _deal_tables(keys: Table) -> list[Table]:
    deals = keys.get("deals", [])
    if not isinstance(deals, list) or not all(isinstance(deal, dict) for deal in deals):
        raise CatchTenError("deals_header")
    return deals


def _rules(keys: Table, players: int) -> Rules:
    sides = _get(keys, "sides", int, None)
    return Rules(players, sides, **{option.name: _option(keys, option) for option in OPTIONS})


def _deal(game: Game, keys: Table) -> Deal | Tally:
    dealer = _get(keys, "dealer", int) - 1
    check_next_deal(game, dealer)
    if "taken" in keys:
        return _tally(game.rules, dealer, keys)
    turned = Card.parse(_get(keys, "turned", str))
    hands = [
        [[None if word == "??" else Card.parse(word) for word in _words(hand)] for hand in seat]
        for seat in (text.split("|") for text in _strings(keys, "hands"))
    ]
    deal = Deal(game.rules, dealer, turned, hands)
    tricks = _strings(keys, "tricks", [])
    for number, trick in enumerate(tricks, 1):
        with _place(trick=number):
            deal = _play_trick(deal, _words(trick), last=number == len(tricks))
    return deal


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)


def _play_trick(deal: Deal, words: list[str], *, last: bool) -> Deal:
    if deal.trick is None:
        raise CatchTenError("too_many_tricks", wanted=deal.rules.tricks_per_deal)
    size = len(deal.trick.seats)
    for word in words[:size]:
        if word == "??":
            raise CatchTenError("played_unknown", seat=(deal.turn or 0) + 1)
        deal = deal.play(Card.parse(word))
    if len(words) > size:
        raise CatchTenError("long_trick", found=len(words), wanted=size)
    if len(words) < size and not last:
        raise CatchTenError("short_trick", found=len(words), wanted=size)
    return deal


def _tally(rules: Rules, dealer: int, keys: Table) -> Tally:
    if "hands" in keys or "tricks" in keys:
        raise CatchTenError("taken_and_played")
    if not isinstance(keys["taken"], dict):
        raise CatchTenError("taken_table")
    taken, extra = sort_keys(keys["taken"], ("cards", *HONOUR_NAMES))
    if extra:
        raise CatchTenError("taken_key", key=quote(next(iter(extra))))
    honours = {name: _get(taken, name, int) - 1 for name in HONOUR_NAMES if name in taken}
    turned = Card.parse(_get(keys, "turned", str)) if "turned" in keys else None
    return Tally(rules, dealer, _numbers(taken, "cards"), turned=turned, **honours)
