"""Scotch Whist as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

import random
from typing import Any, ClassVar

import numpy as np

from catchten.extras import needs_extra
from catchten.lab import episodes
from catchten.lab.observation import card_of, mask, observe, rows
from catchten.rules import Game, Rules
from catchten.rules.cards import PACK

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers

__all__ = ["env"]


def env(
    rules: Rules | None = None, *, whole_game: bool = False, render_mode: str | None = None
) -> Any:
    """Make a PettingZoo environment.

    An episode is one deal, rewarded with the side's margin; or a whole game, with its share of the
    win.

    `reset(options={"game": game})` starts from that game.
    An illegal action raises IllegalCardError and changes nothing. `env.unwrapped.game` is the Game.
    """
    return wrappers.OrderEnforcingWrapper(_Table(rules or Rules(), whole_game, render_mode))


class _Table(AECEnv):  # type: ignore[misc]
    metadata: ClassVar = {
        "name": "catchten_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, whole_game: bool, render_mode: str | None) -> None:
        super().__init__()
        self.game, self.render_mode = Game(rules), render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.action_spaces = {agent: spaces.Discrete(len(PACK)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (rows(rules), len(PACK)), np.float32),
                action_mask=spaces.Box(0, 1, (len(PACK),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._whole_game, self._chance = whole_game, random.Random()

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance.seed(int(seed))
        self.game = episodes.start(self.game.rules, options, self._chance.getrandbits(64))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.turn or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        view = self.game.view(self.possible_agents.index(agent))
        return {"observation": observe(view), "action_mask": mask(view)}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        game = self.game.play(card_of(action))
        if game.turn is None and self._whole_game and not game.winners:
            game = game.deal(self._chance.getrandbits(64))
        self.game = game
        if game.turn is None:
            for seat, agent in enumerate(self.agents):
                self.terminations[agent] = True
                self.rewards[agent] = episodes.reward(game, seat, whole_game=self._whole_game)
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return episodes.render(self.game, self.render_mode)

    def close(self) -> None:
        """Do nothing, since there is nothing to release."""
