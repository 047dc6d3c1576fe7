"""The built-in bots by name."""

import random
import re
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path

from catchten.bots import baselines, heuristics, ladder, master
from catchten.bots.bot import Bot, BuiltIn, Strategy
from catchten.engine import model, native
from catchten.rules import Card, CatchTenError, Game, Rules, View
from catchten.rules.errors import quote


def _random(view: View, seed: int) -> Card:
    return random.Random(seed).choice(view.legal_cards)


def _beginner(view: View, _: int) -> Card:
    return heuristics.choose(view)


_STRATEGIES: dict[str, Strategy] = {
    "random": _random,
    "beginner": _beginner,
    "casual": ladder.CASUAL.choose,
    "keen": ladder.KEEN.choose,
    "skilled": ladder.SKILLED.choose,
    "expert": ladder.EXPERT.choose,
    "veteran": ladder.veteran,
    "master": master.choose,
}
LEVELS = tuple(_STRATEGIES)
"""The built-in bots' names, weakest first."""
# A level's edition is raised whenever its cards change, since results against two editions cannot
# be ranked together. tests/engine/test_signature.py notices a change.
EDITIONS = dict.fromkeys(LEVELS, 1) | {"casual": 2, "expert": 2, "master": 2}
BASELINES = ("ismcts", "pimc")
INSTANT = ("random", "beginner")  # these need no engine


def create(name: str, seed: int | None = None) -> Bot:
    """Make a built-in bot by name.

    The name is one of LEVELS; `master:FILE`, with other weights; or a baseline, `ismcts:N` or
    `pimc:N`.

    With the same seed it answers the same view with the same card.
    """
    return BuiltIn(name, secrets.randbits(63) if seed is None else seed, _strategy(name))


def _strategy(name: str) -> Strategy:
    if name in _STRATEGIES:
        return _STRATEGIES[name]
    kind, _, size = name.partition(":")
    if kind == "master" and size:
        return partial(master.choose, model=model.load(Path(size)))
    if kind not in BASELINES or not re.fullmatch("[1-9][0-9]{0,8}", size):
        choices = ", ".join([*LEVELS, "master:FILE", *(f"{kind}:N" for kind in BASELINES)])
        raise CatchTenError("unknown_bot", text=quote(name), choices=choices)
    return partial(baselines.ismcts if kind == "ismcts" else baselines.solved_deals, int(size))


def warm_up(name: str) -> None:
    """Load the kernels that a bot needs."""
    game = Game(Rules(2)).deal(seed=0)
    create(name, seed=0).choose(game.view(game.turn or 0))


def choose_without_waiting(name: str, view: View) -> tuple[Card, str]:
    """Return the bot's card, and the level that chose it.

    While the bot's kernels are being compiled, a level that is ready chooses instead.
    """
    with native.without_waiting():
        for playing in (name, "veteran"):
            with suppress(native.CompilingError):
                return create(playing).choose(view), playing
    return heuristics.choose(view), "beginner"
