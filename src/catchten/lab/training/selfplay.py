"""Play deals against oneself, and add up the gradient that would have played them better.

This is advantage actor-critic. The critic sees every hand, and foretells every side's margin, so a
card is judged by how the outlook changed just after it and not by the luck of the rest of the deal.
"""

import math

import numpy as np

from catchten.engine.bits import Words, address, count, draw, high_product, lowest, pick
from catchten.engine.habits import sensible_card
from catchten.engine.jit import inline, inner, kernel
from catchten.engine.net import network as n
from catchten.engine.net import senses
from catchten.engine.net.history import LIVE, SIZE, TURNED, copy_all, step
from catchten.engine.net.vectors import RUN, Singles, add_times, dot, shift
from catchten.engine.outcome import Floats, margins
from catchten.engine.position import HAND, HELD, LEFT, SEED, SIDE, SIDES, TRUMPS, TURN

CRITIC_SIZE = n.FIRST + senses.ALL_FACTS * n.WIDE
TRACES = 2 * 36 + 1  # the policy's and the critic's for each card, and one for errors
UNIT = 10  # points
_TRUST = 0.7  # in what really followed, against the critic's next forecast (GAE's lambda)
# In some deals some seats are erratic, so that the policy learns to play with and against people.
_ERRATIC_DEALS = 0.25
_SLIPS = 0.4
# In a trace's `k`, before the facts.
_SIDE, _CHOICE = 0, 1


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
def _back_through(
    rows: Singles,
    sums: Singles,
    width: int,
    k: Words,
    f: Singles,
    errors: Singles,
    source: int,
    target: int,
) -> None:
    for place in range(source, source + k[source - 1]):
        row, error = k[place] * width, np.float32(0)
        for run in range(0, width, RUN):
            add_times(shift(sums, row + run), f[place], shift(errors, target + run))
            if source != n.FACTS_AT:
                error += dot(shift(rows, row + run), shift(errors, target + run))
        if source != n.FACTS_AT:
            errors[source + k[place]] = error


@inline
def _blame(
    net: Singles, sums: Singles, f: Singles, errors: Singles, row: int, error: float
) -> None:
    add_times(shift(sums, n.LAST + row * n.NARROW), error, shift(f, n.OUT_AT))
    add_times(shift(errors, n.OUT_AT), error, shift(net, n.LAST + row * n.NARROW))


@inner
def _back(net: Singles, sums: Singles, k: Words, f: Singles, errors: Singles) -> None:
    """Carry the blamed outputs' errors down through the layers, and clear them."""
    for unit in range(n.OUT_AT, n.OUT_AT + n.NARROW):
        errors[unit] *= f[unit] > 0
    _back_through(
        shift(net, n.THIRD), shift(sums, n.THIRD), n.NARROW, k, f, errors, n.MIDDLE_AT, n.OUT_AT
    )
    _back_through(
        shift(net, n.SECOND), shift(sums, n.SECOND), n.MIDDLE, k, f, errors, n.WIDE_AT, n.MIDDLE_AT
    )
    _back_through(
        shift(net, n.FIRST), shift(sums, n.FIRST), n.WIDE, k, f, errors, n.FACTS_AT, n.WIDE_AT
    )
    for unit in range(n.WIDE_AT, n.ODDS_AT):
        errors[unit] = 0


@inline
def _forecast(critic: Singles, p: Words, seen: Words, k: Words, f: Singles, banked: Floats) -> None:
    """Leave each side's expected margin in the critic's trace, in place of odds."""
    size = seen[n.FACTS_AT - 1]
    for place in range(n.FACTS_AT, n.FACTS_AT + size):
        k[place] = seen[place]
    k[n.FACTS_AT - 1] = senses.peek(p, senses.suit_order(p), shift(k, n.FACTS_AT), size)
    n.think(critic, k, f)
    margins(p, banked)
    for row in range(p[SIDES]):
        side = (seen[_SIDE] + row) % p[SIDES]
        f[n.ODDS_AT + side] = banked[side] / UNIT + n.output(critic, f, row)


@inner
def _play(
    policy: Singles, critic: Singles, p: Words, ks: Words, fs: Singles, outcome: Floats
) -> int:
    """Play a deal to its end, with two traces for each choice. Returns the number of choices."""
    erratic = int(_chance(p) * 256) if _chance(p) < _ERRATIC_DEALS else 0
    made = 0
    while p[LEFT]:
        cards = n.choices(p)
        card = lowest(cards)
        if cards & cards - 1 and erratic >> p[TURN] & 1 and _chance(p) < _SLIPS:
            card = (
                sensible_card(p)
                if _chance(p) < 0.6
                else lowest(pick(cards, draw(p[SEED] + 1)[1])[0])
            )
        elif cards & cards - 1:
            k, f = shift(ks, 2 * made * n.TRACE), shift(fs, 2 * made * n.TRACE)
            n.weigh(policy, p, cards, k, f)
            choice, rest = 0, _chance(p) - f[n.ODDS_AT]
            while rest > 0 and choice + 1 < k[n.OUT_AT - 1]:
                choice += 1
                rest -= f[n.ODDS_AT + choice]
            k[_SIDE], k[_CHOICE], card = p[SIDE + p[TURN]], choice, k[n.OUT_AT + choice] & 255
            _forecast(critic, p, k, shift(k, n.TRACE), shift(f, n.TRACE), outcome)
            made += 1
        step(p, card)
    return made


@kernel
def learn(
    nets: Singles,
    sums_array: Singles,
    tables: Words,
    seeds: Words,
    boldness: float,
    position: Words,
    k_array: Words,
    f_array: Singles,
    outcome_array: Floats,
) -> None:
    """Play a deal at each table. `nets` and `sums` hold the policy, then the critic.

    `boldness` is the reward for entropy, in UNITs.
    """
    policy, sums, p = address(nets), address(sums_array), address(position)
    critic, critic_sums = shift(policy, n.POLICY_SIZE), shift(sums, n.POLICY_SIZE)
    ks, fs, outcome = address(k_array), address(f_array), address(outcome_array)
    errors = shift(fs, (TRACES - 1) * n.TRACE)
    for deal in range(len(seeds)):
        _shuffle(shift(address(tables), deal * SIZE), p, seeds[deal])
        made = _play(policy, critic, p, ks, fs, outcome)
        margins(p, outcome)
        sides = p[SIDES]
        for side in range(sides):
            outcome[side] /= UNIT
        for number in range(made - 1, -1, -1):
            k, f = shift(ks, 2 * number * n.TRACE), shift(fs, 2 * number * n.TRACE)
            seen = shift(f, n.TRACE)
            advantage = outcome[k[_SIDE]] - seen[n.ODDS_AT + k[_SIDE]]
            for row in range(sides):
                side = (k[_SIDE] + row) % sides
                error = seen[n.ODDS_AT + side] - outcome[side]
                _blame(critic, critic_sums, seen, errors, row, error * 2 / sides)
                outcome[side] += (1 - _TRUST) * error
            _back(critic, critic_sums, shift(k, n.TRACE), seen, errors)

            entropy = 0.0
            for place in range(n.ODDS_AT, n.ODDS_AT + k[n.OUT_AT - 1]):
                entropy -= f[place] * math.log(f[place])
            for choice in range(k[n.OUT_AT - 1]):
                odds = f[n.ODDS_AT + choice]
                error = advantage * (odds - (choice == k[_CHOICE]))
                error += boldness * odds * (math.log(odds) + entropy)
                for byte in range(8, 32, 8):
                    _blame(policy, sums, f, errors, k[n.OUT_AT + choice] >> byte & 255, error)
            _back(policy, sums, k, f, errors)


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
