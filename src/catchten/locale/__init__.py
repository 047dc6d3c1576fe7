"""The product's words: one catalogue for each language, for the terminal, the pages and the client.

A catalogue is a file in this folder, named by its language's two letters.
A message is a template. `{name}` stands for a field, and `{name:table}` looks the field up in
another table of the catalogue: `{suit:suit}` names a suit, `{n:points}` picks a plural form.
Plural forms have CLDR's names, and `other` stands in for any that is left out.
"""

import math
import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

__all__: list[str] = []

DEFAULT = "en"
_CODES = {one.name[:2] for one in files(__name__).iterdir() if one.name[2:] == ".toml"}
LANGUAGES = (DEFAULT, *sorted(_CODES - {DEFAULT}))
_FIELD = re.compile(r"\{(\w+)(?::([\w.]+))?\}")


@cache
def catalogue(language: str) -> dict[str, str]:
    """Return every message of a language, by its dotted key."""
    text = files(__name__).joinpath(f"{_known(language)}.toml").read_text(encoding="utf-8")
    return dict(_flatten(tomllib.loads(text)))


def _known(language: str) -> str:
    return language if language in LANGUAGES else DEFAULT


def to_tenths(value: float) -> float:
    """Round as browsers do, with a half going away from zero. Equal sums of thirds agree."""
    return math.copysign(math.floor(round(abs(value) * 10, 5) + 0.5), value) / 10 + 0.0


def use_variant(name: str) -> None:
    """From now on, the messages under `name` stand in for those with the rest of their keys."""
    for words in map(catalogue, LANGUAGES):
        own = {key: text for key, text in words.items() if key.startswith(f"{name}.")}
        words |= {key.removeprefix(f"{name}."): text for key, text in own.items()}


def _flatten(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@dataclass(frozen=True)
class Language:
    """Says messages in one language: `Language("it")("points.other", n=3)`."""

    code: str

    def __call__(self, key: str, /, **fields: object) -> str:
        def fill(match: re.Match[str]) -> str:
            value = fields[match[1]]
            return self.name(match[2], value) if match[2] else str(value)

        return _FIELD.sub(fill, catalogue(self.code)[key])

    def has(self, key: str) -> bool:
        return key in catalogue(self.code)

    def name(self, table: str, value: object) -> str:
        """Return what a table of the catalogue calls `value`, or else the value itself."""
        if table in ("card", "the_card"):
            return self(table, rank=str(value)[0], suit=str(value)[1])
        if isinstance(value, int) and self.has(f"{table}.other"):
            from babel import Locale  # here, to keep it out of every command's start-up

            key = f"{table}.{Locale(_known(self.code)).plural_form(value)}"
            return self(key if self.has(key) else f"{table}.other", n=value)
        return catalogue(self.code).get(f"{table}.{value}", str(value))

    def number(self, value: float, *, signed: bool = False) -> str:
        """Write a number to one decimal place."""
        return f"{to_tenths(value):{'+' * signed}.1f}".replace(".", self("decimal"))

    def day(self, day: date) -> str:
        """Write a day without its year, such as `25 December`."""
        from babel.dates import format_date

        return format_date(day, "d MMMM", locale=_known(self.code))

    def weekday(self, day: date) -> str:
        """Write a day of the week in short, such as `Mon`."""
        from babel.dates import format_date

        return format_date(day, "EEE", locale=_known(self.code))

    def language(self, code: str) -> str:
        """Return what this language calls another, such as `inglese`."""
        from babel import Locale

        return str(Locale(_known(self.code)).languages[code])

    def join(self, names: list[str]) -> str:
        """Write a list of names, such as `Ada, Bruno and Carla`."""
        if len(names) == 1:
            return names[0]
        return self("and", first=", ".join(names[:-1]), last=names[-1])
