import random

import numpy as np
import pytest
from helpers import EVERY_RULES, ROOT, catchten, label, play_randomly

from catchten import Game, Rules
from catchten.engine.bits import address
from catchten.engine.jit import kernel
from catchten.engine.net import history, lookahead, senses
from catchten.engine.net import network as n
from catchten.engine.position import HAND, PLACES, TURN, open_hands
from catchten.lab.training.school import School, _layers


@kernel
def step(p, card):
    history.step(address(p), card)


@kernel
def notice(p, facts):
    return senses.notice(address(p), senses.suit_order(address(p)), address(facts))


def facts_of(p):
    facts = np.zeros(senses.MOST_FACTS, np.int64)
    return list(facts[: notice(p, facts)])


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_the_history_follows_the_rules_and_the_senses_read_one_hand(rules):
    deal, chance = Game(rules).deal(1).last_deal, random.Random(1)
    p = history.with_history(open_hands(deal), deal)
    while deal.turn is not None:
        assert list(p) == list(history.with_history(open_hands(deal), deal))
        facts, blind = facts_of(p), p.copy()
        blind[HAND : HAND + 8] *= np.arange(8) == p[TURN]
        assert facts == facts_of(blind)
        assert len(set(facts)) == len(facts) < senses.MOST_FACTS
        assert 0 <= min(facts) < max(facts) < senses.FACTS
        card = chance.choice(deal.legal_cards)
        step(p, PLACES[deal.trumps][card])
        deal = deal.play(card)


def test_the_sparse_network_equals_plain_matrix_products():
    game = play_randomly(Game(Rules(4, 2)).deal(2), 2, 8)
    p, (k, f) = history.with_history(open_hands(game.last_deal), game.last_deal), n.new_traces()
    lookahead._weigh(lookahead.weights(), p, k, f)
    last, third, second, first = _layers(lookahead.weights())
    hidden = first[facts_of(p)].sum(axis=0).clip(0)
    for layer in (second, third):
        hidden = (hidden @ layer[:-1] + layer[-1]).clip(0)
    listed = k[n.OUT_AT : n.OUT_AT + k[n.OUT_AT - 1]]
    scores = np.exp([sum(last[word >> s & 255] @ hidden for s in (8, 16, 24)) for word in listed])
    assert f[n.ODDS_AT :][: len(listed)] == pytest.approx(scores / scores.sum(), abs=1e-4)


def test_the_weights_are_a_small_plain_array():
    path = ROOT / "src/catchten/engine/net/weights.npy"
    assert path.stat().st_size < 5_000_000
    assert np.isfinite(np.load(path, allow_pickle=False)).all()


def test_self_play_learns_and_a_checkpoint_resumes_exactly(tmp_path):
    school = School(1)
    before = school.examine(500)["pairs"]
    for _ in range(25):
        school.step(0.1)
    assert school.examine(500)["pairs"] > before + 3
    school.save(tmp_path / "checkpoint.npz")
    deals = school.deals + 1
    school.step(school.deals / deals)
    done = catchten("train", tmp_path, "--deals", deals)
    assert done.returncode == 0
    assert np.array_equal(np.load(tmp_path / "weights.npy"), school.policy.astype(np.float16))
    assert (tmp_path / "strength.png").stat().st_size
