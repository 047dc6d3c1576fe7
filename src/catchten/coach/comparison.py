"""Why one card is better than another: where on the score sheet the gap between them lies."""

from functools import partial

import numpy as np

from catchten.coach.causes import cause
from catchten.coach.hints import Difference, Figures, Hint, with_difference
from catchten.coach.playouts import Playouts
from catchten.engine.outcome import WIN, Floats
from catchten.rules import Card, Deal
from catchten.rules.scoring import HONOUR_NAMES, STEPS

_LEAST_POINTS, _LEAST_CHANCE = 0.2, 0.015  # smaller gaps are not worth a sentence


def compare(playouts: Playouts, card: Card, other: Card) -> Hint:
    view, ours, theirs = playouts.view, playouts[card], playouts[other]
    taking = view.trick.best if view.trick and view.trick.cards else None
    gaps, in_game = ours.parts - theirs.parts, ours.chances - theirs.chances
    whole, plain, chances = gaps.sum(axis=1), Hint(card, "best", taking), None
    by_points = _clear(playouts, whole, _LEAST_POINTS)
    least = playouts.estimate(whole).mean / WIN if by_points else 0
    if playouts.to_win and _clear(playouts, in_game, max(least, _LEAST_CHANCE)):
        chances = _means(playouts, ours.chances, theirs.chances)
    if not by_points:
        example = partial(_example, playouts, card, other, in_game, in_game) if chances else None
        return with_difference(plain, Difference(other, chances=chances, example=example))

    step = int(np.argmax(playouts.shares @ gaps))
    measure, figures = _figures(playouts, card, other, step)
    example = partial(_example, playouts, card, other, gaps[:, step], whole)
    told = Difference(other, STEPS[step], measure, figures, chances, example)
    return with_difference(Hint(card, cause(view, card, other, STEPS[step]), taking), told)


def _clear(playouts: Playouts, gaps: Floats, least: float) -> bool:
    mean, error = playouts.estimate(gaps)
    return mean >= max(least, 2 * error)


def _means(playouts: Playouts, better: Floats, other: Floats) -> Figures:
    return Figures(float(playouts.shares @ better), float(playouts.shares @ other))


def _figures(playouts: Playouts, card: Card, other: Card, step: int) -> tuple[str, Figures]:
    view = playouts.view
    own = [playouts[one].own[:, step] for one in (card, other)]
    rest = [playouts[one].own[:, step] - playouts[one].parts[:, step] for one in (card, other)]
    if STEPS[step] == "cards":
        gained, denied = _means(playouts, *own), _means(playouts, *rest)
        more = gained.better - gained.other >= denied.other - denied.better
        return ("own", gained) if more else ("theirs", denied)
    honour = Card(HONOUR_NAMES[STEPS[step]], view.trumps)
    seats = [seat for seat, played in view.plays if played == honour]
    if honour in view.hand or any(view.rules.side_of(seat) == view.side for seat in seats):
        return "loses", _means(playouts, *(np.sign(points) for points in rest))
    return "scores", _means(playouts, *(np.sign(points) for points in own))


def _example(
    playouts: Playouts, card: Card, other: Card, named: Floats, whole: Floats
) -> tuple[Deal, Deal]:
    """Of the deals where the card gains in what was `named`, the one with the median whole gain."""
    shown = np.flatnonzero((named > 0) & (whole > 0))
    shown = shown if len(shown) else np.flatnonzero(named > 0)
    shown = shown[np.argsort(whole[shown], kind="stable")]
    weight = np.cumsum(playouts.shares[shown])
    number = int(shown[np.searchsorted(weight, weight[-1] / 2)])
    return playouts.played(number, card), playouts.played(number, other)
