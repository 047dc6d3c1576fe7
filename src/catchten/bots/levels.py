"""The built-in bots by name. Numba is loaded only when one of them first searches."""

import random
import re
import secrets
from collections.abc import Callable
from functools import partial

from catchten.bots import heuristics
from catchten.bots.bot import Bot, BuiltIn, Strategy
from catchten.rules import Card, CatchTenError, Game, Rules, View
from catchten.rules.errors import quote


def _random(view: View, seed: int) -> Card:
    return random.Random(seed).choice(view.legal_cards)


def _beginner(view: View, _: int) -> Card:
    return heuristics.choose(view)


def _casual(view: View, seed: int) -> Card:
    from catchten.bots import search

    return search.casual(view, seed)


def _expert(view: View, seed: int) -> Card:
    from catchten.bots import search

    return search.expert(view, seed)


def _master(view: View, seed: int) -> Card:
    from catchten.bots import master

    return master.choose(view, seed)


_STRATEGIES: dict[str, Strategy] = {
    "random": _random,
    "beginner": _beginner,
    "casual": _casual,
    "expert": _expert,
    "master": _master,
}
LEVELS = tuple(_STRATEGIES)
"""The built-in bots' names, weakest first."""
BASELINES = ("ismcts", "pimc")
INSTANT = ("random", "beginner")  # these need no engine
# What a bot is called at the table, by seat. Each name is at home in Scotland and in Italy.
BOT_NAMES = ("Ada", "Bruno", "Clara", "Elsa", "Flora", "Leo", "Nora", "Oscar")


def create(name: str, seed: int | None = None) -> Bot:
    """One of LEVELS, or a baseline: `ismcts:N` or `pimc:N`.

    With the same seed it answers the same view with the same card.
    """
    return BuiltIn(name, secrets.randbits(63) if seed is None else seed, _strategy(name))


def _strategy(name: str) -> Strategy:
    if name in _STRATEGIES:
        return _STRATEGIES[name]
    kind, _, size = name.partition(":")
    if kind not in BASELINES or not re.fullmatch("[1-9][0-9]{0,8}", size):
        choices = ", ".join([*LEVELS, *(f"{kind}:N" for kind in BASELINES)])
        raise CatchTenError("unknown_bot", text=quote(name), choices=choices)
    from catchten.bots import baselines

    return partial(baselines.ismcts if kind == "ismcts" else baselines.solved_deals, int(size))


def warm_up(name: str, on_compile: Callable[[], None] = lambda: None) -> None:
    """Load the kernels that a bot needs; `on_compile` is called if they must be built first."""
    bot = create(name, seed=0)
    if name in INSTANT:
        return
    from catchten.engine import jit

    with jit.on_compile(on_compile):
        for start in ((0, 0), (40, 40)):  # near the target a bot may use other kernels
            game = Game(Rules(2), start=start).deal(seed=0)
            bot.choose(game.view(game.turn or 0))
