"""How many deals it takes to rank the bot levels rightly, on daily deals and on random ones.

    python benchmarks/standings.py [DEALS]

Each level has one seat at the daily table. Seeds are fixed, and none was used for tuning.
"""

import itertools
import random
import statistics
import sys
from collections.abc import Sequence

from catchten.app.challenges.bot_results import next_card
from catchten.app.challenges.daily import CHOOSING, SETUP
from catchten.app.challenges.model import Challenge
from catchten.coach.skill import LADDER
from catchten.coach.stakes import candidates, stakes
from catchten.rules import Deal
from catchten.rules.deal import shuffled
from catchten.tables.events import Dealt

Results = dict[str, list[float]]  # by level
Z_90 = statistics.NormalDist().inv_cdf(0.9)


def same_cards(deals: Sequence[Deal]) -> Results:
    challenge = Challenge(id="", setup=SETUP, seat=0, deals=list(map(Dealt.of, deals)))
    margins: Results = {level: [] for level in LADDER}
    for level, (number, deal) in itertools.product(LADDER, enumerate(deals)):
        while deal.turn is not None:
            deal = next_card(challenge, number, deal, level)
        margins[level].append(deal.score.margin(0))
    return margins


def report(title: str, results: Results) -> None:
    """Print the deals after which the stronger of two levels is ahead nine times in ten."""
    print(f"{title}: means", *(f"{k} {statistics.fmean(v):.2f}" for k, v in results.items()))
    by_deal = list(zip(*results.values(), strict=True))
    alike, lost = (len(set(one)) == 1 for one in by_deal), (max(one) < 0 for one in by_deal)
    print(f"  all alike in {statistics.fmean(alike):.0%}, all lose {statistics.fmean(lost):.0%}")
    for steps in (1, 2, 3, 6):
        gaps = [b - a for one in by_deal for a, b in zip(one, one[steps:], strict=False)]
        gap, spread = statistics.fmean(gaps), statistics.stdev(gaps)
        print(f"  {steps} apart: {gap:+.2f} a deal; {(Z_90 * spread / gap) ** 2:.0f} deals")


def main(deals: int = 200) -> None:
    chance, rules = random.Random("standings"), SETUP.rules()
    dealers = [n % rules.players for n in range(deals)]
    few = (candidates(rules, n, chance, CHOOSING.shuffles) for n in dealers)
    chosen = [max(some, key=lambda one: stakes(one, 0, SETUP.level)) for some in few]
    report("daily deals", same_cards(chosen))
    report("random deals", same_cards([shuffled(rules, n, chance) for n in dealers]))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
