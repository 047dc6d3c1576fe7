from collections import Counter

import pytest
from helpers import (
    EVERY_RULES,
    cards,
    dealt,
    label,
    load,
    play,
    play_randomly,
    rearranged,
    seeds,
    whole_game,
)
from hypothesis import given, settings

from catchten import Card, CatchTenError, Game, IllegalCardError, Rules, Suit


def six(**options):
    """Hearts are trumps, and seat 1 has no spade."""
    hands = ("9S 6C 7C 8C 9C TC", "6H JH 6D 7D 8D AC", "6S AS AH JC", "7S KS", "8S", "TS")
    return dealt(Rules(6, **options), *hands, turned="7H")


def test_the_leader_leads_any_card():
    assert six().legal_cards == six().view(0).hand


def test_follow_suit_if_able():
    game = play(six(), "6C")
    assert game.legal_cards == cards("AC")
    with pytest.raises(IllegalCardError, match="seat 2 must follow clubs"):
        play(game, "JH")


def test_otherwise_trump_or_discard_freely():
    assert len(play(six(), "9S").legal_cards) == 6


def test_must_trump_binds_whoever_cannot_follow():
    game = play(six(must_trump=True), "9S")
    assert game.legal_cards == cards("JH 6H")
    with pytest.raises(IllegalCardError, match="seat 2 must trump"):
        play(game, "6D")


def test_nobody_has_to_overtake():
    assert Card.parse("6S") in play(six(), "9S 6D").legal_cards


def test_a_card_must_be_held():
    with pytest.raises(IllegalCardError, match="seat 1 does not hold AS"):
        play(six(), "AS")
    with pytest.raises(IllegalCardError, match="not a Card"):
        six().play("9S")


def test_the_highest_card_of_the_suit_led_takes_the_trick_and_leads():
    assert play(six(), "9S AC 6S KS 8S TS").turn == 3


def test_the_highest_trump_takes_the_trick():
    assert play(six(), "9S 6H AS KS 8S TS").turn == 1


def test_the_deal_is_played_to_its_end_even_when_the_game_is_decided():
    game = play_randomly(Game(Rules(target=1)).deal(1), 1, 35)
    assert (game.winners, game.totals) == ((), (0, 0, 0, 0))
    with pytest.raises(CatchTenError, match="not finished"):
        game.deal()
    assert play_randomly(game, 1).winners


def test_nothing_is_played_or_dealt_after_the_win():
    game = whole_game(Rules(), 1)
    assert (game.turn, game.legal_cards) == (None, ())
    with pytest.raises(IllegalCardError, match="already won"):
        play(game, "AS")
    with pytest.raises(CatchTenError, match="already won"):
        game.deal()


@pytest.mark.parametrize("must_trump", [False, True])
def test_the_dealers_two_cards_are_free_and_reveal_no_void(must_trump):
    for seed in range(40):
        deal = play_randomly(Game(Rules(5, must_trump=must_trump)).deal(seed), seed, 30).last_deal
        while deal.turn != deal.dealer:
            deal = deal.play(deal.legal_cards[0])
        assert len(deal.legal_cards) == 2
        for card in deal.legal_cards:
            assert deal.play(card).turn == deal.dealer
            assert deal.play(card).voids == deal.voids


def test_either_of_the_dealers_cards_can_take_the_six_card_trick():
    trick = load("five-second-card-takes").last_deal.tricks[-1]
    assert (len(trick.cards), trick.best, trick.taker) == (6, Card.parse("JC"), 2)


def test_the_dealers_first_card_sets_the_suit_when_he_leads():
    trick = load("five-dealer-leads-last").last_deal.tricks[-1]
    assert (trick.seats[:2], trick.led, trick.best) == ((3, 3), Suit.HEARTS, Card.parse("TC"))


def test_separate_hands_are_taken_up_in_order_and_the_last_taker_leads():
    game = Game(Rules(2, ruleset="classic")).deal(3)
    hands = game.last_deal.hands
    for number in range(3):
        assert [set(game.view(s).hand) for s in (0, 1)] == [set(h[number]) for h in hands]
        assert game.view(0).voids == (frozenset(), frozenset())
        game = play_randomly(game, 3, 12)
        assert game.turn == (game.last_deal.tricks[-1].taker if number < 2 else None)


def test_a_seat_does_not_see_its_later_hands():
    game = Game(Rules(3, ruleset="classic")).deal(3)
    assert set(game.last_deal.hands[game.turn][1]) <= set(game.view(game.turn).unseen)


def test_undo_goes_back_to_the_seats_own_turn_even_from_a_finished_deal():
    game = play_randomly(Game(Rules()).deal(1), 1, 33)
    assert play_randomly(game, 1).undo(game.turn) == game
    with pytest.raises(CatchTenError, match="no card to take back"):
        six().undo(0)


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
@settings(max_examples=5)
@given(seeds)
def test_cards_are_conserved(rules, seed):
    game = play_randomly(Game(rules).deal(seed), seed)
    deal = game.last_deal
    assert Counter(deal.plays) == Counter(
        (seat, card) for seat, hands in enumerate(deal.hands) for hand in hands for card in hand
    )
    assert (
        sum(deal.score.taken) == sum(deal.score.dealt) == len(set(dict(map(reversed, deal.plays))))
    )
    honours = sum(card.points(deal.trumps) for _, card in deal.plays)
    assert sum(game.totals) == honours + sum(deal.score.cards)


@pytest.mark.parametrize("rules", EVERY_RULES[::4], ids=label)
def test_a_view_is_the_same_whatever_the_unseen_cards(rules):
    game = play_randomly(Game(rules).deal(9), 9, 5)
    other = rearranged(game, 0, 1)
    assert other != game
    assert other.view(0) == game.view(0)
    assert other.seen_by(0) == game.seen_by(0)
