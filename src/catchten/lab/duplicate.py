"""One sample of a match: the same cards, with the first bot on each side in turn."""

import random
import statistics
from dataclasses import dataclass
from typing import NamedTuple

from catchten.lab.entrants import Entrant, after_card, enter, name_of
from catchten.rules import Game, Rules


class Sample(NamedTuple):
    margin: float  # a deal
    wins: float


@dataclass(frozen=True)
class Match:
    bot: Entrant
    rival: Entrant
    partner: Entrant | None
    rules: Rules
    whole_games: bool
    seed: int

    def sample(self, number: int) -> Sample:
        """Play one sample, with the first bot on each side in turn.

        It depends only on the match and its number, whichever process plays it.
        """
        seed = random.Random(f"{self.seed}/{number}").getrandbits(62)
        margins, wins = [], []
        for side in range(self.rules.sides):
            game = self._play(side, seed, number)
            margins.append(statistics.fmean(score.margin(side) for score in game.scores))
            wins.append(1 / len(game.winners) if side in game.winners else 0)
        return Sample(statistics.fmean(margins), statistics.fmean(wins))

    def _play(self, side: int, seed: int, number: int) -> Game:
        own = self.rules.seats_of(side)
        seated = [self.rival] * self.rules.players
        for seat in own:
            seated[seat] = self.partner or self.bot
        seated[own[number % len(own)]] = self.bot
        random.seed(seed)  # for entrants that use the module's own generator
        players = [enter(one, seed + seat) for seat, one in enumerate(seated)]
        game, names = Game(self.rules), list(map(name_of, seated))
        while not game.deals or (self.whole_games and not game.winners):
            game = game.deal(seed)
            while game.turn is not None:
                game = after_card(game, players[game.turn], names)
        return game
