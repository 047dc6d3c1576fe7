"""The solver's working memory, `w`: a position, then the words named here.

The search counts what *we*, the side to play at the root, will yet gain: our margin times the
number of other sides, less a part that play cannot change.

With its bound each node returns the ranks that its proof rested on: in each suit, every rank from
the lowest that took a trick by beating another card. The rest are *small*, and the bound holds
however the small cards are swapped (Ginsberg's partition search). Both fit in one word:
`gain << 36 | ranks`.
"""

from catchten.engine import position

HONOURS = position.SIZE  # the honours, if play can change who scores them
LATER = HONOURS + 1  # the cards of the separate hands not yet taken up
US = HONOURS + 2
OUR_SEATS = HONOURS + 3  # a bit for each
OUR_CARDS = HONOURS + 4
LEAST_ROOM = HONOURS + 5  # no other side has less
FIRST_ENTRY = HONOURS + 6  # entries with a lower number belong to an earlier solve
NEXT_ENTRY = HONOURS + 7
ROOM = HONOURS + 16  # by side: cards that it can take before they score
ROOM_KEY = ROOM + 8  # by side
PLANE = ROOM_KEY + 8  # for each bit of a seat's number, the cards of the seats that have it
CARD_KEY = PLANE + 8
VALUES = CARD_KEY + 36
HISTORY = VALUES + 36  # by card: how well it has done as a lead
KILLER = HISTORY + 36  # by cards left and seat: the last lead that sufficed
MOVES = KILLER + 37 * 8  # by cards left: a list to choose from
HEADS = MOVES + 37 * 12
HEAD_BITS = 13
ENTRIES = HEADS + (1 << HEAD_BITS)
MAX_ENTRIES = 1 << 17
SIZE = ENTRIES + 4 * MAX_ENTRIES

RANKS = (1 << 36) - 1
NO_ROOM = 99  # more than there are cards
