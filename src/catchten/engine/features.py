"""The network's inputs and outputs. `kernels/encode.py` says which of them are on.

Each input is 0 or 1, and all are for the seat to play, from what it knows. Seats count from it,
clockwise. Suits have numbers: the plain suit led, the other plain suits by length, then trumps. A
card's *name* is its suit's number and how many live cards outrank it. So positions that play alike
look alike.

Weights are tied to these names and sizes. Rename a feature if you change what it means.
"""

from typing import NamedTuple


class Feature(NamedTuple):
    name: str
    size: int
    meaning: str


class Layout(list[Feature]):
    """A list of features whose units are numbered one after another."""

    @property
    def size(self) -> int:
        return sum(feature.size for feature in self)

    def add(self, name: str, size: int, meaning: str) -> int:
        """Add a feature, and return the number of its first unit."""
        self.append(Feature(name, size, meaning))
        return self.size - size


INPUTS, OUTPUTS = Layout(), Layout()
_input, _output = INPUTS.add, OUTPUTS.add

TABLE = _input("table", 8 * 9, "players × sides")
OPTIONS = _input("options", 2 * 2, "whether honours go to the holder × must trump")
PLACE = _input("place", 2 * 8 * 9, "with partners × players × cards to come in the trick")
STAGE = _input("stage", 4 * 11, "undealt cards, more hands or a long trick × cards in hand")
HAND = _input("hand", 36, "each card held, by name")
LENGTHS = _input("lengths", 4 * 10 * 10, "each suit × cards held × cards unseen")
BEST = _input("best", 2 * 36, "whether the side's × the trick's best card, by name")
TAKER = _input("taker", 8, "the seat that is taking the trick")
TRICK = _input("trick", 36, "each other card of the trick, by name")
STAKE = _input("stake", 2 * 6, "whether the side is taking it × the trick's points, in bands")
HONOURS = _input("honours", 5 * 6, "each live honour × unseen, held, in the trick or turned up")
TEN = _input("ten", 2 * 5 * 6, "whether the Ten is held × unseen trumps above it × its guards")
TURNED = _input("turned", 8 * 9, "the dealer's seat × the name of the turned card that he holds")
ROOM = _input("room", 2 * 12, "the side or the taker's × the tricks that it needs to score cards")
SHOWN = _input("shown", 7 * 4 * 5, "each seat × suit × unseen cards below its lowest, or void")
LEADS = _input("leads", 7 * 4 * 2, "each seat × suit that it has led × whether with a top card")
THROWN = _input("thrown", 7 * 4, "each seat × suit that it has played when it could not follow")
PASSED = _input("passed", 7 * 4 * 2, "each seat × suit × one or more takers that it did not play")
NO_TEN = _input("no_ten", 8, "each seat that has let a safe chance for the Ten go by")
THREATS = _input("threats", 4 * 4, "each suit × whether a partner, an opponent to come may trump")
# These are on only once a side is within NEAR points of the target, and the aim is the game.
NEAR = 30
NEED = _input("need", 2 * 32, "the side or its nearest rival × the points that it needed")
STILL = _input("still", 2 * 32, "the same × the points that it needs after the tricks so far")
TAKER_NEED = _input("taker_need", 8, "what the rival who is taking the trick still needs, in bands")
TEN_SCORED = _input("ten_scored", 3, "whether the side, its nearest rival or another has the Ten")
MOST_ACTIVE = 128  # inputs at once

# A card's logit is the sum of one output of each kind.
BY_NAME = _output("name", 36, "the card's name")
BY_ROLE = _output("role", 4 * 16, "suit × lowest taker, a taker, highest held, lowest held")
BY_HONOUR = _output("honour", 6 * 4, "which honour, if any × a taker × a lead")
