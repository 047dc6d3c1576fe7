"""The built-in bots by name. Numba is loaded only when one of them first searches."""

import random
import secrets
from collections.abc import Callable

from catchten.bots import thumb
from catchten.bots.bot import Bot, BuiltIn, Style
from catchten.rules import Card, CatchTenError, Game, Rules, View
from catchten.rules.errors import quote


def _random(view: View, seed: int) -> Card:
    return random.Random(seed).choice(view.legal_cards)


def _beginner(view: View, _: int) -> Card:
    return thumb.choose(view)


def _casual(view: View, seed: int) -> Card:
    from catchten.bots import search

    return search.casual(view, seed)


def _expert(view: View, seed: int) -> Card:
    from catchten.bots import search

    return search.expert(view, seed)


_STYLES: dict[str, Style] = {
    "random": _random,
    "beginner": _beginner,
    "casual": _casual,
    "expert": _expert,
}
LEVELS = tuple(_STYLES)
"""The built-in bots' names, weakest first."""
INSTANT = ("random", "beginner")  # these need no engine
# What a bot is called at the table, by seat. Each name is at home in Scotland and in Italy.
BOT_NAMES = ("Ada", "Bruno", "Clara", "Elsa", "Flora", "Leo", "Nora", "Oscar")


def create(name: str, seed: int | None = None) -> Bot:
    """A built-in bot. With the same seed it answers the same view with the same card."""
    if name not in _STYLES:
        raise CatchTenError("unknown_bot", text=quote(name), choices=", ".join(LEVELS))
    return BuiltIn(name, secrets.randbits(63) if seed is None else seed, _STYLES[name])


def warm_up(name: str, on_compile: Callable[[], None] = lambda: None) -> None:
    """Load the kernels that a bot needs; `on_compile` is called if they must be built first."""
    bot = create(name, seed=0)
    if name in INSTANT:
        return
    from catchten.engine import jit

    game = Game(Rules(4, 2)).deal(seed=0)
    with jit.on_compile(on_compile):
        bot.choose(game.view(game.turn or 0))
