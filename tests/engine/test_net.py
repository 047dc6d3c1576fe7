import random
import struct

import numpy as np
import pytest
from helpers import EVERY_RULES, RECORDS, catchten, label, play_randomly

from catchten import CatchTenError, Game, Rules, bots
from catchten.engine import features, model
from catchten.engine.buffers import words, zero_words
from catchten.engine.history import with_history
from catchten.engine.kernels import encode, history
from catchten.engine.kernels.jit import with_numba
from catchten.engine.position import HAND, HELD, PLACES, TURN, open_hands


@with_numba
def step(p, card):
    history.step(p, card)


@with_numba
def _encode(p, active):
    return encode.encode(p, encode.suit_order(p), active)


def active_in(p):
    active = zero_words(features.MOST_ACTIVE)
    return list(active[: _encode(p, active)])


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_the_history_follows_the_rules_and_the_features_read_one_hand(rules):
    deal, chance = Game(rules).deal(1).last_deal, random.Random(1)
    totals = [chance.choice([0, 5, 25, 40]) for _ in range(rules.sides)]
    p = with_history(open_hands(deal, totals), deal)
    while deal.turn is not None:
        assert list(p) == list(with_history(open_hands(deal, totals), deal))
        active, blind = active_in(p), words(p)
        for place in range(8):
            blind[HAND + place] *= place == p[TURN]
            blind[HELD + place] = 0
        assert active == active_in(blind)
        assert len(set(active)) == len(active) < features.MOST_ACTIVE
        assert 0 <= min(active) < max(active) < features.INPUTS.size
        card = chance.choice(deal.legal_cards)
        step(p, PLACES[deal.trumps][card])
        deal = deal.play(card)


def test_the_score_is_seen_only_near_the_target():
    deal = Game(Rules()).deal(1).last_deal
    far, other, near = (
        active_in(with_history(open_hands(deal, totals), deal))
        for totals in ([0, 0, 0, 0], [10, 3, 7, 0], [11, 3, 7, 0])
    )
    assert far == other == [unit for unit in near if unit < features.NEED] != near


def test_weights_for_other_features_are_refused_by_their_hash(tmp_path, monkeypatch):
    (path := tmp_path / "w.safetensors").write_bytes(model.SHIPPED.read_bytes())
    swapped = features.Layout([features.INPUTS[1], features.INPUTS[0], *features.INPUTS[2:]])
    monkeypatch.setattr(features, "INPUTS", swapped)
    with pytest.raises(CatchTenError, match="for other features or layers"):
        bots.create(f"master:{path}")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-100],
        lambda data: data[:-2] + struct.pack("<e", float("nan")),
        lambda data: data[:-2] + struct.pack("<e", 1000),
        lambda data: data.replace(b'"1.bias"', b'"1.bIas"'),
        lambda data: (RECORDS / "valid/unfinished.toml").read_bytes(),
    ],
)
def test_a_damaged_weights_file_is_refused_before_any_kernel_reads_it(tmp_path, damage):
    (path := tmp_path / "w.safetensors").write_bytes(damage(model.SHIPPED.read_bytes()))
    with pytest.raises(CatchTenError, match="is not a weights file"):
        bots.create(f"master:{path}")


def test_master_plays_with_the_weights_that_it_is_named_with(tmp_path):
    tensors = model.read(model.SHIPPED).tensors
    (same := tmp_path / "same").write_bytes(model.dumps(tensors))
    last = tensors["output.weight"]
    tensors["output.weight"] = last._replace(values=-np.array(last.values))
    (upside_down := tmp_path / "other").write_bytes(model.dumps(tensors))
    games = [play_randomly(Game(Rules(2)).deal(seed), seed, 10) for seed in range(8)]
    cards = [
        [bots.create(name, 1).choose(game.view(game.turn)) for game in games]
        for name in ("master", f"master:{same}", f"master:{upside_down}")
    ]
    assert cards[0] == cards[1] != cards[2]
    assert (
        catchten("arena", f"master:{same}", "beginner", "--players", 2, "--deals", 1).returncode
        == 0
    )
