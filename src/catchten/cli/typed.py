"""Read what a player types, in the player's language: `AC` is a club, or an Asso di Cuori."""

import re

from catchten.locale import Language
from catchten.rules import Card, Rank, Suit

COMMANDS = ("hint", "show", "last", "undo", "rules", "quit", "help")


def read_command(text: str, say: Language) -> str | None:
    for command in COMMANDS:
        key = f"terminal.commands.{command}"
        if text.lower() in (*say(key).split(), *Language("en")(key).split()):
            return command
    return None


def read_card(text: str, say: Language) -> Card | None:
    """Read a typed card, or return None if the text names none.

    It takes `10h`, `10♥`, `ten of hearts` or `10 hearts`; in Italian `fc` or `fante di cuori`.
    """
    squeezed = re.sub(r"\b(?:the|of|il|la|di)\b|[\s'\ufe0e\ufe0f]", "", text.lower())
    for rank in Rank:
        names = (rank.letter, say.name("index", rank.letter), say.name("rank", rank.letter))
        for suit in Suit:
            word = say.name("suit", suit)
            suits = (suit.sign, say.name("initial", suit), word, word[:-1])
            if squeezed in {(name + of).lower() for name in names for of in suits}:
                return Card(rank, suit)
    return None
