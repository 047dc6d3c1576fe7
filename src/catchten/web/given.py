"""What the client is given with each page: its words, and what it must know of the rules."""

from functools import cache

from typing_extensions import TypedDict

from catchten import bots
from catchten.locale import catalogue
from catchten.rules import Rules
from catchten.rules.cards import HONOURS
from catchten.rules.options import Option, Value
from catchten.rules.ruleset import OPTIONS, seatings
from catchten.rules.scoring import HONOUR_NAMES, STEPS
from catchten.tables import messages
from catchten.tables.commands import NewSetup

_SERVER_SIDE = ("terminal.", "error.", "rules.", "reason.")


class RuleOption(TypedDict):
    """One of `choices`, or else a whole number within `limits`."""

    name: str
    choices: list[Value]
    limits: tuple[int, int] | None


class Honour(TypedDict):
    rank: str
    points: int


class Given(TypedDict):
    """`setup` is the usual one. `sides` is by rule set and players. `steps` are the count-out's."""

    words: dict[str, str]
    setup: messages.Setup
    sides: dict[str, dict[int, list[int]]]
    options: list[RuleOption]
    levels: tuple[str, ...]
    steps: tuple[str, ...]
    honours: dict[str, Honour]


@cache
def given(language: str) -> Given:
    return {
        "words": {k: v for k, v in catalogue(language).items() if not k.startswith(_SERVER_SIDE)},
        "setup": messages.Setup(**{**vars(NewSetup()), **vars(Rules())}),
        "sides": seatings(),
        "options": [_option(option) for option in OPTIONS],
        "levels": bots.LEVELS[1:],
        "steps": STEPS,
        "honours": {
            name: {"rank": rank.letter, "points": HONOURS[rank]}
            for name, rank in HONOUR_NAMES.items()
        },
    }


def _option(option: Option) -> RuleOption:
    choices = option.choices
    if isinstance(choices, range):
        return {"name": option.name, "choices": [], "limits": (choices[0], choices[-1])}
    return {"name": option.name, "choices": list(choices), "limits": None}
