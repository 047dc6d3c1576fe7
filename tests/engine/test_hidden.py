"""The sampler against every deal that the rules would allow, found by replaying them all."""

import math
from collections import Counter
from itertools import combinations

import kernels
import pytest
from helpers import EVERY_RULES, label, play_randomly

from catchten import Deal, Game, IllegalCardError, Rules
from catchten.engine.hidden import knowledge
from catchten.engine.position import HAND, SEED, cards_of, open_hands


def fillings(hands, unseen):
    if not hands:
        yield []
        return
    for extra in combinations(unseen, hands[0].count(None)):
        rest = [card for card in unseen if card not in extra]
        for others in fillings(hands[1:], rest):
            yield [[*filter(None, hands[0]), *extra], *others]


def replayed(deal, hands):
    each = deal.rules.hands_each
    hands = [hands[n : n + each] for n in range(0, len(hands), each)]
    other = Deal(deal.rules, deal.dealer, deal.turned, hands)
    try:
        for _, card in deal.plays:
            other = other.play(card)
    except IllegalCardError:
        return None
    return other


@pytest.mark.parametrize(
    ("rules", "left"),
    [
        (Rules(2), 4),
        (Rules(3), 5),
        (Rules(3, must_trump=True), 5),
        (Rules(4, 2), 10),
        (Rules(4, must_trump=True, honours="holder"), 10),
        (Rules(5), 8),
        (Rules(5, must_trump=True), 4),
        (Rules(6, 3), 8),
        (Rules(3, ruleset="classic"), 11),
        (Rules(8, ruleset="classic"), 7),
    ],
    ids=lambda value: label(value) if isinstance(value, Rules) else value,
)
@pytest.mark.parametrize("seed", range(3))
def test_frequencies_match_full_enumeration(rules, left, seed):
    game = play_randomly(Game(rules).deal(seed), seed, rules.cards_dealt - left)
    view, deal = game.view(game.turn), game.last_deal
    gaps = [hand for hands in deal.seen_by(view.seat).hands for hand in hands]
    fitting = filter(None, (replayed(deal, hands) for hands in fillings(gaps, view.unseen)))
    possible = {tuple(open_hands(other)[:SEED]) for other in fitting}
    each = 60
    drawn = Counter(
        tuple(p[:SEED]) for p in kernels.samples(knowledge(view, seed), each * len(possible))
    )
    assert set(drawn) == possible
    chi_square, freedom = sum((n - each) ** 2 / each for n in drawn.values()), len(possible) - 1
    assert chi_square <= freedom + 5 * math.sqrt(2 * freedom)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_every_sample_replays_by_the_rules(rules):
    for played in range(0, rules.cards_dealt, 5):
        game = play_randomly(Game(rules).deal(played), 1, played)
        view, deal = game.view(game.turn), game.last_deal
        for p in kernels.samples(knowledge(view, played), 2):
            hands = []
            for seat, known in enumerate(deal.seen_by(None).hands):
                for number, hand in enumerate(known):
                    later = number - deal.hand_number
                    held = p[HAND + later * rules.players + seat] if later >= 0 else 0
                    hands.append({*filter(None, hand), *cards_of(held, deal.trumps)})
            assert replayed(deal, hands).hand(view.seat) == view.hand


def test_a_seats_own_later_hands_are_as_unknown_as_any_other():
    game = Game(Rules(2, ruleset="classic")).deal(1)
    view, held = game.view(game.turn), Counter()
    for p in kernels.samples(knowledge(view, 1), 5000):
        held.update(cards_of(p[HAND + 2 + view.seat], view.trumps))
    assert set(held) == set(view.unseen)
    assert all(abs(times / 5000 - 6 / 29) < 0.025 for times in held.values())
