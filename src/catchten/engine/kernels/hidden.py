"""Deal the unseen cards by a plan. `engine/hidden.py` makes plans, and says how they work."""

from catchten.engine.buffers import Words
from catchten.engine.hidden import (
    ALLOWED,
    BOUND,
    FULL,
    HANDS,
    PLACE,
    ROOM,
    ROW,
    ROWS,
    STRIDE,
    UNSEEN,
    WAYS,
)
from catchten.engine.kernels.bits import count, draw, either, high_product, pick
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.play import copy
from catchten.engine.position import HAND, HELD, SEED, SIDE


@compiled
def count_ways(plan: Words) -> None:
    plan[WAYS] = 1
    for index in range(1, plan[FULL] + 1):
        pool = index % plan[ROWS + STRIDE]
        left = pool
        for row in range(ROWS, ROWS + plan[BOUND] * ROW, ROW):
            left += index // plan[row + STRIDE] % (plan[row + ROOM] + 1)
        # Cards are dealt from the lowest up, so the next is the lowest of the `left` highest.
        card = 1 << 36
        while left:
            card >>= 1
            left -= (plan[UNSEEN] & card) != 0
        ways = plan[WAYS + index - 1] if pool else 0
        for row in range(ROWS, ROWS + plan[BOUND] * ROW, ROW):
            if plan[row + ALLOWED] & card and index // plan[row + STRIDE] % (plan[row + ROOM] + 1):
                ways += plan[WAYS + index - plan[row + STRIDE]]
        plan[WAYS + index] = ways


@compiled
def deal_unseen(known: Words, plan: Words, p: Words) -> None:
    copy(known, p)
    pool = _deal_bound(plan, p) if plan[BOUND] else plan[UNSEEN]
    seed = p[SEED]
    for row in range(ROWS + plan[BOUND] * ROW, ROWS + plan[HANDS] * ROW, ROW):
        before = pool
        if plan[row + ROOM] == count(pool):
            pool = 0
        else:
            for _ in range(plan[row + ROOM]):
                seed, chance = draw(seed)
                pool ^= pick(pool, chance)[0]
        p[HAND + plan[row + PLACE]] |= before ^ pool
    p[SEED] = seed
    for row in range(ROWS, ROWS + plan[HANDS] * ROW, ROW):
        p[HELD + p[SIDE + plan[row + PLACE]]] |= p[HAND + plan[row + PLACE]]


@inline
def _deal_bound(plan: Words, p: Words) -> int:
    """Fill the bound hands, and return the cards that fall to the pool."""
    index, cards = plan[FULL], plan[UNSEEN]
    p[SEED], chance = draw(p[SEED])
    number = high_product(chance, plan[WAYS + index])
    rooms = 0  # four bits for each bound hand
    for hand in range(plan[BOUND]):
        rooms |= plan[ROWS + hand * ROW + ROOM] << 4 * hand
    pool = 0
    while rooms:
        card = cards & -cards
        cards ^= card
        step, placed = 1, 0
        for hand in range(plan[BOUND]):
            row = ROWS + hand * ROW
            fits = ((rooms >> 4 * hand & 15) != 0) & ((plan[row + ALLOWED] & card & ~placed) != 0)
            ways = plan[WAYS + index - either(fits, plan[row + STRIDE], 0)] * fits
            here = number < ways
            number -= either(here, 0, ways)
            step = either(here, plan[row + STRIDE], step)
            rooms -= here << 4 * hand
            placed |= card * here
            p[HAND + plan[row + PLACE]] |= card * here
        pool |= card ^ placed
        index -= step
    return int(pool | cards)
