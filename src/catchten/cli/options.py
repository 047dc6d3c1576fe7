"""The arguments and options that several commands share."""

import inspect
import sys
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, NamedTuple

import typer

from catchten import records
from catchten.bots import LEVELS
from catchten.cli import console
from catchten.locale import LANGUAGES
from catchten.records.text import MAX_BYTES
from catchten.rules import CatchTenError, Game, Rules
from catchten.rules.options import Option
from catchten.rules.ruleset import OPTIONS

File = Annotated[str, typer.Argument(metavar="FILE", help="A game file, or - for standard input.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, typer.Option(help="Give the same result every time.")]
BOT_HELP = f"One of: {', '.join(LEVELS)}."
Lang = Annotated[
    str | None,
    typer.Option(
        metavar="|".join(LANGUAGES),
        help="The language; by default, the locale's.",
        callback=console.choose_language,
        is_eager=True,
    ),
]


class TableFlags(dict[str, Any]):
    """The arguments of `Rules` that were given as flags."""

    def rules(self) -> Rules:
        typed: dict[str, Any] = {k: v.lower() if type(v) is str else v for k, v in self.items()}
        return Rules(**typed)

    def as_typed(self) -> list[str]:
        return [_TABLE_FLAGS[name].flag for name in self]


class _Flag(NamedTuple):
    flag: str
    kind: type
    metavar: str | None
    help: str

    @classmethod
    def of(cls, option: Option) -> "_Flag":
        flag, kind = "--" + option.key.replace("_", "-"), type(option.default)
        if kind is bool:
            return cls(flag, bool, None, option.help)
        metavar = "N" if kind is int else "|".join(map(str, option.choices))
        return cls(flag, kind, metavar, f"{option.help} Default: {option.default}.")


_TABLE_FLAGS = {
    "players": _Flag("--players", int, "N", "2 to 6, or to 8 under classic rules. Default: 4."),
    "sides": _Flag("--sides", int, "N", "2 for pairs. Default: everyone plays alone."),
    **{option.name: _Flag.of(option) for option in OPTIONS},
}


def with_table_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command a flag for each field of `Rules`, in place of its parameter `table`."""
    flags = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[kind | None, typer.Option(flag, metavar=metavar, help=help)],
        )
        for name, (flag, kind, metavar, help) in _TABLE_FLAGS.items()
    ]

    @wraps(command)
    def run(**given: Any) -> None:
        values = {name: given.pop(name) for name in _TABLE_FLAGS}
        command(table=TableFlags({k: v for k, v in values.items() if v is not None}), **given)

    own = inspect.signature(command).parameters.values()
    parameters = [new for old in own for new in (flags if old.name == "table" else [old])]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run


def read(file: str) -> records.Record:
    if file == "-":
        return records.loads(sys.stdin.buffer.read(MAX_BYTES + 1))
    try:
        return records.load(file)
    except OSError as error:
        raise CatchTenError("cannot_read", path=file, cause=error.strerror or str(error)) from None


def seat_to_play(game: Game) -> int:
    if game.turn is None:
        raise CatchTenError("no_turn")
    return game.turn
