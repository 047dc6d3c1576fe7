import os

import numpy as np
import pytest
from helpers import EVERY_RULES, play_randomly

from catchten import CatchTenError, Game, Rules
from catchten.cli import commands
from catchten.engine import features, model
from catchten.engine.history import with_history
from catchten.engine.kernels import policy
from catchten.engine.kernels.jit import with_numba
from catchten.engine.kernels.memory import address
from catchten.engine.position import PLACES, open_hands

if not os.environ.get("CI"):
    pytest.importorskip("jax", reason="JAX has no wheels for this machine")

import jax

from catchten.lab.training import network, run, selfplay
from catchten.lab.training.samples import Samples
from catchten.lab.training.soap import scale_by_soap
from catchten.lab.training.trainer import Trainer


@with_numba
def write_position(p, samples, row):
    selfplay._write_position(address(p), policy.choices(address(p)), samples, row)


@pytest.mark.parametrize("widths", [None, (64,), (128, 192, 64, 128)])
def test_the_kernels_give_the_odds_of_the_librarys_model(widths, tmp_path):
    path = model.SHIPPED
    if widths:
        params = jax.tree.map(lambda one: 3 * one, network.at_random(1, widths))
        (path := tmp_path / "weights").write_bytes(network.dumps(params))
    params, samples, expected = network.read(path), Samples.empty(len(EVERY_RULES)), []
    for row, rules in enumerate(EVERY_RULES):
        game = play_randomly(Game(rules, start=[row % 41] * rules.sides).deal(row), row, row % 11)
        view, deal = game.view(game.turn), game.last_deal
        write_position(np.asarray(with_history(open_hands(deal, game.totals), deal)), samples, row)
        odds = model.policy(view, model.load(path))
        chances = [odds[card] for card in sorted(odds, key=PLACES[deal.trumps].get)]
        expected.append(chances + [0] * (policy.MOST_CHOICES - len(chances)))
    found = network.odds(params, network.layers(params, samples.active)[-1], samples)
    assert np.asarray(found) == pytest.approx(
        np.array(expected), abs=0.02
    )  # the first layer is rounded
    assert np.asarray(network.for_kernels(params)).tobytes() == model.load(path).tobytes()


def test_weights_from_before_a_feature_was_added_play_as_they_did(tmp_path, monkeypatch):
    before = network.read(model.SHIPPED)["0.weight"]
    first = features.INPUTS[0]
    added = [first, features.Feature("new", 3, ""), *features.INPUTS[1:]]
    monkeypatch.setattr(features, "INPUTS", features.Layout(added))
    after = network.read(model.SHIPPED)["0.weight"]
    assert np.array_equal(np.insert(before, [first.size] * 3, 0, axis=0), after)


def test_soap_steps_alike_in_every_direction_however_askew_the_gradients_lie():
    chance = np.random.default_rng(0)
    axes, sizes = np.linalg.qr(chance.normal(size=(6, 6)))[0], np.logspace(0, 3, 6)[:, None]
    soap = scale_by_soap()
    state, update, steps = soap.init({"w": np.zeros((6, 4))}), jax.jit(soap.update), []
    for _ in range(1000):
        change, state = update({"w": axes @ (sizes * chance.normal(size=(6, 4)))}, state)
        steps.append(axes.T @ change["w"])
    spread = np.std(steps[700:], axis=(0, 2))
    assert spread.max() < 3 * spread.min()


def test_self_play_learns_and_the_command_resumes_a_checkpoint_exactly(tmp_path):
    trainer = Trainer(1, network.at_random(1, (64, 64)))
    trainer.head_start = 0
    before = trainer.evaluate(500)["pairs"]
    for _ in range(25):
        trainer.step(0.1)
    assert trainer.evaluate(500)["pairs"] > before + 3
    trainer.save(tmp_path / "checkpoint.npz")
    deals = trainer.deals + 1
    trainer.step(trainer.deals / deals)
    commands.train(tmp_path, deals)  # in this process, which has compiled all that it needs
    assert (tmp_path / "weights.safetensors").read_bytes() == network.dumps(trainer.params)
    assert (tmp_path / "strength.png").stat().st_size
    game = Game(Rules()).deal(1)
    assert model.policy(game.view(game.turn), model.load(tmp_path / "weights.safetensors"))


def test_a_checkpoint_that_cannot_be_resumed_is_left_alone(tmp_path):
    np.savez(tmp_path / "checkpoint.npz", state="{}")
    kept = (tmp_path / "checkpoint.npz").read_bytes()
    with pytest.raises(CatchTenError, match="--start-from"):
        run.train(tmp_path, 1, 1, None, print)
    assert (tmp_path / "checkpoint.npz").read_bytes() == kept
