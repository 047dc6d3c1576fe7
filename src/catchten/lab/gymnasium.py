"""One seat against bots, as a Gymnasium environment. It needs the extra `gymnasium`."""

from typing import Any, ClassVar

import numpy as np

from catchten.extras import needs_extra
from catchten.lab import episodes
from catchten.lab.entrants import Entrant, after_card, enter, name_of
from catchten.lab.observation import card_of, mask, observe, rows
from catchten.rules import Game, Rules
from catchten.rules.cards import PACK

with needs_extra("gymnasium"):
    import gymnasium
    from gymnasium import spaces

__all__ = ["env"]

_ID = "catchten/ScotchWhist-v0"
_FORFEIT = -60.0  # below any margin


def env(
    rules: Rules | None = None,
    opponents: Entrant = "casual",
    *,
    whole_game: bool = False,
    render_mode: str | None = None,
) -> Any:
    """Make a Gymnasium environment in which one seat plays against bots.

    An episode is one deal, rewarded with the side's margin; or a whole game, with its share of the
    win.

    `opponents` has every other seat, a partner's too. `info["action_mask"]` marks the legal
    actions, and any other forfeits the episode. You have seat 0, or after
    `reset(options={"game": game})` the seat to play in that game.
    """
    options = {"rules": rules, "opponents": opponents, "whole_game": whole_game}
    return gymnasium.make(_ID, render_mode=render_mode, **options).unwrapped


class _Seat(gymnasium.Env):  # type: ignore[misc]
    metadata: ClassVar = {"render_modes": ["ansi", "human"], "render_fps": 1}

    def __init__(
        self,
        rules: Rules | dict[str, Any] | None = None,
        opponents: Entrant = "casual",
        whole_game: bool = False,
        render_mode: str | None = None,
    ) -> None:
        enter(opponents, 0)
        if isinstance(rules, dict):  # as in a spec that was read from JSON
            rules = Rules(**rules)
        self.game, self.seat, self.render_mode = Game(rules or Rules()), 0, render_mode
        self.action_space = spaces.Discrete(len(PACK))
        self.observation_space = spaces.Box(0, 1, (rows(self.game.rules), len(PACK)), np.float32)
        self._opponents, self._whole_game, self._over = opponents, whole_game, True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = episodes.start(self.game.rules, options, self._seed())
        self.seat = (options or {}).get("game", Game(self.game.rules)).turn or 0
        self._bots = [enter(self._opponents, self._seed()) for _ in range(self.game.rules.players)]
        self._over = False
        self._play_the_others()
        return observe(self.game.view(self.seat)), self._info(illegal=False)

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._over:
            raise gymnasium.error.ResetNeeded("the episode is over: call reset")
        card, reward = card_of(action), 0.0
        if illegal := card not in self.game.legal_cards:
            reward = 0 if self._whole_game else _FORFEIT
        else:
            self.game = self.game.play(card)
            self._play_the_others()
            if self.game.turn is None:
                reward = episodes.reward(self.game, self.seat, whole_game=self._whole_game)
        self._over = over = illegal or self.game.turn is None
        return observe(self.game.view(self.seat)), reward, over, False, self._info(illegal=illegal)

    def action_masks(self) -> Any:
        """Return the mask of legal actions. Stable-Baselines3's MaskablePPO asks for this name."""
        return mask(self.game.view(self.seat))

    def render(self) -> str | None:
        return episodes.render(self.game, self.render_mode)

    def _play_the_others(self) -> None:
        names = [name_of(self._opponents)] * self.game.rules.players
        while (turn := self.game.turn) != self.seat:
            if turn is not None:
                self.game = after_card(self.game, self._bots[turn], names)
            elif self._whole_game and not self.game.winners:
                self.game = self.game.deal(self._seed())
            else:
                break
        if self.render_mode == "human":
            self.render()

    def _info(self, *, illegal: bool) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "illegal": illegal}

    def _seed(self) -> int:
        return int(self.np_random.integers(2**62))


gymnasium.register(_ID, f"{__name__}:_Seat")  # by name, so that a spec can be written as JSON
