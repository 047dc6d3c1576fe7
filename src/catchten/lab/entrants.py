"""The bots that may enter the arena or take a seat: the built-in ones, and anyone's own."""

import inspect
import pkgutil
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from catchten import bots, records
from catchten.rules import Card, CatchTenError, Game, View
from catchten.rules.errors import quote

Chooser = Callable[[View], Card]
# A built-in bot's name; or a function of a view, a bot, or a class or function that makes one,
# either itself or as `module:name`.
Entrant = str | bots.Bot | Callable[..., Any]


class BotError(CatchTenError):
    """A bot raised, or played an illegal card. `game_file` ends with that bot to play."""

    game_file = ""


def is_built_in(entrant: Entrant) -> bool:
    kinds = ("master", *bots.levels.BASELINES)
    return isinstance(entrant, str) and (":" not in entrant or entrant.partition(":")[0] in kinds)


def name_of(entrant: Entrant) -> str:
    if isinstance(entrant, str):
        return entrant
    name = getattr(entrant, "name", None) or getattr(entrant, "__name__", type(entrant).__name__)
    return str(name)


def enter(entrant: Entrant, seed: int) -> Chooser:
    if is_built_in(entrant):
        try:
            return bots.create(str(entrant), seed).choose
        except CatchTenError as error:
            if error.code == "unknown_bot":
                error.fields["choices"] = f"{error.fields['choices']}, MODULE:NAME"
            raise
    if isinstance(entrant, str):
        entrant = entrant.replace(".py:", ":")  # a file's name, for its module's
    try:
        found: Any = pkgutil.resolve_name(entrant) if isinstance(entrant, str) else entrant
        if inspect.isclass(found) or not hasattr(found, "choose"):
            parameters = inspect.signature(found).parameters
            needed = {name for name, one in parameters.items() if one.default is one.empty}
            if "seed" in parameters and "view" not in parameters and needed <= {"seed", "kwargs"}:
                found = found(seed=seed)
            elif inspect.isclass(found) or not parameters:
                found = found()
        chooser: Chooser = getattr(found, "choose", found)
    except Exception as error:
        name = quote(name_of(entrant))
        raise CatchTenError("cannot_enter", bot=name, cause=explain(error)) from error
    return chooser


def after_card(game: Game, chooser: Chooser, names: list[str]) -> Game:
    """Return the game once the bot in the seat to play has played. Raises BotError."""
    seat = game.turn or 0
    try:
        return game.play(chooser(game.view(seat)))
    except (Exception, SystemExit) as error:
        cause = explain(error)
        if not isinstance(error, CatchTenError):
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause += f" ({Path(place.filename).name}:{place.lineno})"
        fault = BotError("bot_failed", bot=names[seat], seat=seat + 1, cause=cause)
        fault.game_file = records.dumps(records.Record(game, tuple(names)))
        raise fault from error


def explain(error: BaseException) -> str:
    text = str(error) if isinstance(error, CatchTenError) else f"{type(error).__name__}: {error}"
    return " ".join(text.split())[:200]
