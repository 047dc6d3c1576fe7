"""The constants that come with each page: its words, and what it must know of the rules."""

from functools import cache
from typing import get_args

from typing_extensions import TypedDict

from catchten import bots
from catchten.bots.characters import DEALS_TO_A_BLUNDER, FAMILIES
from catchten.locale import LANGUAGES, catalogue
from catchten.rules import Rules
from catchten.rules.cards import HONOURS, codes
from catchten.rules.options import Option, Value
from catchten.rules.ruleset import OPTIONS, seatings
from catchten.rules.scoring import HONOUR_NAMES, STEPS
from catchten.tables import messages
from catchten.tables.commands import Face, NewSetup

_SERVER_SIDE = (
    "terminal.",
    "error.",
    "rules.",
    "reason.",
    "consequence.",
    "clue.",
    "idea.",
    "principle.",
    "on_device.",
    "privacy.",
    "join.",
    "toml_fault.",
)


class RuleOption(TypedDict):
    """One of `choices`, or else a whole number within `limits`."""

    name: str
    choices: list[Value]
    limits: tuple[int, int] | None


class Honour(TypedDict):
    rank: str
    points: int


class Dealing(TypedDict):
    """How cards are dealt: separate `hands` of `size` cards, and `extra` ones for the dealer."""

    pack: str
    hands: int
    size: int
    extra: int


class Constants(TypedDict):
    """The same for every page in one language.

    `setup` is the usual one; `sides` and `dealing` go by rules and seats. `families` has the
    names of each level's bots, its character first.
    """

    words: dict[str, str]
    languages: tuple[str, ...]
    setup: messages.Setup
    sides: dict[str, dict[int, list[int]]]
    dealing: dict[str, dict[int, Dealing]]
    options: list[RuleOption]
    levels: tuple[str, ...]
    families: dict[str, tuple[str, ...]]
    deals_to_a_blunder: dict[str, int]
    faces: tuple[Face, ...]
    steps: tuple[str, ...]
    honours: dict[str, Honour]


@cache
def constants(language: str) -> Constants:
    return {
        "words": {k: v for k, v in catalogue(language).items() if not k.startswith(_SERVER_SIDE)},
        "languages": LANGUAGES,
        "setup": messages.Setup(**{**vars(NewSetup()), **vars(Rules())}),
        "sides": seatings(),
        "dealing": {
            ruleset: {n: _dealing(Rules(n, ruleset=ruleset)) for n in by_players}
            for ruleset, by_players in seatings().items()
        },
        "options": [_option(option) for option in OPTIONS],
        "levels": bots.LEVELS[1:],
        "families": FAMILIES,
        "deals_to_a_blunder": DEALS_TO_A_BLUNDER,
        "faces": get_args(Face),
        "steps": STEPS,
        "honours": {
            name: {"rank": rank.letter, "points": HONOURS[rank]}
            for name, rank in HONOUR_NAMES.items()
        },
    }


def _dealing(rules: Rules) -> Dealing:
    size, pack = rules.hand_size(1, 0), codes(rules.pack)
    return {
        "pack": pack,
        "hands": rules.hands_each,
        "size": size,
        "extra": rules.hand_size(0, 0) - size,
    }


def _option(option: Option) -> RuleOption:
    choices = option.choices
    if isinstance(choices, range):
        return {"name": option.name, "choices": [], "limits": (choices[0], choices[-1])}
    return {"name": option.name, "choices": list(choices), "limits": None}
