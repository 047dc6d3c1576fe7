import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from helpers import EVERY_RULES, TABLES, label, play_randomly, whole_game

from catchten import CatchTenError, Game, Rules, lab
from catchten.lab import pettingzoo
from catchten.lab.batch import Batch
from catchten.lab.gymnasium import env
from catchten.lab.observation import mask, observe
from catchten.rules.cards import PACK


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("whole", [False, True])
@pytest.mark.parametrize("rules", TABLES, ids=label)
def test_gymnasiums_own_checker(rules, whole, capsys):
    check_env(env(rules, "beginner", whole_game=whole))


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_give_masks_and_start_again(mode):
    options = {"rules": Rules(4, 2), "opponents": "beginner"}
    vector = {"context": "spawn"} if mode == "async" else {}
    name = "catchten.lab.gymnasium:catchten/ScotchWhist-v0"
    tables = gymnasium.make_vec(name, 2, mode, vector_kwargs=vector, **options)
    (_, info), ended = tables.reset(seed=1), 0
    for _ in range(29):
        seen, _, done, _, info = tables.step(info["action_mask"].argmax(axis=1))
        ended += done.sum()
        assert not info["illegal"].any()
    tables.close()
    assert (seen.shape, ended) == ((2, 18, 36), 6)


@pytest.mark.parametrize("rules", [None, Rules(6, 3, ruleset="classic", must_trump=True)])
def test_a_spec_written_as_json_makes_the_same_environment(rules):
    first = env(rules, "beginner", whole_game=True)
    again = gymnasium.make(EnvSpec.from_json(first.spec.to_json()))
    assert np.array_equal(first.reset(seed=1)[0], again.reset(seed=1)[0])
    assert again.unwrapped.game == first.game


def test_the_reward_is_the_margin_and_an_illegal_action_forfeits():
    table = env(Rules(4, 2), "beginner")
    (_, info), done = table.reset(seed=1), False
    while not done:
        _, reward, done, _, info = table.step(info["action_mask"].argmax())
    assert reward == table.game.scores[0].margin(0)
    _, reward, done, _, info = table.step(table.reset(seed=1)[1]["action_mask"].argmin())
    assert (reward, done, info["illegal"]) == (-60, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(info["action_mask"].argmax())


def test_both_environments_start_from_a_given_game():
    game = play_randomly(Game(Rules(4, 2), start=(30, 7)).deal(1), 1, 10)
    one, every = env(game.rules, "beginner"), pettingzoo.env(game.rules)
    for given in (game, game.seen_by(game.turn)):
        every.reset(options={"game": given})
        seen = one.reset(options={"game": given})[0], every.last()[0]["observation"]
        assert all(np.array_equal(each, observe(game.view(game.turn))) for each in seen)
    for table in (one, every):
        for wrong in (Game(Rules(2)), "game.toml", whole_game(game.rules, 1)):
            with pytest.raises(CatchTenError):
                table.reset(options={"game": wrong})


def test_a_policy_becomes_a_bot_by_its_action_or_by_its_scores():
    game = Game(Rules(2)).deal(1)
    view = game.view(game.turn)
    policies = (lambda _, legal: legal.argmax(), lambda seen, _: -np.arange(36.0) * seen.max())
    assert {lab.from_policy(one).choose(view) for one in policies} == {
        min(view.legal_cards, key=PACK.index)
    }
    with pytest.raises(CatchTenError, match="no action"):
        lab.from_policy(lambda *_: 1.5).choose(view)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_the_batch_plays_as_the_plain_environment_does(rules):
    batch, chance = Batch(rules, 2), np.random.default_rng(1)
    step, tables = batch.reset(seed=1), [pettingzoo.env(rules) for _ in range(2)]
    for _ in range(2):
        for n, table in enumerate(tables):
            table.reset(options={"game": batch.game(n)})
        for left in reversed(range(rules.cards_dealt)):
            for n, table in enumerate(tables):
                view = table.unwrapped.game.view(step.seats[n].item())
                assert np.array_equal(step.observations[n], observe(view))
                assert np.array_equal(step.masks[n], mask(view))
            if left == 7:
                assert batch.game(0) == tables[0].unwrapped.game
            actions = (step.masks * chance.uniform(1, 2, step.masks.shape)).argmax(axis=1)
            step = batch.step(actions)
            for n, table in enumerate(tables):
                table.step(actions[n])
                assert step.done[n] == (left == 0)
                assert list(step.rewards[n]) == pytest.approx(list(table.rewards.values()))


def test_a_batch_deals_fairly_repeats_deals_and_refuses_a_wrong_action_whole():
    batch = Batch(Rules(), 8000, repeats=2)
    step = batch.reset(seed=1)
    assert np.array_equal(step.observations[::2], step.observations[1::2])
    assert step.observations[:, 0].mean(axis=0) == pytest.approx([0.25] * 36, abs=0.03)
    assert np.bincount(step.seats) == pytest.approx([2000] * 4, abs=200)
    before, actions = batch.game(0), step.masks.argmax(axis=1)
    for wrong in (step.masks[-1].argmin(), 36, -1):
        with pytest.raises(CatchTenError, match="not legal at table 7999"):
            batch.step([*actions[:-1], wrong])
    with pytest.raises(CatchTenError, match="each of the 8000"):
        batch.step(actions[:5])
    assert batch.game(0) == before
