"""What a rule option is. The options themselves are the fields of `Rules`."""

from dataclasses import field, fields
from typing import Any, NamedTuple

from catchten.rules.errors import CatchTenError, quote

Value = str | bool | int


class Option(NamedTuple):
    name: str
    default: Value
    choices: tuple[Value, ...] | range
    error: str  # the code that refuses any other value
    help: str  # for the command line
    key: str  # in a game file, and as a flag
    whole_game: bool  # it changes nothing within one deal

    def check(self, value: object) -> None:
        if type(value) is not type(self.default) or value not in self.choices:
            most = {"most": self.choices[-1]} if isinstance(self.choices, range) else {}
            raise CatchTenError(self.error, key=self.key, text=quote(value), **most)


def option(
    default: Value,
    choices: tuple[Value, ...] | range = (False, True),
    error: str = "not_boolean",
    *,
    help: str,
    key: str | None = None,
    whole_game: bool = False,
) -> Any:
    """Declare an option as a field of `Rules`. Without `key`, files and flags use its name."""
    facts = {"choices": choices, "error": error, "help": help, "key": key, "whole_game": whole_game}
    return field(default=default, metadata={**facts, "default": default})


def options_of(rules: type) -> tuple[Option, ...]:
    return tuple(
        Option(one.name, **{**one.metadata, "key": one.metadata["key"] or one.name})
        for one in fields(rules)
        if one.metadata
    )
