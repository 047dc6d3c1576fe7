"""The ladder of bots: its steps, its mistakes, its cost, and the level that the coach gives it.

    python benchmarks/ladder.py steps | partners | time | levels [--deals N]

Seeds are fixed, and none was used for tuning.
"""

import argparse
import os
import random
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice, pairwise
from statistics import fmean

import released

from catchten import Card, Game, Rank, Rules, View, bots, lab
from catchten.bots import Bot
from catchten.bots.bot import BuiltIn
from catchten.coach import level, review, skill
from catchten.coach.skill import LADDER
from catchten.rules.ruleset import seatings

PAIRS, SEED = Rules(4, 2), 2031
OTHERS = ("mybot", "ismcts:100", "ismcts:1000", "ismcts:10000", "pimc:10")


def mybot(view: View, _: int = 0) -> Card:
    """Play as the bot in the manual does."""
    trick, trumps = view.trick, view.trumps
    assert trick
    cards = sorted(view.legal_cards, key=lambda card: (card.points(trumps), card.strength(trumps)))
    if not trick.cards:
        return next((card for card in reversed(cards) if card.suit != trumps), cards[0])
    ten, ours = Card(Rank.TEN, trumps), view.rules.seats_of(view.side)
    if trick.seats[-1] == view.seat and ten in cards and trick.after(ten).taker in ours:
        return ten
    takers = [card for card in cards if trick.after(card).best == card and card != ten]
    return takers[0] if takers and trick.taker not in ours else cards[0]


def create(name: str, seed: int) -> Bot:
    if name == "released":
        return released.Master(seed)
    return BuiltIn(name, seed, mybot) if name == "mybot" else bots.create(name, seed)


def tables() -> dict[str, Rules]:
    """Return every table that is dealt or sided in a way of its own."""
    every = (
        Rules(players, sides, ruleset=ruleset)
        for ruleset, by_players in seatings().items()
        for players, choices in by_players.items()
        for sides in choices
    )
    found: dict[tuple[int, ...], Rules] = {}
    for rules in every:
        found.setdefault((rules.players, rules.sides, rules.cards_dealt), rules)
    return {f"{one.ruleset} {one.players}/{one.sides}": one for one in found.values()}


def steps(deals: int) -> None:
    """Play each level against the one below. `master` is dear, and plays a fifth of the deals."""
    for name, rules in tables().items():
        results = (
            lab.arena(b, a, rules, deals=deals // (5 if b == "master" else 1), seed=SEED)
            for a, b in pairwise(LADDER)
        )
        print(
            name,
            *(f"{one.margin:+.2f} ± {one.interval:.2f}" for one in results),
            sep=" | ",
            flush=True,
        )


def partners(deals: int) -> None:
    """Give `veteran` each level as a partner, against two of its own."""
    for name in bots.LEVELS[:-2]:
        one = lab.arena("veteran", "veteran", PAIRS, partner=name, deals=deals, seed=SEED)
        print(f"{name}: {one.margin:+.2f} ± {one.interval:.2f}", flush=True)


def times(deals: int) -> None:
    """Time each bot's cards on the same positions, in turns. With CHECKOUT, its `master` too."""
    others = ["released"] if "CHECKOUT" in os.environ else []
    spent = dict.fromkeys(("ismcts:10000", *others, *LADDER), 0.0)
    for seed in range(-1, deals):  # the first deal loads the kernels
        game = Game(PAIRS).deal(SEED + seed)
        while (turn := game.turn) is not None:
            for name in spent:
                view, began = game.view(turn), time.perf_counter()
                card = create(name, seed).choose(view)
                spent[name] += (time.perf_counter() - began) * (seed >= 0)
            game = game.play(card)
    for name, seconds in spent.items():
        print(f"{name}: {seconds / deals / 36e-3:.3f} ms, {seconds / spent['ismcts:10000']:.3f}")


def _graded(name: str) -> Iterator[list[skill.Graded]]:
    """Yield a bot's graded choices, deal by deal, from whole games against the ladder."""
    chance = random.Random(f"{SEED} {name}")
    while True:
        names = [name, chance.choice(LADDER[:-1])] * 2
        game, players = Game(PAIRS), [create(one, chance.getrandbits(32)) for one in names]
        while not game.winners:
            game, number = game.deal(chance.getrandbits(48)), len(game.deals)
            while (turn := game.turn) is not None:
                game = game.play(players[turn].choose(game.view(turn)))
            for seat in (0, 2):
                if choices := review.choices(game, number, seat):
                    yield [skill.graded(game, number, cards) for cards in choices]


def _measure(deals: int, name: str) -> tuple[list[list[skill.Graded]], float]:
    """Return a bot's graded deals, and its margin against `skilled`."""
    graded = list(islice(_graded(name), deals // (3 if name in LADDER else 1)))
    entrant = mybot if name == "mybot" else name
    count = deals * (1 if name == "master" else 3 if ":" in name else 5)
    return graded, lab.arena(
        entrant, "skilled", PAIRS, deals=count, seed=SEED, workers=1
    ).margin or 0


def levels(deals: int) -> None:
    """Draw histories from each bot's graded deals, and compare their estimates with the truth.

    For a bot outside the ladder, that is where its margin in the arena falls among the levels'.
    """
    with ProcessPoolExecutor() as pool:
        names = (*LADDER, *OTHERS)
        found = dict(zip(names, pool.map(partial(_measure, deals), names), strict=True))
    margins, chance = [found[name][1] for name in LADDER], random.Random(SEED)
    for name, (graded, margin) in found.items():
        truth = 1 + sum(min(max((margin - a) / (b - a), 0), 1) for a, b in pairwise(margins))
        sums = list(map(skill.summed, graded))
        print(f"{name}: arena {truth:.1f}, all deals {level.estimate(sums).level}", end="")
        for count in (16, 100):
            drawn = [level.estimate(chance.choices(sums, k=count)) for _ in range(400)]
            near = fmean(abs(one.level - truth) <= 1 for one in drawn)
            covered = fmean(one.low - 0.05 <= truth <= one.high + 0.05 for one in drawn)
            named = fmean(one.is_narrow for one in drawn)
            print(
                f"; {count}: within one {near:.0%}, covered {covered:.0%}, named {named:.0%}",
                end="",
            )
        print()
    every = [deal for graded, _ in found.values() for deal in graded]
    for n, name in enumerate(LADDER):
        lost = [[one.levels[n] for one in deal] for deal in every]
        mistakes, blunders = (
            fmean(sum(loss >= least for loss in deal) for deal in lost) for least in (2.5, 6)
        )
        print(
            f"{name}, in {len(every)} deals: {fmean(map(sum, lost)):.2f} points,"
            f" {mistakes:.3f} mistakes and {blunders:.3f} blunders a deal"
        )


if __name__ == "__main__":
    jobs = {"steps": steps, "partners": partners, "time": times, "levels": levels}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=jobs)
    parser.add_argument("--deals", type=int, default=200)
    asked = parser.parse_args()
    jobs[asked.job](asked.deals)
