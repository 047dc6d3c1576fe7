"""Tables by a card's place in a set of cards."""

import numpy as np

from catchten.engine import position
from catchten.engine.position import TEN

SUIT_OF = np.array([position.suit_of(card) for card in range(36)])
# A card with all the ranks above it.
FROM = np.array([SUIT_OF[card] >> card << card for card in range(36)])
POINTS = np.array(position.POINTS)
# The worth of any set of honours, by `cards >> TEN`.
WORTH = np.array([sum(POINTS[TEN + n] for n in range(5) if some >> n & 1) for some in range(32)])
