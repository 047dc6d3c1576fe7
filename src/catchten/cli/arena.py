"""The arena in a terminal."""

import json
import sys
import tempfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

from catchten import lab
from catchten.cli import console
from catchten.rules import CatchTenError, Rules


def run(bot: str, rival: str, rules: Rules, *, as_json: bool, **options: Any) -> None:
    sys.path.insert(0, str(Path.cwd()))  # where a newcomer's own bot is
    say = console.say()
    try:
        with console.progress_bar(options["deals"] or options["games"] or 200) as show:
            result = lab.arena(
                bot, rival, rules, progress=lambda r: show(r.samples, _margin(r)), **options
            )
    except lab.BotError as error:
        with tempfile.NamedTemporaryFile(prefix="catchten-", suffix=".toml", delete=False) as file:
            file.write(error.game_file.encode())
        raise CatchTenError("bot_failed_file", path=file.name, **error.fields) from None
    if as_json:
        print(json.dumps(asdict(result)))
        return
    if not result.complete:
        print(say("terminal.interrupted"))
    if result.samples:
        print(say("terminal.margin", bot=bot, rival=rival, margin=_margin(result)))
    if result.win_rate is not None:
        spread = f" ± {result.win_interval:.1%}" if result.win_interval is not None else ""
        print(
            say(
                "terminal.win_rate",
                rate=f"{result.win_rate:.1%}{spread}",
                even=f"{1 / rules.sides:.1%}",
            )
        )
    print(say("terminal.samples", n=result.samples, sides=rules.sides, seed=result.seed))


def _margin(result: lab.Result) -> str:
    spread = f" ± {result.interval:.2f}" if result.interval is not None else ""
    return f"{result.margin:+.2f}{spread}"
