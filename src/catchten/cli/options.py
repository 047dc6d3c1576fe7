"""The arguments and options that several commands share."""

import sys
from typing import Annotated

import typer

from catchten import records
from catchten.bots import LEVELS
from catchten.cli import console
from catchten.records.text import MAX_BYTES
from catchten.rules import CatchTenError, Game, Rules

File = Annotated[str, typer.Argument(metavar="FILE", help="A game file, or - for standard input.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, typer.Option(help="Give the same result every time.")]
BOT_HELP = f"One of: {', '.join(LEVELS)}."
Lang = Annotated[
    str | None,
    typer.Option(
        metavar="en|it",
        help="The language; by default, the locale's.",
        callback=console.choose_language,
        is_eager=True,
    ),
]


def _table(*names: str, help: str, metavar: str | None = "N") -> object:
    return typer.Option(*names, help=help, metavar=metavar)


Players = Annotated[int | None, _table(help="2 to 6, or to 8 under classic rules. Default: 4.")]
Sides = Annotated[int | None, _table(help="2 for pairs. Default: everyone plays alone.")]
Ruleset = Annotated[str | None, _table(help="Default: italian.", metavar="italian|classic")]
Honours = Annotated[
    str | None, _table(help="Who scores an honour. Default: captor.", metavar="captor|holder")
]
MustTrump = Annotated[
    bool, _table("--must-trump", help="Whoever cannot follow suit must trump.", metavar=None)
]
Target = Annotated[int | None, _table(help="The points that win. Default: 41.")]


def table_rules(
    players: int | None,
    sides: int | None,
    rules: str | None,
    honours: str | None,
    must_trump: bool,
    target: int | None,
) -> Rules:
    usual = Rules()
    return Rules(
        usual.players if players is None else players,
        sides,
        ruleset=usual.ruleset if rules is None else rules.lower(),
        honours=usual.honours if honours is None else honours.lower(),
        must_trump=must_trump,
        target=usual.target if target is None else target,
    )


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
