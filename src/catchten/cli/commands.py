"""The commands and their flags."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from catchten import bots
from catchten import solve as solve_game
from catchten.cli import console
from catchten.cli import options as o
from catchten.engine import model
from catchten.extras import needs_extra
from catchten.rules import CatchTenError

app = typer.Typer(
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # loading Rich would double the time that --help takes
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _hosting(variable: str, help: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, envvar=f"CATCHTEN_{variable}", help=help, **more)


Host = Annotated[
    str,
    _hosting("HOST", "The address to listen on; 0.0.0.0 for the whole network.", metavar="ADDRESS"),
]
Port = Annotated[
    int | None,
    _hosting("PORT", "Default: 8041, or the next that is free.", min=0, max=65535, metavar="N"),
]
PublicUrl = Annotated[
    str | None, _hosting("PUBLIC_URL", "The address that players use.", metavar="URL")
]
Database = Annotated[
    str | None,
    _hosting(
        "DATABASE", "sqlite:///FILE or postgresql://... Default: in the data folder.", metavar="URL"
    ),
]


Share = Annotated[
    bool, typer.Option("--share", help="Invite over the internet, through a tunnel program.")
]
Tunnel = Annotated[
    Literal["cloudflared", "tailscale"] | None,
    typer.Option(help="The program to share with. Default: the first that is installed."),
]


@app.callback(invoke_without_command=True)
def desktop(
    context: typer.Context,
    host: Host = "127.0.0.1",
    port: Port = None,
    share: Share = False,
    tunnel: Tunnel = None,
) -> None:
    """Play, learn and study Scotch Whist (Catch the Ten).

    With no command, start the server and open the card table in a browser.
    """
    if context.invoked_subcommand is None:
        from catchten.cli.serve import run

        run(host, port, desktop=True, share=share, program=tunnel)
    elif sys.argv[1].startswith("-"):
        raise CatchTenError("flag_before_command", command=context.invoked_subcommand)


@app.command()
def serve(
    host: Host = "127.0.0.1",
    port: Port = None,
    database: Database = None,
    public_url: PublicUrl = None,
    share: Share = False,
    tunnel: Tunnel = None,
    trusted_proxies: Annotated[
        str,
        _hosting("TRUSTED_PROXIES", "Whose X-Forwarded headers to believe.", metavar="ADDRESSES"),
    ] = "127.0.0.1,::1",
    metrics: Annotated[
        bool, _hosting("METRICS", "Serve /metrics for Prometheus.", "--metrics")
    ] = False,
    keep_days: Annotated[
        int | None,
        _hosting("KEEP_DAYS", "Delete finished games at this age. Default: never.", min=1),
    ] = None,
    time_zone: Annotated[
        str | None,
        _hosting("TIME_ZONE", "Where the day turns. Default: this computer's.", metavar="ZONE"),
    ] = None,
    site: Annotated[
        Path | None,
        _hosting("SITE", "A folder from catchten site, to play when offline.", metavar="FOLDER"),
    ] = None,
    limit_scale: Annotated[
        int, _hosting("LIMIT_SCALE", "Multiply what one address may do.", min=1)
    ] = 1,
    club: Annotated[
        str | None, _hosting("CLUB", "Be the home of a club with this name.", metavar="NAME")
    ] = None,
    workers: Annotated[
        int, _hosting("WORKERS", "Processes, on PostgreSQL; 0 for one on each core.", min=0)
    ] = 1,
) -> None:
    """Run the server, without opening a browser."""
    from catchten.cli.serve import run

    run(
        host,
        port,
        database=database,
        public_url=public_url,
        trusted_proxies=trusted_proxies,
        metrics=metrics,
        keep_days=keep_days,
        time_zone=time_zone,
        static_site=site,
        limit_scale=limit_scale,
        club=club,
        workers=workers,
        share=share,
        program=tunnel,
    )


@app.command()
def site(
    folder: Annotated[Path, typer.Argument(help="Where to write it.")],
    server: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A server to link to, for playing with others."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Its own address, for previews in chat apps.")
    ] = None,
) -> None:
    """Write the game as a static site, which needs no server and then no network."""
    from catchten.cli.addresses import checked_url
    from catchten.offline.build.site import build

    links = [checked_url(url) if url else "" for url in (server, public_url)]
    try:
        build(folder, links[0], links[1], lambda step: print(f"{step}...", file=sys.stderr))
    except OSError as error:
        raise CatchTenError("cannot_write", path=str(folder), cause=str(error.strerror)) from None
    print(console.say()("terminal.site_built", path=folder))


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The copy to make.")], database: Database = None
) -> None:
    """Copy the SQLite database, even while the server runs."""
    from catchten.cli.serve import back_up

    back_up(database, file)


@app.command()
def organise(database: Database = None, public_url: PublicUrl = None) -> None:
    """Show the private link for a club's organisers."""
    from catchten.cli.serve import show_organisers_link

    show_organisers_link(database, public_url)


@app.command()
@o.with_table_flags
def play(
    *,
    table: o.TableFlags,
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
    from catchten.cli.play import TerminalGame, new_record, resumed, save_path

    if resume is None:
        record = new_record(table.rules(), bot)
    elif table:
        raise CatchTenError("resume_rules", option=table.as_typed()[0])
    else:
        record = resumed(o.read(resume), bot)
    TerminalGame(record, save_path(save, resume), seed).run()


@app.command()
def replay(file: o.File, as_json: o.Json = False, lang: o.Lang = None) -> None:
    """Check a game file, and show its tricks and scores."""
    record = o.read(file)
    game = record.game
    if as_json:
        winners = [side + 1 for side in game.winners]
        print(json.dumps({"points": game.points, "totals": game.totals, "winners": winners}))
    else:
        from catchten.cli.render import Renderer

        Renderer(record.players, game.rules).whole_game(game)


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
    with console.announcing_compiles():
        card = adviser.choose(view)
    if as_json:
        print(json.dumps({"card": str(card), "seat": seat + 1}))
    else:
        name = record.players[seat]
        print(console.say()("terminal.suggestion", name=name, seat=seat + 1, card=card))


@app.command()
def solve(file: o.File, as_json: o.Json = False, lang: o.Lang = None) -> None:
    """Value each legal card exactly, with all hands open."""
    record = o.read(file)
    seat, say = o.seat_to_play(record.game), console.say()
    with console.announcing_compiles():
        values = solve_game(record.game)
    ranked = sorted(values.items(), key=lambda item: -item[1])
    two_sides = record.game.rules.sides == 2
    if as_json:
        cards = {str(card): value for card, value in ranked}
        kind = "exact" if two_sides else "guaranteed"
        print(json.dumps({"cards": cards, "seat": seat + 1, "kind": kind}))
        return
    print(say("terminal.exact" if two_sides else "terminal.guaranteed", name=record.players[seat]))
    for card, value in ranked:
        print(f"  {card} {value:+7.{0 if two_sides else 2}f}  {say.name('card', card)}")


@app.command()
def review(
    file: o.File,
    seat: Annotated[int | None, typer.Option(help="Default: the first person's seat.")] = None,
    deal: Annotated[int | None, typer.Option(help="Default: every finished deal.")] = None,
    show: Annotated[
        bool, typer.Option("--show", help="Play a typical deal out for each costly choice.")
    ] = False,
    as_json: o.Json = False,
    lang: o.Lang = None,
) -> None:
    """Grade one seat's choices by what it could know at the time."""
    from catchten.cli.review import run

    run(o.read(file), seat, deal, as_json=as_json, show=show)


_ENTRANT = f"{o.BOT_HELP} Or ismcts:N, pimc:N, or your own as module:name."


@app.command()
@o.with_table_flags
def arena(
    bot: Annotated[str, typer.Argument(help=_ENTRANT)],
    rival: Annotated[str, typer.Argument(help="The bot in all the other sides' seats.")],
    more: Annotated[
        list[str] | None, typer.Argument(help="With more bots, each plays every other.")
    ] = None,
    *,
    table: o.TableFlags,
    deals: Annotated[
        int | None, typer.Option(help="Single deals, far from the target. Default: 200.")
    ] = None,
    games: Annotated[int | None, typer.Option(help="Whole games, for a win rate.")] = None,
    partner: Annotated[str | None, typer.Option(help="Another bot as BOT's partner.")] = None,
    sprt: Annotated[
        float | None,
        typer.Option(metavar="POINTS", help="Stop once this gain a deal can be told from none."),
    ] = None,
    seed: o.Seed = None,
    workers: Annotated[int | None, typer.Option(help="Default: one for each core.")] = None,
    as_json: o.Json = False,
    lang: o.Lang = None,
) -> None:
    """Measure bots against each other, in duplicate matches."""
    from catchten.cli.arena import match, standings

    options = {"deals": deals, "games": games, "seed": seed, "workers": workers}
    if not more:
        match(bot, rival, table.rules(), as_json=as_json, partner=partner, sprt=sprt, **options)
    elif partner or sprt is not None:
        raise CatchTenError("two_bots_only")
    else:
        standings([bot, rival, *more], table.rules(), as_json=as_json, **options)


@app.command()
def join(
    link: Annotated[str, typer.Argument(help="A table's invitation, or a challenge's link.")],
    bot: Annotated[str, typer.Argument(help=_ENTRANT)],
    name: Annotated[str | None, typer.Option(help="Default: the bot's.")] = None,
    stay: Annotated[bool, typer.Option("--stay", help="Follow rematches.")] = False,
    lang: o.Lang = None,
) -> None:
    """Seat a bot at a live table, and play until the game ends."""
    from catchten.cli.arena import join as run

    run(link, bot, name, stay=stay)


@app.command()
def train(
    folder: Annotated[Path, typer.Argument(help="For the checkpoint, the plot and the weights.")],
    deals: Annotated[int, typer.Option(min=1, help="Deals of self-play in all.")] = 14_000_000,
    seed: Annotated[int, typer.Option(min=0)] = 1,
    start_from: Annotated[
        str | None, typer.Option(metavar="FILE", help="Weights to begin with; master for its own.")
    ] = None,
) -> None:
    """Train master's policy, or carry on from FOLDER's checkpoint."""
    with needs_extra("train"):
        from catchten.lab.training import run

    start = model.SHIPPED if start_from == "master" else Path(start_from) if start_from else None
    try:
        with console.progress_bar(deals) as show:
            print(run.train(folder, deals, seed, start, show))
    except OSError as error:
        raise CatchTenError("cannot_write", path=str(folder), cause=str(error.strerror)) from None
