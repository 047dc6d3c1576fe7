"""Play deals to their end, with every seat following the policy on its own cards."""

import numpy as np

from catchten.engine.beliefs import OPPONENT_TRUST
from catchten.engine.buffers import Floats, Singles, Words
from catchten.engine.history import SIZE
from catchten.engine.kernels import outcome, policy
from catchten.engine.kernels.bits import count, draw, high_product, lowest, single
from catchten.engine.kernels.history import copy_all, step
from catchten.engine.kernels.jit import compiled, inline
from catchten.engine.kernels.memory import address, local_floats, local_singles, local_words, shift
from catchten.engine.kernels.policy import MOST_CHOICES
from catchten.engine.playouts import Noise
from catchten.engine.position import LEFT, SEED, SIDE, SIDES, TURN

# With this added to them, the highest logit is a draw from the odds. A world takes one value for
# each card, from a place that its seed gives, so it has the same noise whichever card is tried.
_GUMBEL = -np.log(np.random.default_rng(0).exponential(size=1 << 14)).astype(np.float32)
_SCALES = np.zeros(len(Noise), np.float32)
_SCALES[Noise.ODDS], _SCALES[Noise.SOFTENED] = 1, 1 / OPPONENT_TRUST


@compiled
def play_out_worlds(
    model: Words,
    worlds: Words,
    chosen: Words,
    size: int,
    card: int,
    side: int,
    noise: int,
    margins: Floats,
    prospects: Floats,
    scores: Words,
    line: Words,
) -> None:
    p, by_side = local_words(SIZE), local_floats(8)
    for world in range(size):
        copy_all(shift(worlds, chosen[world] * SIZE), p)
        if card >= 0:
            step(p, card)
        gumbel = shift(address(_GUMBEL), high_product(draw(p[SEED])[1], len(_GUMBEL) - 36))
        while p[LEFT]:
            scale = _SCALES[noise] * single(p[SIDE + p[TURN]] != side)
            line[p[LEFT] - 1] = played = _noisy_card(model, p, gumbel, scale)
            step(p, played)
        for each in range(p[SIDES]):
            scores[8 * world + each] = outcome.scored(p, each)
        outcome.margins(p, by_side)
        margins[world] = by_side[side & 7]
        outcome.prospects(p, by_side)
        prospects[world] = by_side[side & 7]


@inline
def _noisy_card(model: Words, p: Words, gumbel: Singles, scale: float) -> int:
    cards, logits = policy.choices(p), local_singles(MOST_CHOICES)
    if count(cards) == 1:
        return lowest(cards)
    policy.evaluate(model, p, cards, logits)
    best, most = 0, single(-np.inf)
    for choice in range(count(cards)):
        card = lowest(cards)
        cards &= cards - 1
        value = logits[choice] + scale * gumbel[card]
        best, most = card if value > most else best, max(value, most)
    return best
