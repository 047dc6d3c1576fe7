"""English and Italian: one catalogue for the terminal, the pages and the client.

A message is a template. `{name}` stands for a field, and `{name:table}` looks the field up in
another table of the catalogue: `{suit:suit}` names a suit, `{n:points}` picks a plural form.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.resources import files
from typing import Any

__all__: list[str] = []

LANGUAGES = ("en", "it")
_FIELD = re.compile(r"\{(\w+)(?::([\w.]+))?\}")


@cache
def catalogue(language: str) -> dict[str, str]:
    """Every message of a language, by its dotted key. English stands in for one that is missing."""
    language = language if language in LANGUAGES else "en"
    text = files(__name__).joinpath(f"{language}.toml").read_text(encoding="utf-8")
    return dict(_flatten(tomllib.loads(text)))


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
        """What a table of the catalogue calls `value`; the value itself if it is not there."""
        if table in ("card", "the_card"):
            return self(table, rank=str(value)[0], suit=str(value)[1])
        if isinstance(value, int) and self.has(f"{table}.other"):
            from babel import Locale  # here, to keep it out of every command's start-up

            form = Locale(self.code if self.code in LANGUAGES else "en").plural_form(value)
            return self(f"{table}.{form}", n=value)
        return catalogue(self.code).get(f"{table}.{value}", str(value))

    def number(self, value: float, *, signed: bool = False) -> str:
        """To one decimal place."""
        return f"{value:{'+' * signed}z.1f}".replace(".", self("decimal"))

    def day(self, day: date) -> str:
        """`25 December`."""
        from babel.dates import format_date

        return format_date(day, "d MMMM", locale=self.code if self.code in LANGUAGES else "en")

    def join(self, names: list[str]) -> str:
        """`Ada, Bruno and Carla`."""
        if len(names) == 1:
            return names[0]
        return self("and", first=", ".join(names[:-1]), last=names[-1])
