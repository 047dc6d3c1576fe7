"""The bots' cards on fixed positions, so that a refactoring can show that it changed none.

After a change that is meant to alter play, such as new weights:

    PYTHONPATH=tests python tests/engine/test_signature.py

and raise the edition of each level that changed, here and in `bots/levels.py`.
"""

import hashlib
import json
from pathlib import Path

import pytest
from helpers import EVERY_RULES, play_randomly

from catchten import Game, Rules, bots
from catchten.bots.levels import EDITIONS

FILE = Path(__file__).with_name("signature.json")
BOTS = (*bots.LEVELS[1:], "ismcts:300", "pimc:2")


def views():
    for seed, rules in enumerate([*EVERY_RULES, *[Rules(), Rules(4, 2), Rules(2)] * 12]):
        start = [(0, 0, 20, 35)[(seed + side) % 4] * (seed % 3 == 0) for side in range(rules.sides)]
        game = play_randomly(Game(rules, start=start).deal(seed), seed, seed % 13)
        while game.turn is not None and len(game.legal_cards) < 3:
            game = play_randomly(game, seed, 1)
        if game.turn is not None:
            yield game.view(game.turn)


def choices(name):
    bot, playable = (
        bots.create(name, 1),
        (v for v in views() if v.rules.sides == 2 or "pimc" not in name),
    )
    return " ".join(str(bot.choose(view)) for view in playable)


@pytest.mark.parametrize("name", BOTS)
def test_each_bot_plays_the_cards_of_its_signature(name):
    assert choices(name).split() == json.loads(FILE.read_text())[name].split()


# Each level's edition, and the start of the hash of its signature in that edition.
PLAYED = {
    "beginner": (1, "37148d45"),
    "casual": (2, "537d2dfe"),
    "keen": (1, "bdd6ae3b"),
    "skilled": (1, "bc9e199e"),
    "expert": (2, "276f8c27"),
    "veteran": (1, "50f97698"),
    "master": (2, "4c1390ac"),
}


def test_a_level_whose_cards_have_changed_has_a_new_edition():
    signatures = json.loads(FILE.read_text())
    hashes = {
        name: hashlib.sha256(signatures[name].encode()).hexdigest()[:8] for name in bots.LEVELS[1:]
    }
    assert {name: (EDITIONS[name], one) for name, one in hashes.items()} == PLAYED


if __name__ == "__main__":
    FILE.write_text(json.dumps({name: choices(name) for name in BOTS}, indent=1) + "\n")
