"""Play deals against oneself, and write a sample for each close choice.

There the rivals of the policy's favourite are each played out on the very same deal. The luck of
the cards cancels in the difference, so no critic is needed.
"""

import math
from typing import Any

from catchten.engine.buffers import Floats, Singles, Words
from catchten.engine.features import MOST_ACTIVE, NEAR
from catchten.engine.history import LIVE, SIZE, TURNED
from catchten.engine.kernels import outcome, policy
from catchten.engine.kernels.bits import count, draw, high_product, lowest, pick
from catchten.engine.kernels.encode import encode, outputs_of, suit_order
from catchten.engine.kernels.history import copy_all, step
from catchten.engine.kernels.jit import compiled, inline, with_numba
from catchten.engine.kernels.memory import address, local_floats, local_singles, local_words, shift
from catchten.engine.kernels.policy import MOST_CHOICES
from catchten.engine.position import (
    HAND,
    HELD,
    LEFT,
    SEED,
    SIDE,
    SIDES,
    TARGET,
    TOTAL,
    TRUMPS,
    TURN,
)
from catchten.lab.training.habits import sensible_card
from catchten.lab.training.samples import Samples

_EXPLORATION = 2  # a rival is tried this many times as often as the policy would play it
_LATE_DEALS = 0.25  # these begin near the target, and are played for the game
# In some deals some seats are erratic, so that the policy learns to play with and against people.
_ERRATIC_DEALS = 0.3
_SLIPS = 0.35
_REWARDS = 8 * MOST_CHOICES


@inline
def _uniform(p: Words) -> float:
    p[SEED], bits = draw(p[SEED])
    return high_product(bits, 1 << 24) / (1 << 24)


@compiled
def _shuffle(table: Words, p: Words, seed: int, late: float) -> bool:
    """Make `p` a new deal like the one at `table`. By the chance `late`, the target is near."""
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
    if _uniform(p) >= late:
        return False
    for side in range(p[SIDES]):  # the more sides, the lower their totals tend to be
        p[TOTAL + side] = int(p[TARGET] * _uniform(p) ** (p[SIDES] / 2))
    p[TOTAL + int(_uniform(p) * p[SIDES])] = p[TARGET] - 1 - int(_uniform(p) * NEAR)
    return True


@inline
def _slips(p: Words, erratic: int) -> int:
    """Draw the turns at which the erratic seats slip.

    The result is a byte of erratic seats, and above it a bit, by LEFT, for each such turn.
    """
    slips = 0
    for left in range(1, p[LEFT] + 1):
        slips |= (erratic != 0 and _uniform(p) < _SLIPS) << left
    return slips << 8 | erratic


@inline
def _slipping(p: Words, slips: int) -> int:
    return slips >> p[TURN] & slips >> 8 + p[LEFT] & 1


@compiled
def _slip(p: Words, slips: int) -> int:
    """Choose a careless card. It is the same in the deal and in its playouts, until they part."""
    seed, p[SEED] = p[SEED], slips + p[LEFT]
    sensible = _uniform(p) < 0.75
    card = sensible_card(p) if sensible else lowest(pick(policy.choices(p), draw(p[SEED])[1])[0])
    p[SEED] = seed
    return card


@compiled
def _try(model: Words, start: Words, card: int, slips: int, late: bool, rewards: Floats) -> None:
    """Write each side's reward after the card."""
    p = local_words(SIZE)
    copy_all(start, p)
    step(p, card)
    while p[LEFT]:
        step(p, _slip(p, slips) if _slipping(p, slips) else policy.best_card(model, p))
    if late:
        outcome.prospects(p, rewards)
    else:
        outcome.margins(p, rewards)


@inline
def _drawn(p: Words, odds: Singles, size: int) -> int:
    choice, rest = 0, _uniform(p) - odds[0]
    while rest > 0 and choice + 1 < size:
        choice += 1
        rest -= odds[choice]
    return choice


@inline
def _write_position(p: Words, cards: int, samples: Samples, row: int) -> None:
    active, order = local_words(MOST_ACTIVE), suit_order(p)
    for n in range(encode(p, order, active)):
        samples.active[row, n] = active[n]
    samples.choices[row] = count(cards)
    for choice in range(count(cards)):
        for n, output in enumerate(outputs_of(p, order, cards, policy.card_of(cards, choice))):
            samples.outputs[row, choice, n] = output


@inline
def _play(
    model: Words, p: Words, late: bool, temperature: float, samples: Samples, row: int
) -> int:
    """Play a deal by the policy's odds, writing samples from `row` on. Returns the next row."""
    slips = _slips(p, int(_uniform(p) * 256) if _uniform(p) < _ERRATIC_DEALS else 0)
    odds, rewards, baseline = local_singles(MOST_CHOICES), local_floats(_REWARDS), local_floats(8)
    has_baseline = False  # whether `baseline` holds the rewards that the favourites lead to
    while p[LEFT]:
        cards, side, tried = policy.choices(p), p[SIDE + p[TURN]], 0
        if _slipping(p, slips) or count(cards) == 1:
            step(p, _slip(p, slips) if _slipping(p, slips) else lowest(cards))
            continue
        best = policy.evaluate(model, p, cards, odds)
        policy.softmax(odds, count(cards), best)
        for choice in range(count(cards)):
            chance, own = min(1, _EXPLORATION * odds[choice]), shift(rewards, 8 * choice)
            if choice != best and _uniform(p) < chance:
                if not has_baseline:
                    _try(model, p, policy.card_of(cards, best), slips, late, baseline)
                _try(model, p, policy.card_of(cards, choice), slips, late, own)
                expected = temperature * math.log(odds[choice] / odds[best])
                samples.advantages[row, choice] = (own[side] - baseline[side] - expected) / chance
                has_baseline, tried = True, tried | 1 << choice
        if tried:
            _write_position(p, cards, samples, row)
            row += 1
        choice = _drawn(p, odds, count(cards))
        if choice != best:
            has_baseline = tried >> choice & 1 != 0
            for each in range(8):
                baseline[each] = rewards[8 * choice + each]
        step(p, policy.card_of(cards, choice))
    return row


@with_numba
def play(model: Any, tables: Any, seeds: Any, temperature: float, samples: Samples) -> int:
    """Play a deal at each table, and return how many samples were written.

    `samples` needs room for 36 from each deal.

    They teach that a card `temperature` points worse than another should have 1/e of its odds.
    """
    p, row = local_words(SIZE), 0
    for deal in range(len(seeds)):
        late = _shuffle(shift(address(tables), deal * SIZE), p, seeds[deal], _LATE_DEALS)
        row = _play(address(model), p, late, temperature, samples, row)
    return row


@with_numba
def match(model: Any, rival: Any, table: Any, late: bool, results: Any) -> None:
    """Write the policy's mean reward over the sides of each deal, on deals kept for this.

    An empty `rival` plays by `sensible_card`.
    """
    p, rewards = local_words(SIZE), local_floats(8)
    for deal in range(len(results)):
        for side in range(table[SIDES]):
            _shuffle(address(table), p, -1 - deal, 1.0 * late)
            while p[LEFT]:
                if p[SIDE + p[TURN]] == side:
                    step(p, policy.best_card(address(model), p))
                else:
                    step(p, policy.best_card(address(rival), p) if len(rival) else sensible_card(p))
            if late:
                outcome.prospects(p, rewards)
            else:
                outcome.margins(p, rewards)
            results[deal] += rewards[side] / table[SIDES]
