"""The arena, and a bot at a live table, in a terminal."""

import json
import signal
import sys
import tempfile
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from catchten import lab, records
from catchten.cli import console
from catchten.lab.arena import MOST_TO_DECIDE, USUAL
from catchten.rules import CatchTenError, Rules
from catchten.rules.cards import codes


@contextmanager
def _own_bots() -> Iterator[None]:
    """Let bots be imported from the current folder, and save the game of one that fails."""
    sys.path.insert(0, str(Path.cwd()))
    try:
        yield
    except lab.BotError as error:
        with tempfile.NamedTemporaryFile(prefix="catchten-", suffix=".toml", delete=False) as file:
            file.write(error.game_file.encode())
        raise CatchTenError("bot_failed_file", path=file.name, **error.fields) from None


def match(bot: str, rival: str, rules: Rules, *, as_json: bool, **options: Any) -> None:
    say, gain = console.say(), options["sprt"]
    count = options["deals"] or options["games"] or (MOST_TO_DECIDE if gain else USUAL)
    with _own_bots(), console.progress_bar(count) as show:
        result = lab.arena(
            bot, rival, rules, progress=lambda r: show(r.samples, _margin(r)), **options
        )
    if as_json:
        print(json.dumps(asdict(result)))
        return
    if result.samples:
        print(say("terminal.margin", bot=bot, rival=rival, margin=_margin(result)))
    if result.win_rate is not None:
        spread = f" ± {result.win_interval:.1%}" if result.win_interval is not None else ""
        rate, even = f"{result.win_rate:.1%}{spread}", f"{1 / rules.sides:.1%}"
        print(say("terminal.win_rate", rate=rate, even=even))
    if gain:
        verdict = {True: "better", False: "no_better", None: "undecided"}[result.better]
        print(say(f"terminal.sprt.{verdict}", bot=bot, gain=gain))
    _footer(result, rules)


def standings(bots: list[str], rules: Rules, *, as_json: bool, **options: Any) -> None:
    say, count = console.say(), options["deals"] or options["games"] or USUAL
    with _own_bots(), console.progress_bar(count) as show:
        found = lab.standings(bots, rules, progress=lambda done: show(done, ""), **options)
    pairing = next(filter(None, found[0].against))
    if as_json:
        facts = {key: getattr(pairing, key) for key in ("samples", "complete", "seed")}
        print(json.dumps({"standings": list(map(asdict, found)), **facts}))
        return
    if pairing.samples:
        rows = [["", say("terminal.overall"), *(one.bot for one in found)]]
        rows += [[one.bot, _margin(one), *map(_margin, one.against)] for one in found]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for name, *cells in rows:
            print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="   ")
        print(say("terminal.standings"))
    _footer(pairing, rules)


def _footer(result: lab.Result, rules: Rules) -> None:
    say = console.say()
    print(say("terminal.samples", n=result.samples, sides=rules.sides, seed=result.seed))
    if not result.complete:
        print(say("terminal.interrupted"))


def _margin(result: lab.Result | lab.Standing | None) -> str:
    if result is None:
        return ""
    spread = f" ± {result.interval:.2f}" if result.interval is not None else ""
    return f"{result.margin:+z.2f}{spread}"


def join(link: str, bot: str, name: str | None, *, stay: bool) -> None:
    say = console.say()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it gives up its seat
    with _own_bots():
        try:
            lab.join(link, bot, name=name, stay=stay, language=say.code)
        except lab.BotError as error:
            traceback.print_exception(error.__cause__)
            game = records.loads(error.game_file).game
            view = game.view(game.turn or 0)
            cards = {
                "hand": view.hand,
                "legal": view.legal_cards,
                "played": [c for _, c in view.plays],
            }
            shown = {key: codes(some) or "-" for key, some in cards.items()}
            trick = codes(view.trick.cards if view.trick else ()) or "-"
            print(say("join.position", turned=view.turned, trick=trick, **shown), file=sys.stderr)
            raise
