"""The bots that may enter the arena: the built-in ones, and anyone's own by `module:name`."""

import inspect
import pkgutil
from collections.abc import Callable

from catchten import bots
from catchten.rules import Card, CatchTenError, View
from catchten.rules.errors import quote

Chooser = Callable[[View], Card]


class BotError(CatchTenError):
    """A bot raised, or played an illegal card. `game_file` ends with that bot to play."""

    game_file = ""


def enter(name: str, seed: int) -> Chooser:
    """`module:name` may be a function of a view, a bot, or a class or function that makes one."""
    if ":" not in name or name.partition(":")[0] in ("master", *bots.levels.BASELINES):
        return bots.create(name, seed).choose
    try:
        found = pkgutil.resolve_name(name)
        if inspect.isclass(found) or not hasattr(found, "choose"):
            parameters = inspect.signature(found).parameters
            if "seed" in parameters and "view" not in parameters:
                found = found(seed=seed)
            elif inspect.isclass(found) or not parameters:
                found = found()
        chooser: Chooser = getattr(found, "choose", found)
    except Exception as error:
        raise CatchTenError("cannot_enter", bot=quote(name), cause=explain(error)) from error
    return chooser


def explain(error: BaseException) -> str:
    text = str(error) if isinstance(error, CatchTenError) else f"{type(error).__name__}: {error}"
    return " ".join(text.split())[:200]
