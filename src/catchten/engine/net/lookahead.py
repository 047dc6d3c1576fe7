"""Imagine the unseen cards in the light of the play so far, and play each card out on them."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from catchten.engine.bits import Words, address, count, draw, high_product, highest, lowest
from catchten.engine.hidden import knowledge, sample
from catchten.engine.jit import inline, kernel
from catchten.engine.net import network as n
from catchten.engine.net.history import PLAYED, SIZE, copy_all, step, with_history
from catchten.engine.net.vectors import Singles, shift, zeros
from catchten.engine.outcome import Floats, columns, margins, prospects, scored
from catchten.engine.play import legal
from catchten.engine.position import (
    CARDS,
    HAND,
    LEFT,
    PLACES,
    PLAYERS,
    SEED,
    SIDE,
    SIDES,
    TURN,
    bits_of,
    face_up,
    give,
    open_hands,
)
from catchten.rules import Card, Deal, Trick, View
from catchten.rules.board import first_trick_of_hand, tricks_from

# Others do not play as the policy does. Its odds are softened and given a floor, so that no odd
# card can rule the true deal out. A partner is trusted more than an opponent.
_PARTNER, _OPPONENT = 0.65, 0.3  # powers of the odds, fitted to the play of the other bots
_FLOOR = 0.06
_NO_SIDE = 8  # to which everyone is an opponent
# Scaled by these, an opponent's best odds are a draw from his softened odds (the Gumbel trick).
_WHIMS = (np.random.default_rng(0).exponential(size=1 << 14) ** (-1 / _OPPONENT)).astype(np.float32)
_HABITS = _WHIMS**_OPPONENT  # the same for the odds as they are
_SCRAMBLE = np.random.default_rng(0).integers(0, 2**63, 8) | 1


@cache
def weights() -> Singles:
    net = zeros(n.POLICY_SIZE)
    with files(__package__).joinpath("weights.npy").open("rb") as file:
        net[:] = np.load(file, allow_pickle=False)
    return net


def instinct(view: View) -> dict[Card, float]:
    """The policy's chance of each card, best first. Of equal cards only the lowest is listed."""
    p, (k, f) = face_up(view), n.new_traces()
    give(p, view.seat, bits_of(view.hand, view.trumps))
    _weigh(weights(), with_history(p, view), k, f)
    odds = {
        CARDS[view.trumps][k[n.OUT_AT + place] & 255]: float(f[n.ODDS_AT + place])
        for place in range(k[n.OUT_AT - 1])
    }
    return dict(sorted(odds.items(), key=lambda item: -item[1]))


@kernel
def _weigh(net: Singles, p: Words, k: Words, f: Singles) -> None:
    n.weigh(address(net), address(p), n.choices(address(p)), address(k), address(f))


class Worlds(NamedTuple):
    """Positions that fit what a seat knows, each with its share of belief."""

    positions: Words
    shares: Floats

    def thinned(self, size: int) -> "Worlds":
        """At most `size` of them, by systematic resampling, so no work goes on unlikely ones."""
        marks = (np.arange(size) + 0.5) / size
        chosen = np.searchsorted(np.cumsum(self.shares), marks).clip(max=len(self.shares) - 1)
        kept, times = np.unique(chosen, return_counts=True)
        return Worlds(self.positions[kept], times / size)

    def holders(self, view: View) -> dict[Card, tuple[float, ...]]:
        """For each unseen card, each seat's chance of having it in this hand or a later one."""
        players, hands = view.rules.players, self.positions[:, HAND : HAND + 8]
        by_seat = np.stack([hands[:, seat::players].sum(axis=1) for seat in range(players)], axis=1)
        return {
            card: tuple(map(float, self.shares @ (by_seat >> PLACES[view.trumps][card] & 1)))
            for card in view.unseen
        }


def imagine(view: View, size: int, seed: int) -> Worlds:
    """Uniform deals, weighted by how likely they make the others' cards of this hand."""
    known, plan = knowledge(view, seed)
    known, first = with_history(known, view), first_trick_of_hand(view)
    tricks = list(tricks_from(view, first))
    begun = replace(view, tricks=view.tricks[:first], trick=Trick(view.trumps, tricks[0].seats))
    plays = np.array([PLACES[view.trumps][c] for trick in tricks for c in trick.cards], np.int64)
    positions = np.empty((size, SIZE), np.int64)
    _deal(known, plan, known.copy(), positions)
    # Late in a hand the same deal comes up again and again, and is weighed once.
    _, distinct, same = np.unique(positions[:, HAND : HAND + 8] @ _SCRAMBLE, True, True)
    start, shares = with_history(face_up(begun), begun), np.empty(len(distinct))
    scratch = (start.copy(), *n.new_traces())
    _believe(weights(), start, plays, view.seat, positions, distinct, shares, *scratch)
    return Worlds(positions, shares[same] / shares[same].sum())


@kernel
def _deal(known: Words, plan: Words, p: Words, positions: Words) -> None:
    for world in range(len(positions)):
        sample(address(known), address(plan), address(p))
        copy_all(address(p), shift(address(positions), world * SIZE))


@inline
def _likelihood(net: Singles, p: Words, card: int, trust: float, k: Words, f: Singles) -> float:
    cards, allowed = n.choices(p), legal(p)
    first = highest(cards & (2 << card) - 1)
    above = cards & -2 << first
    # Each of a sequence of equals was as likely to be played as the next (restricted choice).
    equals = count(allowed & -1 << first & (above & -above) - 1)
    if not cards & cards - 1:
        return 1 / equals
    n.weigh(net, p, cards, k, f)
    whole = 0.0
    for place in range(n.ODDS_AT, n.ODDS_AT + count(cards)):
        f[place] **= np.float32(trust)
        whole += f[place]
    odds = f[n.ODDS_AT + count(cards & (1 << first) - 1)] / whole
    return float((1 - _FLOOR) * odds / equals + _FLOOR / count(allowed))


@kernel
def _believe(
    net: Singles,
    start: Words,
    plays: Words,
    seat: int,
    positions: Words,
    chosen: Words,
    shares: Floats,
    scratch: Words,
    k: Words,
    f: Singles,
) -> None:
    past, total = address(scratch), 0.0
    for world in range(len(shares)):
        p = shift(address(positions), chosen[world] * SIZE)
        copy_all(address(start), past)
        for other in range(p[PLAYERS]):
            past[HAND + other] = p[HAND + other] | p[PLAYED + other]
        share = 1.0
        for card in plays:
            if past[TURN] != seat:
                trust = _PARTNER if p[SIDE + past[TURN]] == p[SIDE + seat] else _OPPONENT
                share *= _likelihood(address(net), past, card, trust, address(k), address(f))
            step(past, card)
            if share * world < 0.01 * total:  # already far below the average: not worth finishing
                share = 0
                break
        shares[world] = share
        total += share


class Outcomes(NamedTuple):
    """For one side in each position: its margin, and its prospects in the game.

    `scores` are every side's, for `outcome.columns`. `line` has the cards that the policy played in
    the last position, last card first.
    """

    margins: Floats
    prospects: Floats
    scores: Words
    line: Words

    def aim(self, to_win: bool) -> Floats:
        return self.prospects if to_win else self.margins


def outcomes(view: View, positions: Words, card: Card | None, *, whims: bool = False) -> Outcomes:
    """How the deal ends for the seat's side after `card`, if every seat then follows the policy.

    With `whims` the opponents stray from it, so that no plan can lean on its exact habits. The
    whims go with the position, and are the same whichever card is tried.
    """
    place = PLACES[view.trumps][card] if card else -1
    return _outcomes(positions, place, view.side, _WHIMS if whims else np.ones_like(_WHIMS))


def par(deal: Deal, playouts: int = 300) -> tuple[float, ...]:
    """Each side's expected points from the hands as dealt, if all play by the policy's odds."""
    start = deal.rewound(0)
    positions = np.tile(with_history(open_hands(start), start), (playouts, 1))
    positions[:, SEED] = np.random.default_rng(0).integers(2**63, size=playouts)
    scores = _outcomes(positions, -1, _NO_SIDE, _HABITS).scores[:, : deal.rules.sides]
    return tuple(map(float, columns(scores).sum(axis=-1).mean(axis=0)))


def _outcomes(positions: Words, place: int, side: int, whims: Singles) -> Outcomes:
    rewards, scratch = np.empty((2, len(positions))), (np.empty(SIZE, np.int64), np.zeros(9))
    told = np.zeros((len(positions), 8), np.int64), np.zeros(36, np.int64)
    _play_out(weights(), positions, place, side, whims, rewards, *told, *scratch, *n.new_traces())
    return Outcomes(rewards[0], rewards[1], *told)


@inline
def _fancied(k: Words, f: Singles, whims: Singles) -> int:
    """The card in the trace whose odds, times the whim for it, are highest."""
    best, most = 0, np.float32(-1)
    for place in range(k[n.OUT_AT - 1]):
        card = k[n.OUT_AT + place] & 255
        if f[n.ODDS_AT + place] * whims[card] > most:
            best, most = card, f[n.ODDS_AT + place] * whims[card]
    return best


@kernel
def _play_out(
    net: Singles,
    positions: Words,
    card: int,
    side: int,
    whims: Singles,
    rewards: Floats,
    scores: Words,
    line: Words,
    position: Words,
    by_side: Floats,
    k: Words,
    f: Singles,
) -> None:
    p = address(position)
    for world in range(len(positions)):
        copy_all(shift(address(positions), world * SIZE), p)
        if card >= 0:
            step(p, card)
        mood = shift(address(whims), high_product(draw(p[SEED])[1], len(whims) - 36))
        while p[LEFT]:
            cards = n.choices(p)
            best = lowest(cards)
            if cards & cards - 1:
                best = n.weigh(address(net), p, cards, address(k), address(f))
                if p[SIDE + p[TURN]] != side:
                    best = _fancied(address(k), address(f), mood)
            line[p[LEFT] - 1] = best
            step(p, best)
        for each in range(p[SIDES]):
            scores[world, each] = scored(p, each)
        margins(p, address(by_side))
        rewards[0, world] = by_side[side]
        prospects(p, address(by_side))
        rewards[1, world] = by_side[side]


def estimate(values: Floats, shares: Floats) -> tuple[float, float]:
    """A weighted mean and its standard error."""
    shares = shares / shares.sum()
    mean = float(shares @ values)
    return mean, float(np.sqrt(shares**2 @ (values - mean) ** 2))
