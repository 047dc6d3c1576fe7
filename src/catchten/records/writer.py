"""Write a game file, laid out as a person would type it."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomli_w

from catchten.records.record import FORMAT, Record
from catchten.rules import Deal, Tally
from catchten.rules.cards import codes
from catchten.rules.ruleset import OPTIONS


def dumps(record: Record) -> str:
    """Return the text of a game file. `loads` gives the same record back."""
    game, rules = record.game, record.game.rules
    head: dict[str, Any] = {
        "format": FORMAT,
        "rules": rules.ruleset,
        "players": record.players,
        "sides": rules.sides,
    }
    for option in OPTIONS:
        if (value := getattr(rules, option.name)) != option.default:
            head[option.key] = value
    if record.seats:
        head["seats"] = record.seats
    if any(game.start):
        head["start"] = game.start
    lines = _pairs({**head, **record.extra})
    for index, deal in enumerate(game.deals):
        lines += ["", "[[deals]]", f"dealer = {deal.dealer + 1}"]
        if deal.turned:
            lines.append(f'turned = "{deal.turned}"')
        lines += _played(deal) if isinstance(deal, Deal) else _taken(deal)
        lines += _pairs(record.deal_extra.get(index, {}))
    return "\n".join(lines) + "\n"


def dump(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a game file atomically: after a crash `path` holds the old game or the new, whole."""
    data = dumps(record).encode()
    target = Path(path).resolve()  # a link stays a link
    if target.exists() and not target.is_file():
        target.write_bytes(data)  # a device or a pipe must not be replaced
        return
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _played(deal: Deal) -> list[str]:
    hands = [" | ".join(map(codes, hands)) for hands in deal.hands]
    tricks = [codes(trick.cards) for trick in (*deal.tricks, deal.trick) if trick and trick.cards]
    return tomli_w.dumps({"hands": hands, "tricks": tricks}, indent=2).splitlines()


def _taken(tally: Tally) -> list[str]:
    honours = {rank.name.lower(): side + 1 for rank, side in tally.honours.items()}
    return _pairs({"taken": {"cards": tally.cards, **honours}})


def _pairs(table: Mapping[str, Any]) -> list[str]:
    return [f"{_key(key)} = {_inline(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: object) -> str:
    """Write a value as TOML on one line.

    tomli-w would spread a list over several, and give a table its own header.
    """
    if isinstance(value, Mapping):
        return "{ " + ", ".join(_pairs(value)) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_inline, value)) + "]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
