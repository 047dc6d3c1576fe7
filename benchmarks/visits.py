"""Count the visits that a deal takes at a slow table: python benchmarks/visits.py [DEALS]

A visit is a run of one person's choices with nobody else's between. `casual` plays every seat.
"""

import itertools
import statistics
import sys

from catchten import Game, Rules, bots


def visits(rules: Rules, seed: int) -> tuple[int, int]:
    """Play a deal, and count its visits: as they are, and if forced cards had to be played too."""
    game, bot, turns = Game(rules).deal(seed), bots.create("casual", seed), []
    while (seat := game.turn) is not None:
        turns.append((seat, len((view := game.view(seat)).legal_cards) > 1))
        game = game.play(bot.choose(view))
    chosen = (seat for seat, is_choice in turns if is_choice)
    every = (seat for seat, _ in turns)
    return len(list(itertools.groupby(chosen))), len(list(itertools.groupby(every)))


if __name__ == "__main__":
    deals = int(sys.argv[1]) if sys.argv[1:] else 500
    for rules in (Rules(2), Rules(4, 2)):
        counts, unhelped = zip(*(visits(rules, seed) for seed in range(deals)), strict=True)
        mean, error = statistics.fmean(counts), 1.96 * statistics.stdev(counts) / deals**0.5
        print(
            f"{rules.players} players: {mean:.1f} ± {error:.1f} visits a deal,"
            f" {mean / rules.players:.1f} each; {statistics.fmean(unhelped):.1f} with forced cards"
        )
