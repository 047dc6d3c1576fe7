"""How many deals it takes to rank the bot levels rightly: in the daily standings, and in games.

    python benchmarks/standings.py [DEALS [GAMES]]

Each level has one seat at the daily table. Seeds are fixed, and none was used for tuning.
"""

import itertools
import random
import statistics
import sys
from collections.abc import Sequence

from catchten import Game, Rules, bots
from catchten.app.challenges.bot_results import next_card
from catchten.app.challenges.daily import SETUP
from catchten.app.challenges.model import Challenge
from catchten.coach.skill import LEVELS
from catchten.coach.stakes import candidates, stakes
from catchten.rules import Deal
from catchten.rules.deal import shuffled
from catchten.tables.events import Dealt

Results = dict[str, list[float]]  # by level
Z_90 = statistics.NormalDist().inv_cdf(0.9)


def same_cards(deals: Sequence[Deal]) -> Results:
    challenge = Challenge(id="", setup=SETUP, seat=0, deals=list(map(Dealt.of, deals)))
    margins: Results = {level: [] for level in LEVELS}
    for level, (number, deal) in itertools.product(LEVELS, enumerate(deals)):
        while deal.turn is not None:
            deal = next_card(challenge, number, deal, level)
        margins[level].append(deal.score.margin(0))
    return margins


def own_games(count: int, chance: random.Random) -> tuple[Results, float]:
    """Games won, each level on cards of its own; and the deals in a game."""
    won: Results = {level: [] for level in LEVELS}
    deals = []
    for level, _ in itertools.product(LEVELS, range(count)):
        game, seed = Game(Rules()), chance.getrandbits(48)
        own, others = bots.create(level, seed), bots.create(SETUP.level, seed)
        while not game.winners:
            game = game.deal(seed)
            while (seat := game.turn) is not None:
                game = game.play((others if seat else own).choose(game.view(seat)))
        won[level].append(0 in game.winners)
        deals.append(len(game.deals))
    return won, statistics.fmean(deals)


def report(title: str, results: Results, deals_each: float = 1) -> None:
    """The deals after which the stronger of two is ahead nine times in ten."""
    print(f"{title}: means", *(f"{k} {statistics.fmean(v):.2f}" for k, v in results.items()))
    for weaker, stronger in itertools.combinations(LEVELS, 2):
        gaps = [b - a for a, b in zip(results[weaker], results[stronger], strict=True)]
        gap, spread = statistics.fmean(gaps), statistics.stdev(gaps)
        reach = 1.96 * spread / len(gaps) ** 0.5
        likely, fewest, most = (
            f"{deals_each * (Z_90 * spread / one) ** 2:.0f}" if one > 0 else "any number"
            for one in (gap, gap + reach, gap - reach)
        )
        print(
            f"  {stronger} over {weaker}: {gap:+.2f} ± {reach:.2f}, level in "
            f"{gaps.count(0) / len(gaps):.0%}; {likely} deals ({fewest} to {most})",
            flush=True,
        )


def main(deals: int = 400, games: int = 250) -> None:
    chance, rules = random.Random("standings"), SETUP.rules()
    dealers = [n % rules.players for n in range(deals)]
    chosen = [max(candidates(rules, n, chance), key=lambda one: stakes(one, 0)) for n in dealers]
    report("daily deals", same_cards(chosen))
    report("the same random deals", same_cards([shuffled(rules, n, chance) for n in dealers]))
    report("plain games", *own_games(games, chance))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
