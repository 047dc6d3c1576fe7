"""Measure rules of thumb: the card that one asks for, against the card that it warns of."""

import json
import statistics
import sys
from collections.abc import Callable, Iterator
from typing import Any

from catchten.bots import heuristics
from catchten.coach import puzzles
from catchten.coach.playouts import Playouts
from catchten.coach.verdict import judge
from catchten.engine.model import policy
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
        self.has_ten, self.ten_out = self.ten in legal, self.ten in heuristics.outstanding(view)
        self.leads, self.last = not self.trick.cards, len(self.trick.cards) == 3
        self.ours = not self.leads and view.rules.side_of(self.trick.taker) == view.side
        self.void = self.trick.led not in (None, trumps, *(card.suit for card in legal))
        self.ruffs = self.void and self.trick.best.suit != trumps

    def takes(self, card: Card) -> bool:
        return self.trick.after(card).best == card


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


PRINCIPLES: tuple[Callable[[Turn], Pair], ...] = (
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
)


def _cases(
    principle: Callable[[Turn], Pair], sides: int, seed: int
) -> Iterator[tuple[Game, Card, Card]]:
    """From the policy's own play at four. A deal gives one at most, so they are independent."""
    for number in range(seed << 32, seed + 1 << 32):
        game = Game(Rules(4, sides, target=MAX_TARGET)).deal(number)
        while (seat := game.turn) is not None:
            view = game.view(seat)
            if pair := principle(Turn(view)):
                yield game, *pair
                break
            game = game.play(next(iter(policy(view))))


def measure(principle: Callable[[Turn], Pair], sides: int, cases: int, seed: int) -> dict[str, Any]:
    """`holds` and `fails` are shares of the cases; in the rest the two cards are equal."""
    gains, found = [], []
    for _, (game, good, bad) in zip(range(cases), _cases(principle, sides, seed), strict=False):
        playouts = Playouts(game.view(game.turn or 0), deals=200)
        gains.append(playouts.gain(playouts[good].margins, playouts[bad].margins).mean)
        found.append((game, good, bad))
    # Two positions of middling clear gain: one to look at, and one to try.
    clear = sorted((n for n in range(cases) if gains[n] >= 1.5), key=gains.__getitem__)
    examples = filter(None, (_puzzle(*found[n]) for n in clear[len(clear) // 2 :]))
    return {
        "name": principle.__name__,
        "sides": sides,
        "cases": cases,
        "holds": round(sum(gain > _SAME for gain in gains) / cases, 2),
        "fails": round(sum(gain < -_SAME for gain in gains) / cases, 2),
        "gain": round(statistics.fmean(gains), 2),
        "interval": round(1.96 * statistics.stdev(gains) / cases**0.5, 2),
        "shown": next(examples, None),
        "to_try": next(examples, None),
    }


def _puzzle(game: Game, good: Card, bad: Card) -> puzzles.Puzzle | None:
    verdict = judge(Playouts(game.view(game.turn or 0), seed=1, deals=2000), bad)
    if verdict.cards[good].points_lost > 0.1 or verdict.choice.weight < 1.5:
        return None
    answers = [good, *(c for c, one in verdict.cards.items() if one.grade == "good" and c != good)]
    gain = round(verdict.choice.points_lost, 1)
    return puzzles.of_position(game, "principle", "easy", answers, gain)._replace(tempting=str(bad))


if __name__ == "__main__":
    for one in PRINCIPLES:
        # One needs a partner, and the other does not hold without one.
        for sides in (2,) if one in (spare_partner, shut_out_ten) else (4, 2):
            print(json.dumps(measure(one, sides, int(sys.argv[1]), int(sys.argv[2]))), flush=True)
