"""The commands and their flags."""

import json
from pathlib import Path
from typing import Annotated

import typer

from catchten import bots
from catchten.cli import console
from catchten.cli import options as o
from catchten.rules import CatchTenError

app = typer.Typer(
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


Host = Annotated[str, typer.Option(help="The address to listen on; 0.0.0.0 for the whole network.")]
Port = Annotated[
    int | None, typer.Option(min=0, max=65535, help="Default: 8041, or the next that is free.")
]


@app.callback(invoke_without_command=True)
def desktop(context: typer.Context, host: Host = "127.0.0.1", port: Port = None) -> None:
    """Play, learn and study Scotch Whist (Catch the Ten).

    With no command, start the server and open the card table in a browser.
    """
    if context.invoked_subcommand is None:
        from catchten.cli import serving

        serving.serve(host, port, None, None, desktop=True)


@app.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="Default: SQLite in the data folder.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that players use.")
    ] = None,
) -> None:
    """Run the server, without opening a browser."""
    from catchten.cli import serving

    serving.serve(host, port, database, public_url, desktop=False)


@app.command()
def play(
    players: o.Players = None,
    sides: o.Sides = None,
    rules: o.Ruleset = None,
    honours: o.Honours = None,
    must_trump: o.MustTrump = False,
    target: o.Target = None,
    bot: Annotated[str | None, typer.Option(help=f"{o.BOT_HELP} Default: expert.")] = None,
    seed: o.Seed = None,
    lang: o.Lang = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game here, after every card.")
    ] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="FILE", help="Carry on with a saved game.")
    ] = None,
) -> None:
    """Play a game in the terminal, against bots."""
    from catchten.cli import sitting

    table = (players, sides, rules, honours, must_trump, target)
    if resume is None:
        record = sitting.new_record(o.table_rules(*table), bot)
    else:
        flags = ("--players", "--sides", "--rules", "--honours", "--must-trump", "--target")
        for flag, value in zip(flags, table, strict=True):
            if value is not None and value is not False:
                raise CatchTenError("resume_rules", option=flag)
        record = sitting.resumed(o.read(resume), bot)
    sitting.Sitting(record, sitting.save_path(save, resume), seed).run()


@app.command()
def replay(file: o.File, as_json: o.Json = False, lang: o.Lang = None) -> None:
    """Check a game file, and show its tricks and scores."""
    record = o.read(file)
    game = record.game
    if as_json:
        winners = [side + 1 for side in game.winners]
        print(json.dumps({"points": game.points, "totals": game.totals, "winners": winners}))
    else:
        from catchten.cli.painter import Painter

        Painter(record.players, game.rules).whole_game(game)


@app.command()
def suggest(
    file: o.File,
    bot: Annotated[str, typer.Option(help=o.BOT_HELP)] = "expert",
    seed: o.Seed = None,
    as_json: o.Json = False,
    lang: o.Lang = None,
) -> None:
    """Ask a bot for the next card of a game file."""
    adviser, record = bots.create(bot, seed), o.read(file)
    seat = o.seat_to_play(record.game)
    view = record.game.view(seat)
    console.warm_up(bot)
    card = adviser.choose(view)
    if as_json:
        print(json.dumps({"card": str(card), "seat": seat + 1}))
    else:
        name = record.players[seat]
        print(console.say()("terminal.suggestion", name=name, seat=seat + 1, card=card))
