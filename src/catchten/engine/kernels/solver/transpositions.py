"""The transposition table, for positions between tricks.

A key stands for the leader, each hand's suit lengths, who holds which honour, and the sides' room.
Under one key lie patterns: who holds the cards that are not small, by relative rank. Keys are
64-bit hashes, so two can collide, about once in 2**64 comparisons.
"""

from catchten.engine.buffers import Words
from catchten.engine.kernels.bits import deposit, extract
from catchten.engine.kernels.jit import inline
from catchten.engine.workspace import (
    ENTRIES,
    FIRST_ENTRY,
    HEAD_BITS,
    HEADS,
    MAX_ENTRIES,
    NEXT_ENTRY,
    PLANE,
)

MISS = 1 << 62
# The words of an entry. LINK is `the next entry's number << 16 | gain << 1 | it is a floor`.
KEY, OWNERS, RANKED, LINK = range(4)
_LOW = (1 << 32) - 1  # at most 32 cards are left after the first trick
_LANES = 1 | 1 << 9 | 1 << 18 | 1 << 27


@inline
def clear(w: Words) -> None:
    w[NEXT_ENTRY] += 1
    w[FIRST_ENTRY] = w[NEXT_ENTRY]


@inline
def _head(key: int) -> int:
    return HEADS + (key >> 40 & (1 << HEAD_BITS) - 1)


@inline
def _owners(w: Words, live: int) -> tuple[int, int]:
    return extract(w[PLANE], live) | extract(w[PLANE + 1], live) << 32, extract(w[PLANE + 2], live)


@inline
def probe(w: Words, key: int, live: int, need: int) -> int:
    """Return a stored result that settles whether we gain `need`, or MISS."""
    owners, more = _owners(w, live)
    number, before = w[_head(key)], 0
    while number >= w[FIRST_ENTRY]:
        entry = ENTRIES + 4 * (number - w[FIRST_ENTRY])
        link, ranked = w[entry + LINK], w[entry + RANKED] & _LOW
        gain = link << 48 >> 49
        differs = (w[entry + OWNERS] ^ owners) & (ranked | ranked << 32)
        differs |= (w[entry + RANKED] >> 32 ^ more) & ranked
        if (differs | w[entry + KEY] ^ key | (gain >= need) ^ link & 1) == 0:
            if before:  # it moves to the front, since it will likely be wanted again
                w[before + LINK] = link >> 16 << 16 | w[before + LINK] & 0xFFFF
                w[entry + LINK] = w[_head(key)] << 16 | link & 0xFFFF
                w[_head(key)] = number
            return int(gain << 36 | _upwards(deposit(ranked, live)))
        number, before = link >> 16, entry
    return MISS


@inline
def store(w: Words, key: int, live: int, result: int, need: int) -> None:
    if w[NEXT_ENTRY] - w[FIRST_ENTRY] == MAX_ENTRIES:
        clear(w)
    entry, gain = ENTRIES + 4 * (w[NEXT_ENTRY] - w[FIRST_ENTRY]), result >> 36
    w[entry + KEY] = key
    w[entry + OWNERS], more = _owners(w, live)
    w[entry + RANKED] = extract(result, live) | more << 32
    w[entry + LINK] = w[_head(key)] << 16 | (gain & 0x7FFF) << 1 | (gain >= need)
    w[_head(key)] = w[NEXT_ENTRY]
    w[NEXT_ENTRY] += 1


@inline
def _upwards(cards: int) -> int:
    """Add every rank above any of the cards, within its suit."""
    cards |= cards << 1 & _LANES * 0x1FE
    cards |= cards << 2 & _LANES * 0x1FC
    cards |= cards << 4 & _LANES * 0x1F0
    return cards | cards << 8 & _LANES * 0x100
