import copy
import pickle
import random
import re
import subprocess
import sys
from dataclasses import asdict

import numpy as np
import pyspiel
import pytest
from helpers import EVERY_RULES, TABLES, dealt, label, play, play_randomly, rearranged
from pettingzoo.test import api_test, seed_test

import catchten.lab.openspiel
from catchten import Game, IllegalCardError, Rules, lab
from catchten.lab.observation import observe
from catchten.lab.pettingzoo import env

SOME_RULES = TABLES + EVERY_RULES[3::20]


# PettingZoo exempts its own card games from these, by name.
@pytest.mark.filterwarnings(
    "ignore:Observation (is not a NumPy|space for each)",
    "ignore:Action mask numpy",
    "ignore:the only option",
)
@pytest.mark.parametrize("whole_game", [False, True])
@pytest.mark.parametrize("rules", SOME_RULES, ids=label)
def test_pettingzoos_own_tests(rules, whole_game, capsys):
    api_test(env(rules, whole_game=whole_game), num_cycles=60)
    seed_test(lambda: env(rules, whole_game=whole_game), num_cycles=10)
    assert "Passed API test" in capsys.readouterr().out


def test_the_reward_is_the_margin_and_an_illegal_action_changes_nothing():
    table, rewards = env(Rules(4, 2)), {}
    table.reset(seed=1)
    with pytest.raises(IllegalCardError):
        table.step(int(table.last()[0]["action_mask"].argmin()))
    for agent in table.agent_iter():
        seen, rewards[agent], done, *_ = table.last()
        table.step(None if done else int(seen["action_mask"].argmax()))
    ours, theirs = table.unwrapped.game.totals
    assert [rewards[f"player_{seat}"] for seat in range(4)] == [ours - theirs, theirs - ours] * 2


def test_an_observation_has_the_documented_layout_and_no_secrets():
    game = play(dealt(Rules(2), "6S 7S", "AS", turned="7H"), "6S")
    seen = observe(game.view(1))
    assert (seen.shape, seen[0].sum(), seen[0, 8]) == ((12, 36), 10, 1)
    marked = [list(np.flatnonzero(row)) for row in seen[1:6]]
    assert marked == [[10], list(range(9, 18)), [0, 9, 24], [], [0]]
    assert np.array_equal(seen, observe(rearranged(game, 1, 1).view(1)))


def spiel(rules):
    return pyspiel.load_game(
        "python_catchten", {k: v for k, v in asdict(rules).items() if k != "target"}
    )


@pytest.mark.parametrize("rules", SOME_RULES, ids=label)
def test_openspiels_own_test_and_resampling(rules):
    game, chance = spiel(rules), random.Random(1)
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    state = game.new_initial_state()
    while len(state.history()) < rules.cards_dealt + 1 + 14:
        state.apply_action(chance.choice(state.legal_actions()))
    for seat in range(rules.players):
        other = state.resample_from_infostate(seat, pyspiel.UniformProbabilitySampler(seat, 0, 1))
        assert other.information_state_string(seat) == state.information_state_string(seat)
        assert other.information_state_tensor(seat) == state.information_state_tensor(seat)
        assert other.history() != state.history()


def test_openspiels_ismcts_bot_enters_the_arena():
    result = lab.arena(
        "catchten.lab.openspiel:ismcts", "random", Rules(2), deals=1, seed=1, workers=1
    )
    assert result.complete
    game = play_randomly(Game(Rules(4, 2)).deal(1), 1, 8)
    assert (
        catchten.lab.openspiel.ismcts(1, simulations=20).choose(game.view(game.turn))
        in game.legal_cards
    )


@pytest.mark.parametrize(
    ("extra", "module"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")]
)
def test_a_missing_extra_is_named(extra, module):
    code = f"import sys; sys.modules['{module}'] = None; import catchten.lab.{extra}"
    assert (
        f"needs the extra '{extra}'"
        in subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    )


def test_an_openspiel_observer_shows_only_what_was_asked_for():
    game, chance = spiel(Rules(4, 2)), random.Random(1)
    state = game.new_initial_state()
    while len(state.history()) < 40:
        state.apply_action(chance.choice(state.legal_actions()))
    kinds, hands = pyspiel.PrivateInfoType, [state.game.view(seat).hand for seat in range(4)]
    for private, shown in (
        (kinds.NONE, []),
        (kinds.SINGLE_PLAYER, hands[:1]),
        (kinds.ALL_PLAYERS, hands),
    ):
        kind = pyspiel.IIGObservationType(
            public_info=False, perfect_recall=False, private_info=private
        )
        observer = game.make_py_observer(kind)
        observer.set_from(state, 0)
        held = {str(card) for hand in shown for card in hand}
        assert observer.tensor.sum() == len(held)
        assert set(re.findall(r"\b\w[SHCD]\b", observer.string_from(state, 0))) == held


def test_an_openspiel_game_survives_pickling_and_copying():
    game = spiel(Rules(6, 3))
    for twin in (pickle.loads(pickle.dumps(game)), copy.copy(game), copy.deepcopy(game)):
        assert twin.new_initial_state().game.rules == twin.rules == game.rules
