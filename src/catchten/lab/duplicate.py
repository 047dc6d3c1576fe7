"""One sample of a match: the same cards, with the first bot on each side in turn."""

import random
import statistics
from dataclasses import dataclass
from typing import NamedTuple

from catchten import records
from catchten.lab.entrants import BotError, enter, explain
from catchten.rules import Game, Rules


class Sample(NamedTuple):
    margin: float  # a deal
    wins: float


@dataclass(frozen=True)
class Match:
    bot: str
    rival: str
    partner: str | None
    rules: Rules
    whole_games: bool
    seed: int

    def sample(self, number: int) -> Sample:
        """It depends on nothing but the match and its number, whichever process plays it."""
        seed = random.Random(f"{self.seed}/{number}").getrandbits(62)
        margins, wins = [], []
        for side in range(self.rules.sides):
            game = self._play(side, seed, number)
            margins.append(statistics.fmean(score.margin(side) for score in game.scores))
            wins.append(1 / len(game.winners) if side in game.winners else 0)
        return Sample(statistics.fmean(margins), statistics.fmean(wins))

    def _play(self, side: int, seed: int, number: int) -> Game:
        own = self.rules.seats_of(side)
        names = [self.rival] * self.rules.players
        for seat in own:
            names[seat] = self.partner or self.bot
        names[own[number % len(own)]] = self.bot
        random.seed(seed)  # for entrants that use the module's own generator
        players = [enter(name, seed + seat) for seat, name in enumerate(names)]
        game = Game(self.rules)
        while not game.deals or (self.whole_games and not game.winners):
            game = game.deal(seed)
            while game.turn is not None:
                seat = game.turn
                try:
                    game = game.play(players[seat](game.view(seat)))
                except (Exception, SystemExit) as error:
                    fault = BotError(
                        "bot_failed", bot=names[seat], seat=seat + 1, cause=explain(error)
                    )
                    fault.game_file = records.dumps(records.Record(game, tuple(names)))
                    raise fault from error
        return game
