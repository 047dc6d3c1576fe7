import random
from collections import Counter

import kernels
import pytest
from helpers import EVERY_RULES, RECORDS, label, play_randomly, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

from catchten import Game, records
from catchten.engine.buffers import words
from catchten.engine.kernels import bits
from catchten.engine.kernels.jit import with_numba
from catchten.engine.position import PLACES, SEED, WON, bits_of, open_hands


def result(p, sides):
    return tuple(kernels.points(p, side) for side in range(sides))


def winners(p):
    return tuple(side for side in range(8) if kernels.winners(p) >> side & 1)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
@settings(max_examples=8)
@given(seeds)
def test_the_engine_equals_the_rules(rules, seed):
    chance = random.Random(seed)
    game = Game(rules, start=[chance.choice([0, 33, 38, 39]) for _ in range(rules.sides)]).deal(
        seed
    )
    trumps, p = game.last_deal.trumps, open_hands(game.last_deal, game.start)
    while game.turn is not None:
        assert list(p) == list(open_hands(game.last_deal, game.start))
        assert kernels.legal(p) == bits_of(game.legal_cards, trumps)
        card = chance.choice(game.legal_cards)
        game = game.play(card)
        kernels.play_card(p, PLACES[trumps][card])
    assert result(p, rules.sides) == game.points[0]
    assert winners(p) == game.winners


@pytest.mark.parametrize("name", ["shared-win", "level-at-cards", "higher-at-cards", "count-out"])
def test_the_engine_counts_out_close_finishes(name):
    game = records.load(RECORDS / "valid" / f"{name}.toml").game
    assert winners(open_hands(game.last_deal, game.start)) == game.winners


def endings(deal, chance=1.0):
    """Each way in which the cards can be taken, with its chance under random play."""
    if deal.turn is None:
        return Counter({tuple(open_hands(deal)[WON : WON + 8]): chance})
    legal = deal.legal_cards
    return sum((endings(deal.play(card), chance / len(legal)) for card in legal), Counter())


@pytest.mark.parametrize("rules", EVERY_RULES[::3], ids=label)
def test_playouts_end_as_random_play_by_the_rules_does(rules):
    left = min(2 * rules.players + 2, 12)
    deal = play_randomly(Game(rules).deal(2), 2, rules.cards_dealt - left).last_deal
    expected, start, seen = endings(deal), open_hands(deal), Counter()
    for seed in range(4000):
        p = words(start)
        p[SEED] = seed << 20
        kernels.play_out(p)
        seen[tuple(p[WON : WON + 8])] += 1 / 4000
    assert set(seen) <= set(expected)
    assert max(abs(seen[ending] - chance) for ending, chance in expected.items()) < 0.035


@pytest.mark.parametrize("rules", EVERY_RULES[::4], ids=label)
def test_a_playout_takes_every_card_dealt_once(rules):
    deal = Game(rules).deal(1).last_deal
    p = open_hands(deal)
    kernels.play_out(p)
    every = [card for hands in deal.hands for hand in hands for card in hand]
    assert sum(p[WON : WON + 8]) == bits_of(every, deal.trumps)


@with_numba
def both_twins(some, mask):
    fast = bits.extract(some, mask), bits.deposit(some, mask)
    return fast, (bits._portable_extract(some, mask), bits._portable_deposit(some, mask))


@given(st.integers(0, 2**36 - 1), st.integers(0, 2**36 - 1))
def test_the_portable_twins_equal_the_instructions(some, mask):
    places = [place for place in range(36) if mask >> place & 1]
    packed = sum((some >> place & 1) << n for n, place in enumerate(places))
    spread = sum((some >> n & 1) << place for n, place in enumerate(places))
    assert both_twins(some, mask) == ((packed, spread),) * 2
