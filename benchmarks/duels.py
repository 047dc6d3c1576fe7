"""How often a duel of so many deals is won by a player who is one level better, and by an equal.

    python benchmarks/duels.py [DEALS [SEED]]

The tree searches stand for players who are unlike the ladder: `ismcts:1000` plays about as well as
`keen`, and `ismcts:10000` as `skilled`.
"""

import random
import sys
from statistics import fmean

from catchten import bots
from catchten.app.challenges.model import setup_of
from catchten.app.path.duels import CHOOSING
from catchten.coach.skill import LADDER
from catchten.coach.stakes import candidates
from catchten.rules import Deal, Game, Rules

RULES = setup_of(Rules(4, 2), "expert").rules()
OTHERS = {
    "beginner": ["random"],
    "casual": ["ismcts:1000"],
    "keen": ["ismcts:1000", "ismcts:10000"],
}
OTHERS |= {"skilled": ["ismcts:10000"]}


def margin(deal: Deal, player: str, opponent: str) -> float:
    game, own, others = Game(RULES).add(deal), bots.create(player, 1), bots.create(opponent, 1)
    while (turn := game.turn) is not None:
        game = game.play((others if turn else own).choose(game.view(turn)))
    return game.scores[0].margin(0)


def main(count: int = 100, seed: int = 2031) -> None:
    chance = random.Random(seed)
    for rung, opponent in enumerate(LADDER[:-1]):
        few = (candidates(RULES, n % 4, chance, CHOOSING.shuffles) for n in range(count))
        deals = [max(some, key=lambda one: CHOOSING.worth(one, 0, opponent)) for some in few]
        theirs = [margin(deal, opponent, opponent) for deal in deals]
        for player in (LADDER[rung + 1], *OTHERS.get(opponent, ())):
            gains = [margin(a, player, opponent) - b for a, b in zip(deals, theirs, strict=True)]
            won = {
                length: fmean(sum(chance.choices(gains, k=length)) > 0 for _ in range(4000))
                for length in (2, 3, 4, 5, 6, 8)
            }
            shares = (f"{length} deals {share:.0%}" for length, share in won.items())
            print(f"{player} against {opponent}:", *shares, sep="  ", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
