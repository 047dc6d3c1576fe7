"""Measure rules of thumb: the card that one asks for, against the card that it warns of."""

import json
import statistics
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from catchten.bots import heuristics
from catchten.coach import puzzles, review
from catchten.coach.playouts import Playouts
from catchten.engine.model import policy
from catchten.lab.mining import rated
from catchten.rules import Card, Game, Rank, Rules, View
from catchten.rules.ruleset import MAX_TARGET

Pair = tuple[Card, Card] | None  # the card that keeps to a principle, and one that breaks it
_SAME = 0.1  # points: two cards this near are equal


class Turn:
    """What the principles ask about a view. Lists of cards are cheapest first."""

    def __init__(self, view: View) -> None:
        assert view.trick
        self.view, self.trick, trumps = view, view.trick, view.trumps
        self.ten, self.jack = Card(Rank.TEN, trumps), Card(Rank.JACK, trumps)
        legal = sorted(view.legal_cards, key=lambda card: card.strength(trumps))
        self.plain = [card for card in legal if card.suit != trumps]
        self.trumps = [card for card in legal if card.suit == trumps and card != self.ten]
        self.small = [card for card in self.trumps if not card.points(trumps)]
        self.others = self.plain + self.trumps
        self.out = heuristics.outstanding(view)
        self.has_ten, self.ten_out = self.ten in legal, self.ten in self.out
        self.leads, self.last = not self.trick.cards, len(self.trick.cards) == 3
        self.ours = not self.leads and view.rules.side_of(self.trick.taker) == view.side
        self.void = self.trick.led not in (None, trumps, *(card.suit for card in legal))
        self.ruffs = self.void and self.trick.best.suit != trumps
        self.ten_wins = self.ten_out and min(view.totals) + 10 >= view.rules.target
        ours = view.rules.seats_of(view.side)
        self.rivals_voids = {n: voids for n, voids in enumerate(view.voids) if n not in ours}

    def takes(self, card: Card) -> bool:
        return self.trick.after(card).best == card

    def is_top(self, card: Card) -> bool:
        return not any(heuristics.outranks(self.view, other, card) for other in self.out)


Principle = Callable[[Turn], Pair]


def bank_ten(t: Turn) -> Pair:
    return (t.ten, t.others[0]) if heuristics.ten_to_bank(t.view) and t.others else None


def ruff_with_ten(t: Turn) -> Pair:
    return (t.ten, t.small[0]) if t.has_ten and t.ruffs and not t.last and t.small else None


def never_lead_ten(t: Turn) -> Pair:
    beatable = not heuristics.is_top_trump(t.view, t.ten)
    return (t.plain[0], t.ten) if t.leads and t.has_ten and beatable and t.plain else None


def guard_ten(t: Turn) -> Pair:
    return (t.plain[0], t.small[0]) if t.leads and t.has_ten and t.plain and t.small else None


def long_trumps(t: Turn) -> Pair:
    strong = len(t.trumps) >= 4 and t.jack in t.trumps
    return (t.jack, t.plain[0]) if t.leads and t.ten_out and strong and t.plain else None


def lead_ace(t: Turn) -> Pair:
    pairs = (
        (a, b)
        for a in t.plain
        for b in t.plain
        if a.rank == Rank.ACE and b.suit == a.suit and b.rank < Rank.QUEEN
    )
    return next(pairs, None) if t.leads else None


def take_last(t: Turn) -> Pair:
    takers = [card for card in t.plain if t.takes(card)] if t.last and not t.ours else []
    return (takers[0], t.plain[0]) if takers and takers[0] != t.plain[0] else None


def ruff_low(t: Turn) -> Pair:
    return (
        (t.small[0], t.jack) if t.ruffs and t.small and t.jack in t.trumps and t.ten_out else None
    )


def shut_out_ten(t: Turn) -> Pair:
    high = [card for card in t.trumps if card not in t.small and t.takes(card)]
    low_lead = t.trick.led == t.view.trumps and not t.trick.best.points(t.view.trumps)
    return (
        (high[0], t.small[0])
        if low_lead and len(t.trick.cards) == 2 and t.ten_out and high and t.small
        else None
    )


def spare_partner(t: Turn) -> Pair:
    return (
        (t.plain[0], t.small[0]) if t.ours and t.last and t.ruffs and t.plain and t.small else None
    )


def give_ten(t: Turn) -> Pair:
    return bank_ten(t) if t.ours and not t.takes(t.ten) else None


def cash_top(t: Turn) -> Pair:
    tops = [c for c in t.plain if t.is_top(c) and Card(Rank.ACE, c.suit) not in t.view.hand]
    pairs = ((a, b) for a in tops for b in t.plain if b.suit == a.suit and not t.is_top(b))
    return next(pairs, None) if t.leads else None


def last_trump(t: Turn) -> Pair:
    left = [card for card in t.out if card.suit == t.view.trumps]
    draws = len(left) == 1 and t.trumps and t.is_top(t.trumps[-1])
    winners = [card for card in t.plain if t.is_top(card)]
    return (t.trumps[-1], winners[0]) if t.leads and draws and winners else None


def ten_before_void(t: Turn) -> Pair:
    later = t.trick.seats[len(t.trick.cards) + 1 :]
    voids = (voids for seat, voids in t.rivals_voids.items() if seat in later)
    lurks = any(t.trick.led in one and t.view.trumps not in one for one in voids)
    at_risk = t.has_ten and t.ruffs and lurks and not t.is_top(t.ten)
    return (t.small[0], t.ten) if at_risk and t.small else None


def spare_trumps(t: Turn) -> Pair:
    drawn = all(t.view.trumps in voids for voids in t.rivals_voids.values())
    partners = any(card.suit == t.view.trumps for card in t.out)
    leads = t.leads and drawn and partners and t.plain and t.trumps
    return (t.plain[-1], t.trumps[-1]) if leads else None


def hold_honour(t: Turn) -> Pair:
    high = [card for card in t.trumps if card not in t.small and t.takes(card)]
    follows = t.last and t.trick.led == t.view.trumps
    return (t.small[0], high[0]) if t.ten_wins and follows and high and t.small else None


def hunt_to_win(t: Turn) -> Pair:
    leads = t.ten_wins and t.leads and t.trumps and t.is_top(t.trumps[-1]) and t.plain
    return (t.trumps[-1], t.plain[-1]) if leads else None


PRINCIPLES: tuple[Principle, ...] = (
    never_lead_ten,
    guard_ten,
    bank_ten,
    ruff_with_ten,
    long_trumps,
    ruff_low,
    shut_out_ten,
    spare_partner,
    lead_ace,
    take_last,
    give_ten,
    cash_top,
    last_trump,
    ten_before_void,
    spare_trumps,
    hold_honour,
    hunt_to_win,
)


# These need a partner, or are taught only with one.
_IN_PAIRS = (spare_partner, shut_out_ten, *PRINCIPLES[PRINCIPLES.index(give_ten) :])


def dealt(sides: int, seed: int, *, near_target: bool) -> Game:
    """Deal to four, far from the target or else so near it that the Ten wins the game."""
    if near_target:
        return Game(Rules(4, sides), start=[33] * sides).deal(seed)
    return Game(Rules(4, sides, target=MAX_TARGET)).deal(seed)


def _cases(principle: Principle, sides: int, seed: int) -> Iterator[tuple[Game, Card, Card]]:
    """Yield positions from the policy's own play where the principle applies, with its two cards.

    A deal gives one at most, so they are independent.
    """
    for number in range(seed << 32, seed + 1 << 32):
        game = dealt(sides, number, near_target=principle in (hold_honour, hunt_to_win))
        while (seat := game.turn) is not None:
            view = game.view(seat)
            if pair := principle(Turn(view)):
                yield game, *pair
                break
            game = game.play(next(iter(policy(view))))


def clear_cases(principle: Principle, sides: int, seed: int) -> Iterator[puzzles.Puzzle]:
    """Yield positions in which a review passes the principle's card, and faults most others."""
    for game, good, bad in _cases(principle, sides, seed):
        verdict = review.judged(game, bad)
        puzzle = puzzles.of_position(game, principle.__name__, verdict)
        few = 2 * len(puzzle.answers) <= len(game.legal_cards)
        if few and verdict.cards[good].weight == 0 and verdict.choice.weight >= 2:
            answers = sorted(puzzle.answers, key=lambda code: code != str(good))
            yield rated(puzzle._replace(answers=answers))


def measure(principle: Principle, sides: int, cases: int, seed: int) -> dict[str, Any]:
    """Measure what a principle's card gains over the card that it warns of.

    `holds` and `fails` are shares of the cases; in the rest the two cards are equal.
    """
    gains = []
    for game, good, bad in islice(_cases(principle, sides, seed), cases):
        playouts = Playouts(game.view(game.turn or 0), deals=200)
        if playouts.to_win:
            gains.append(100 * playouts.gain(playouts[good].chances, playouts[bad].chances).mean)
        else:
            gains.append(playouts.gain(playouts[good].margins, playouts[bad].margins).mean)
    examples = clear_cases(principle, sides, seed)
    return {
        "name": principle.__name__,
        "sides": sides,
        "cases": cases,
        "holds": round(sum(gain > _SAME for gain in gains) / cases, 2),
        "fails": round(sum(gain < -_SAME for gain in gains) / cases, 2),
        "gain": round(statistics.fmean(gains), 2),
        "interval": round(1.96 * statistics.stdev(gains) / cases**0.5, 2),
        "shown": next(examples),
        "to_try": next(examples),
    }


if __name__ == "__main__":
    for one in PRINCIPLES:
        for sides in (2,) if one in _IN_PAIRS else (4, 2):
            print(json.dumps(measure(one, sides, int(sys.argv[1]), int(sys.argv[2]))), flush=True)
