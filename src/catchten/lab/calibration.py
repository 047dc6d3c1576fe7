"""Measure each bot's summed loss a deal at every table, as a player's is measured."""

import itertools
import json
import random
import sys
from collections.abc import Iterator

from catchten import bots
from catchten.coach import review, skill
from catchten.rules import Game, Rules
from catchten.rules.ruleset import seatings


def losses(rules: Rules, deals: int, seed: int) -> dict[str, list[float]]:
    """At least `deals` for each level, from whole games with the levels mixed at random."""
    found: dict[str, list[float]] = {level: [] for level in skill.LEVELS}
    chance = random.Random(f"{seed} {rules}")
    while wanted := [level for level, own in found.items() if len(own) < deals]:
        levels = chance.choices(skill.LEVELS, k=rules.players)
        levels[chance.randrange(rules.players)] = chance.choice(wanted)
        game = _played(rules, levels, chance)
        for (seat, level), number in itertools.product(enumerate(levels), review.reviewable(game)):
            if level in wanted:
                choices = review.choices(game, number, seat)
                found[level].append(sum(skill.graded(game, number, n).loss for n in choices))
    return found


def _played(rules: Rules, levels: list[str], chance: random.Random) -> Game:
    game, players = Game(rules), [bots.create(level, chance.getrandbits(32)) for level in levels]
    while not game.winners:
        game = game.deal(chance.getrandbits(48))
        while (seat := game.turn) is not None:
            game = game.play(players[seat].choose(game.view(seat)))
    return game


def tables() -> dict[str, Rules]:
    every = (
        Rules(players, sides, ruleset=ruleset)
        for ruleset, by_players in seatings().items()
        for players, choices in by_players.items()
        for sides in choices
    )
    return {skill.table_of(rules) or "": rules for rules in every}


def _rows(deals: int, seed: int, names: list[str]) -> Iterator[str]:
    for name in names or tables():
        row = {}
        for level, own in losses(tables()[name], deals, seed).items():
            mean, error = skill.mean_loss(own)
            row[level] = {"loss": round(mean, 2), "error": round(error, 2), "deals": len(own)}
        yield json.dumps({"table": name, **row})


if __name__ == "__main__":
    for line in _rows(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]):
        print(line, flush=True)
