"""Scotch Whist as a PettingZoo AEC environment. It needs the extra `pettingzoo`."""

import random
from typing import Any, ClassVar

import numpy as np

from catchten.extras import needs_extra
from catchten.lab.observation import ACTIONS, observe, rows
from catchten.rules import CatchTenError, Game, Rules
from catchten.rules.cards import PACK, codes
from catchten.rules.errors import quote

with needs_extra("pettingzoo"):
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils import wrappers

__all__ = ["env"]


def env(
    rules: Rules | None = None, *, whole_game: bool = False, render_mode: str | None = None
) -> Any:
    """One deal, rewarded with the side's margin; or a whole game, with its share of the win.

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

    def reset(self, seed: int | None = None, options: object = None) -> None:
        if seed is not None:
            self._chance.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos: dict[str, dict[str, object]] = {agent: {} for agent in self.agents}
        self.game = Game(self.game.rules).deal(self._chance.getrandbits(64))
        self.agent_selection = self.possible_agents[self.game.turn or 0]

    def observe(self, agent: str) -> dict[str, Any]:
        view, mask = self.game.view(self.possible_agents.index(agent)), np.zeros(len(PACK), np.int8)
        mask[[ACTIONS[card] for card in view.legal_cards]] = 1
        return {"observation": observe(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= action < len(PACK):
            raise CatchTenError("no_such_action", text=quote(action))
        game = self.game.play(PACK[action])
        if game.turn is None and self._whole_game and not game.winners:
            game = game.deal(self._chance.getrandbits(64))
        self.game = game
        if game.turn is None:
            for seat, agent in enumerate(self.agents):
                side, self.terminations[agent] = game.rules.side_of(seat), True
                win = (side in game.winners) / max(1, len(game.winners))
                self.rewards[agent] = win if self._whole_game else game.scores[-1].margin(side)
            self._accumulate_rewards()
        self.agent_selection = self.possible_agents[game.turn or 0]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        deal = self.game.last_deal
        if not deal or not self.render_mode:
            return None
        lines = [f"turned {deal.turned}, totals {self.game.totals}"]
        for seat, agent in enumerate(self.possible_agents):
            played = codes(c for s, c in (deal.trick.plays if deal.trick else ()) if s == seat)
            lines.append(
                f"{'>' if seat == deal.turn else ' '} {agent} [{played:2}] {codes(deal.hand(seat))}"
            )
        if self.render_mode == "ansi":
            return "\n".join(lines)
        print(*lines, sep="\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""
