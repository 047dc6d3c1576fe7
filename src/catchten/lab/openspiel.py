"""One deal of Scotch Whist as the OpenSpiel game `python_catchten`, registered on import.

It needs the extra `openspiel`. Chance draws the dealer, then deals the cards seat by seat; the
dealer's last is turned up. A player's return is its side's margin.
"""

import random
from collections.abc import Callable
from dataclasses import asdict
from itertools import islice
from typing import Any

import numpy as np

from catchten.bots import Bot
from catchten.bots.bot import BuiltIn
from catchten.engine.hidden import possible_hands
from catchten.extras import needs_extra
from catchten.lab.observation import ACTIONS, observe, rows
from catchten.rules import Card, Deal, Game, Rules, View
from catchten.rules.cards import HONOURS, PACK, codes
from catchten.rules.ruleset import OPTIONS

with needs_extra("openspiel"):
    import pyspiel
    from open_spiel.python.algorithms import ismcts as stock
    from open_spiel.python.algorithms import mcts

__all__ = ["ismcts"]

_DEFAULTS = {
    "players": 4,
    "sides": 0,
    **{option.name: option.default for option in OPTIONS if not option.whole_game},
}
_TYPE = pyspiel.GameType(
    short_name="python_catchten",
    long_name="Scotch Whist (Catch the Ten)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=8,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


class _Game(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        given: dict[str, Any] = {**_DEFAULTS, **(params or {})}
        self.rules = rules = Rules(**{**given, "sides": given["sides"] or None})
        most = float(sum(HONOURS.values()) + rules.cards_dealt)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(PACK),
            max_chance_outcomes=len(PACK),
            num_players=rules.players,
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0,
            max_game_length=rules.cards_dealt,
        )
        super().__init__(_TYPE, info, given)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the game by its parameters.

        OpenSpiel's own pickling restores only the C++ half of a Python game.
        """
        return _Game, (self.get_parameters(),)

    def new_initial_state(self) -> "_State":
        return _State(self)

    def max_chance_nodes_in_history(self) -> int:
        return 1 + self.rules.cards_dealt

    def make_py_observer(self, kind: Any = None, params: object = None) -> "_Observer":
        # OpenSpiel passes the parameters first when it wants the default observer.
        if not isinstance(kind, pyspiel.IIGObservationType):
            kind = pyspiel.IIGObservationType(perfect_recall=False)
        return _Observer(self.rules, kind)


class _State(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: _Game) -> None:
        super().__init__(game)
        self.game = Game(game.rules)
        self.drawn: list[int] = []  # the dealer, then the cards

    def current_player(self) -> int:
        if not self.game.deals:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.game.turn is None else self.game.turn

    def is_terminal(self) -> bool:
        return bool(self.game.scores)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        rules = self.game.rules
        left = sorted({ACTIONS[card] for card in rules.pack} - set(self.drawn[1:]))
        outcomes = left if self.drawn else range(rules.players)
        return [(outcome, 1 / len(outcomes)) for outcome in outcomes]

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(ACTIONS[card] for card in self.game.legal_cards)

    def _apply_action(self, action: int) -> None:
        rules = self.game.rules
        if self.game.deals:
            self.game = self.game.play(PACK[action])
            return
        self.drawn.append(action)
        if len(self.drawn) > rules.cards_dealt:
            dealer, cards = self.drawn[0], (PACK[drawn] for drawn in self.drawn[1:])
            hands = [
                [
                    list(islice(cards, rules.hand_size(seat, dealer)))
                    for _ in range(rules.hands_each)
                ]
                for seat in range(rules.players)
            ]
            self.game = self.game.add(Deal(rules, dealer, hands[dealer][-1][-1], hands))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(PACK[action]) if self.drawn or player >= 0 else f"dealer {action}"

    def returns(self) -> list[float]:
        rules, scores = self.game.rules, self.game.scores
        return [scores[0].margin(rules.side_of(n)) if scores else 0.0 for n in range(rules.players)]

    def resample_from_infostate(self, player: int, chance: Callable[[], float]) -> "_State":
        return _imagined(self.get_game(), self.game.view(player), int(chance() * 2**53))

    def __str__(self) -> str:
        deal = self.game.last_deal
        return (
            f"{deal!r} {codes(card for _, card in deal.plays)}" if deal else f"dealing {self.drawn}"
        )


class _Observer:
    """An OpenSpiel observer, with rows for the hands and the public facts.

    With perfect recall it also has rows for the order of play.
    """

    def __init__(self, rules: Rules, kind: Any) -> None:
        self._private, self._public = kind.private_info, kind.public_info
        self._recall = kind.perfect_recall and kind.public_info
        hands = rules.players if self._private == pyspiel.PrivateInfoType.ALL_PLAYERS else 1
        self._played_row = hands + rows(rules) - 1
        size = self._played_row + self._recall * rules.cards_dealt
        self.tensor = np.zeros(size * len(PACK), np.float32)
        self.dict = {"observation": self.tensor.reshape(-1, len(PACK))}

    def _hands(self, game: Game, player: int) -> list[tuple[Card, ...]]:
        """Return the hands that may be shown, clockwise from the player's own."""
        if self._private == pyspiel.PrivateInfoType.NONE:
            return [()]
        players = game.rules.players
        shown = players if self._private == pyspiel.PrivateInfoType.ALL_PLAYERS else 1
        return [game.view((player + n) % players).hand for n in range(shown)]

    def set_from(self, state: _State, player: int) -> None:
        self.tensor.fill(0)
        if not state.game.deals:
            return
        view, table = state.game.view(player), self.dict["observation"]
        hands = self._hands(state.game, player)
        for row, hand in enumerate(hands):
            table[row, [ACTIONS[card] for card in hand]] = 1
        if self._public:
            table[len(hands) : self._played_row] = observe(view)[1:]
        for number, (_, card) in enumerate(view.plays if self._recall else ()):
            table[self._played_row + number, ACTIONS[card]] = 1

    def string_from(self, state: _State, player: int) -> str:
        if not state.game.deals:
            return f"seat {player}, dealing"
        view = state.game.view(player)
        hands = "hand " + " / ".join(map(codes, self._hands(state.game, player)))
        if not self._public:
            return f"seat {player}, {hands}"
        played = codes(card for _, card in view.plays)
        return (
            f"seat {player}, dealer {view.dealer}, turned {view.turned}, {hands}, played {played}"
        )


def _imagined(game: _Game, view: View, seed: int) -> _State:
    state = game.new_initial_state()
    state.apply_action(view.dealer)
    dealt = (card for hands in possible_hands(view, seed) for hand in hands for card in hand)
    for card in (*dealt, *(card for _, card in view.plays)):
        state.apply_action(ACTIONS[card])
    return state


def ismcts(seed: int | None = None, *, simulations: int = 100) -> Bot:
    """Return OpenSpiel's own Python ISMCTS bot, as an entrant: `catchten.lab.openspiel:ismcts`."""

    def choose(view: View, seed: int) -> Card:
        rules = asdict(view.rules)
        game = _Game({key: rules[key] for key in _DEFAULTS})
        chance = np.random.RandomState(seed % 2**32)
        rollouts = mcts.RandomRolloutEvaluator(1, chance)
        bot = stock.ISMCTSBot(game, rollouts, 20.0, simulations, random_state=chance)
        # The bot's own resampler is replaced, since it takes no seed.
        bot.set_resampler(
            lambda state, player: state.resample_from_infostate(player, chance.uniform)
        )
        return PACK[int(bot.step(_imagined(game, view, seed)))]

    return BuiltIn("openspiel", random.getrandbits(63) if seed is None else seed, choose)


pyspiel.register_game(_TYPE, _Game)
