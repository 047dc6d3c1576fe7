"""Where the unseen cards may lie, in the light of the play so far."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from catchten.engine import kernels, native
from catchten.engine.buffers import Words, words, zero_floats, zero_words
from catchten.engine.hidden import knowledge
from catchten.engine.history import SIZE, with_history
from catchten.engine.model import load
from catchten.engine.position import HAND, PLACES, face_up
from catchten.rules import Card, Trick, View
from catchten.rules.board import first_trick_of_hand, tricks_from

# Others do not play as the policy does. Its odds are raised to these powers and given a floor, so
# that no odd card can rule the true deal out. The powers are fitted to the play of the other bots.
PARTNER_TRUST, OPPONENT_TRUST = 0.65, 0.3
FLOOR = 0.06


class Worlds(NamedTuple):
    """Deals that fit what a seat knows: the `chosen` of `positions`.

    `shares` of belief need not add up to 1, so those of two samples can be put together.
    """

    positions: Words
    chosen: Words
    shares: Sequence[float]

    def position(self, world: int) -> Words:
        return self.positions[self.chosen[world] * SIZE :][:SIZE]

    def part(self, start: int, end: int) -> "Worlds":
        return Worlds(self.positions, self.chosen[start:end], self.shares[start:end])

    def resampled(self, size: int) -> "Worlds":
        """Return at most `size` worlds by systematic resampling, to save work on unlikely ones."""
        whole = sum(self.shares)
        ends = [0, *(round(end * size / whole) for end in accumulate(self.shares))]
        kept = [
            (world, b - a)
            for world, a, b in zip(self.chosen, ends, ends[1:], strict=False)
            if b > a
        ]
        chosen, times = zip(*kept, strict=True)
        return Worlds(self.positions, words(chosen), [n * whole / size for n in times])

    def holders(self, view: View) -> dict[Card, tuple[float, ...]]:
        """Return each seat's chance of having each unseen card, in this hand or a later one."""
        players, chances = view.rules.players, [[0.0] * view.rules.players for _ in range(36)]
        whole = sum(self.shares)
        for place in range(players * view.rules.hands_each):
            hands = Counter[int]()
            for world, share in zip(self.chosen, self.shares, strict=True):
                hands[self.positions[world * SIZE + HAND + place]] += share  # type: ignore[assignment]
            for hand, share in hands.items():
                while hand:
                    chances[(card := hand.bit_length() - 1)][place % players] += share / whole
                    hand ^= 1 << card
        return {card: tuple(chances[PLACES[view.trumps][card]]) for card in view.unseen}


def sample_worlds(view: View, size: int, seed: int, model: Words | None = None) -> Worlds:
    """Sample deals uniformly, and weigh each by how likely it makes the others' play this hand."""
    known, plan = knowledge(view, seed)
    positions, keys = zero_words(size * SIZE), zero_words(size)
    native.call(kernels.sample_worlds, with_history(known, view), plan, size, positions, keys)
    # Late in a hand the same deal comes up again and again, and is weighed once.
    distinct = dict(zip(keys, range(size), strict=True))

    first = first_trick_of_hand(view)
    tricks = list(tricks_from(view, first))
    begun = replace(view, tricks=view.tricks[:first], trick=Trick(view.trumps, tricks[0].seats))
    start = with_history(face_up(begun, view.totals), begun)
    plays = words(PLACES[view.trumps][card] for trick in tricks for card in trick.cards)
    chosen, weights = words(distinct.values()), zero_floats(len(distinct))
    native.call(
        kernels.weigh_worlds,
        model or load(),
        start,
        plays,
        len(plays),
        view.seat,
        positions,
        chosen,
        len(chosen),
        weights,
    )
    likelihoods = list(map(dict(zip(distinct, weights, strict=True)).__getitem__, keys))
    return Worlds(positions, words(range(size)), likelihoods)
