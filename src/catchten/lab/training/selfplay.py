"""Play deals against oneself, and add up the gradient that would have played them better.

At a close choice the rivals of the policy's favourite are each played out on the very same deal.
The luck of the cards cancels in the difference, so no critic is needed.
"""

import math

from catchten.engine.bits import Words, address, count, draw, high_product, lowest, pick
from catchten.engine.habits import sensible_card
from catchten.engine.jit import inline, inner, kernel
from catchten.engine.net import network as n
from catchten.engine.net.history import LIVE, SIZE, TURNED, copy_all, step
from catchten.engine.net.vectors import Singles, shift
from catchten.engine.outcome import Floats, margins
from catchten.engine.position import HAND, HELD, LEFT, SEED, SIDE, SIDES, TRUMPS, TURN
from catchten.lab.training.gradient import blame, carry_back

TRACES = 3  # for the choice, for playouts and for errors
SCRATCH = 8 + 16 + 16 * 8  # the usual margins, a gain for each card, margins after each card
_UNIT = 10  # points
_CURIOSITY = 2  # a rival is tried this many times as often as the policy would play it
# In some deals some seats are erratic, so that the policy learns to play with and against people.
_ERRATIC_DEALS = 0.3
_SLIPS = 0.35


@inline
def _chance(p: Words) -> float:
    p[SEED], bits = draw(p[SEED])
    return high_product(bits, 1 << 24) / (1 << 24)


@inner
def _shuffle(table: Words, p: Words, seed: int) -> None:
    """Make `p` a new deal like the one at `table`."""
    copy_all(table, p)
    seed, chance = draw(seed)
    p[TURNED] = pick(p[LIVE] & TRUMPS, chance)[0]
    pack = p[LIVE] ^ p[TURNED]
    for place in range(8):
        p[HELD + place] = 0
    for place in range(8):
        p[HAND + place] = p[TURNED] if table[HAND + place] & table[TURNED] else 0
        while count(p[HAND + place]) < count(table[HAND + place]):
            seed, chance = draw(seed)
            card = pick(pack, chance)[0]
            pack ^= card
            p[HAND + place] |= card
        p[HELD + p[SIDE + place]] |= p[HAND + place]
    p[SEED] = seed


@inline
def _slips(p: Words, erratic: int) -> int:
    """A byte of erratic seats, and above it a bit, by LEFT, for each turn at which they slip."""
    slips = 0
    for left in range(1, p[LEFT] + 1):
        slips |= (erratic != 0 and _chance(p) < _SLIPS) << left
    return slips << 8 | erratic


@inline
def _slipping(p: Words, slips: int) -> int:
    return int(slips >> p[TURN] & slips >> 8 + p[LEFT] & 1)


@inner
def _slip(p: Words, slips: int) -> int:
    """A careless card. It is the same in the deal and in its playouts, until they part."""
    seed, p[SEED] = p[SEED], slips + p[LEFT]
    card = (
        sensible_card(p) if _chance(p) < 0.75 else lowest(pick(n.choices(p), draw(p[SEED])[1])[0])
    )
    p[SEED] = seed
    return card


@inner
def _try(net: Singles, p: Words, card: int, slips: int, k: Words, f: Singles, out: Floats) -> None:
    """Each side's margin after the card. The position after `p` and the next trace are scratch."""
    q, k, f = shift(p, SIZE), shift(k, n.TRACE), shift(f, n.TRACE)
    copy_all(p, q)
    step(q, card)
    while q[LEFT]:
        step(q, _slip(q, slips) if _slipping(q, slips) else n.favourite(net, q, k, f))
    margins(q, out)


@inline
def _drawn(p: Words, k: Words, f: Singles) -> int:
    """One of the cards in the trace, by its odds."""
    choice, rest = 0, _chance(p) - f[n.ODDS_AT]
    while rest > 0 and choice + 1 < k[n.OUT_AT - 1]:
        choice += 1
        rest -= f[n.ODDS_AT + choice]
    return choice


@inline
def _lean(net: Singles, sums: Singles, k: Words, f: Singles, gains: Floats) -> None:
    """Add the policy gradient, given each card's gain times its odds."""
    errors, whole = shift(f, 2 * n.TRACE), 0.0
    for choice in range(k[n.OUT_AT - 1]):
        whole += gains[choice]
    for choice in range(k[n.OUT_AT - 1]):
        error = (whole * f[n.ODDS_AT + choice] - gains[choice]) / _UNIT
        for byte in range(8, 32, 8):
            blame(net, sums, f, errors, k[n.OUT_AT + choice] >> byte & 255, error)
    carry_back(net, sums, k, f, errors)


@inner
def _study(
    net: Singles, sums: Singles, p: Words, warmth: float, k: Words, f: Singles, usual: Floats
) -> None:
    """Play a deal by the policy's odds, and learn from its close choices."""
    slips = _slips(p, int(_chance(p) * 256) if _chance(p) < _ERRATIC_DEALS else 0)
    gains, others = shift(usual, 8), shift(usual, 24)
    known = False  # whether `usual` holds the margins that the favourites lead to
    while p[LEFT]:
        if _slipping(p, slips):
            step(p, _slip(p, slips))
            continue
        cards = n.choices(p)
        if count(cards) == 1:
            step(p, lowest(cards))
            continue
        favourite, side, tried = n.weigh(net, p, cards, k, f), p[SIDE + p[TURN]], 0
        first = count(cards & (1 << favourite) - 1)
        for choice in range(count(cards)):
            odds, gains[choice] = f[n.ODDS_AT + choice], 0
            often = min(1, _CURIOSITY * odds)
            if choice != first and _chance(p) < often:
                if not known:
                    _try(net, p, favourite, slips, k, f, usual)
                other = shift(others, 8 * choice)
                _try(net, p, k[n.OUT_AT + choice] & 255, slips, k, f, other)
                expected = warmth * math.log(odds / f[n.ODDS_AT + first])
                gains[choice] = (other[side] - usual[side] - expected) * odds / often
                known, tried = True, tried | 1 << choice
        if tried:
            _lean(net, sums, k, f, gains)
        choice = _drawn(p, k, f)
        if choice != first:
            known = tried >> choice & 1 != 0
            for side in range(8):
                usual[side] = others[8 * choice + side]
        step(p, k[n.OUT_AT + choice] & 255)


@kernel
def learn(
    net: Singles,
    sums: Singles,
    tables: Words,
    seeds: Words,
    warmth: float,
    positions: Words,
    k: Words,
    f: Singles,
    scratch: Floats,
) -> None:
    """Play a deal at each table. A card `warmth` points worse than another gets 1/e of its odds."""
    p = address(positions)
    for deal in range(len(seeds)):
        _shuffle(shift(address(tables), deal * SIZE), p, seeds[deal])
        _study(address(net), address(sums), p, warmth, address(k), address(f), address(scratch))


@kernel
def examine(
    net: Singles, table: Words, deals: int, position: Words, k: Words, f: Singles, outcome: Floats
) -> float:
    """The policy's margin against the habits of the engine's playouts, on deals kept for this."""
    p, total = address(position), 0.0
    for deal in range(deals):
        for side in range(table[SIDES]):
            _shuffle(address(table), p, -1 - deal)
            while p[LEFT]:
                ours = p[SIDE + p[TURN]] == side
                step(
                    p,
                    n.favourite(address(net), p, address(k), address(f))
                    if ours
                    else sensible_card(p),
                )
            margins(p, address(outcome))
            total += outcome[side]
    return float(total / (deals * table[SIDES]))
