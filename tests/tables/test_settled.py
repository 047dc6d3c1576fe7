import random

import pytest
from helpers import EVERY_RULES, dealt, label, play, rearranged

from catchten import Game, Rules, bots
from catchten.tables.settled import settled


def offers(rules, games, totals=(0, 20, 30, 38)):
    """Positions of random play, near the target and far from it, at which the offer is made."""
    for seed in range(games):
        chance = random.Random(seed)
        start = [chance.choice(totals) for _ in range(rules.sides)]
        game = Game(rules, start=start).deal(seed)
        while game.turn is not None:
            if why := settled(game.view(game.turn)):
                yield game, why, chance
            game = game.play(chance.choice(game.legal_cards))


def finish(game, seat, own, others):
    """Each plays the legal card that stands first in their order."""
    while game.turn is not None:
        game = game.play(min(game.legal_cards, key=(own if game.turn == seat else others).index))
    return game


@pytest.mark.parametrize("rules", EVERY_RULES[::3], ids=label)
def test_when_the_offer_is_made_no_way_of_playing_on_changes_what_it_promises(rules):
    found = list(offers(rules, 4)) + list(offers(rules, 12, [0]))
    assert found
    for game, why, chance in found:
        seat, pack = game.turn, rules.pack
        side, others = rules.side_of(seat), chance.sample(pack, len(pack))
        orders = [chance.sample(pack, len(pack)) for _ in range(3)]
        if why == "decided":
            ends = {finish(game, seat, order, order[::-1]).winners for order in orders}
            assert len(ends) == 1
            assert ends != {()}
        else:
            ends = [finish(game, seat, order, others) for order in orders]
            assert len({(end.points[0][side], end.winners) for end in ends}) == 1
            if settled(game.view(seat), by_margin=True):
                assert len({end.scores[0].margin(side) for end in ends}) == 1


def test_the_offer_is_the_same_however_the_unseen_cards_lie():
    for game, why, _ in list(offers(Rules(4, 2), 3))[:5]:
        assert settled(rearranged(game, game.turn, 1).view(game.turn)) == why


def test_the_ten_decides_a_game_at_once_only_if_it_puts_the_side_out():
    def after_catching_the_ten(start):
        game = dealt(Rules(4, 2), "JH", "TH", "6H", "8H", turned="7H", start=start)
        return settled(play(game, "JH TH 6H 8H").view(0))

    assert after_catching_the_ten((31, 40)) == "decided"
    assert after_catching_the_ten((30, 40)) is None  # they may go out on cards, before the Jack


def test_points_that_the_others_may_still_make_are_at_stake_when_the_margin_counts():
    views = [
        game.view(game.turn)
        for game, why, _ in offers(Rules(target=99), 80, [0])
        if why == "no_effect"
    ]
    assert {settled(view, by_margin=True) for view in views} == {"no_effect", None}


def test_the_offer_stands_for_the_rest_of_the_deal():
    beginner = bots.create("beginner")
    for game, _, _ in offers(Rules(4, 2), 6):
        seat = game.turn
        while game.turn is not None:
            view = game.view(game.turn)
            assert game.turn != seat or len(view.hand) == 1 or settled(view)
            game = game.play(beginner.choose(view))
