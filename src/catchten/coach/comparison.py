"""Why one card is better than another: where on the score sheet the gap between them lies."""

from bisect import bisect_left
from functools import partial
from itertools import accumulate

from catchten.coach.causes import cause
from catchten.coach.clues import clue
from catchten.coach.hints import Difference, Figures, Hint
from catchten.coach.playouts import ByDeal, Playouts
from catchten.engine.playouts import gaps
from catchten.engine.position import WIN
from catchten.rules import Card, Deal, Rank
from catchten.rules.scoring import HONOUR_NAMES, STEPS

_LEAST_POINTS, _LEAST_CHANCE = 0.2, 0.015  # smaller gaps are not worth a sentence
_AS_GOOD_AS_LOST = 0.75


def compare(playouts: Playouts, card: Card, other: Card) -> Hint:
    view, ours, theirs = playouts.view, playouts[card], playouts[other]
    taking = view.trick.best if view.trick and view.trick.cards else None
    whole, in_game = gaps(ours.margins, theirs.margins), gaps(ours.chances, theirs.chances)
    chances = None
    by_points = _clear(playouts, whole, _LEAST_POINTS)
    least = playouts.estimate(whole).mean / WIN if by_points else 0
    if playouts.to_win and _clear(playouts, in_game, max(least, _LEAST_CHANCE)):
        chances = _means(playouts, ours.chances, theirs.chances)
    if not by_points:
        example = partial(_example, playouts, card, other, in_game, in_game) if chances else None
        told = Difference(other, chances=chances, example=example)
        return Hint(card, "best", taking, told)

    by_column = list(map(gaps, ours.parts, theirs.parts))
    step = max(range(len(STEPS)), key=lambda step: playouts.mean(by_column[step]))
    measure, figures = _figures(playouts, card, other, step)
    example = partial(_example, playouts, card, other, by_column[step], whole)
    shown = clue(view, card)
    told = Difference(other, STEPS[step], measure, figures, chances, example, shown)
    lost = _ten_is_lost_anyway(playouts, card, other)
    return Hint(
        card, "lost_anyway" if lost else cause(view, card, other, STEPS[step]), taking, told
    )


def _ten_is_lost_anyway(playouts: Playouts, card: Card, other: Card) -> bool:
    """Return whether `card` throws away a Ten that the others would nearly always get anyway."""
    view = playouts.view
    if card != (Rank.TEN, view.trumps) or not view.trick or view.rules.honours == "holder":
        return False
    thrown = view.rules.side_of(view.trick.after(card).taker) != view.side
    tens = (playouts[one].others[STEPS.index("ten")] for one in (card, other))
    lost = (playouts.mean([points > 0 for points in theirs]) for theirs in tens)
    return thrown and min(lost) >= _AS_GOOD_AS_LOST


def _clear(playouts: Playouts, gains: ByDeal, least: float) -> bool:
    mean, error = playouts.estimate(gains)
    return mean >= max(least, 2 * error)


def _means(playouts: Playouts, better: ByDeal, other: ByDeal) -> Figures:
    return Figures(playouts.mean(better), playouts.mean(other))


def _figures(playouts: Playouts, card: Card, other: Card, step: int) -> tuple[str, Figures]:
    view = playouts.view
    own = [playouts[one].own[step] for one in (card, other)]
    rest = [playouts[one].others[step] for one in (card, other)]
    if STEPS[step] == "cards":
        gained, denied = _means(playouts, *own), _means(playouts, *rest)
        more = gained.better - gained.other >= denied.other - denied.better
        return ("own", gained) if more else ("theirs", denied)
    honour = Card(HONOUR_NAMES[STEPS[step]], view.trumps)
    seats = [seat for seat, played in view.plays if played == honour]
    if honour in view.hand or any(view.rules.side_of(seat) == view.side for seat in seats):
        return "loses", _means(playouts, *([one > 0 for one in points] for points in rest))
    return "scores", _means(playouts, *([one > 0 for one in points] for points in own))


def _example(
    playouts: Playouts, card: Card, other: Card, named: ByDeal, whole: ByDeal
) -> tuple[Deal, Deal]:
    """Play one typical deal out after each of the two cards.

    Of the deals where `card` gains in what was `named`, it is the one of median whole gain.
    """
    gaining = [number for number, gain in enumerate(named) if gain > 0]
    shown = sorted([n for n in gaining if whole[n] > 0] or gaining, key=whole.__getitem__)
    weights = list(accumulate(playouts.shares[n] for n in shown))
    number = shown[bisect_left(weights, weights[-1] / 2)]
    return playouts.played(number, card), playouts.played(number, other)
