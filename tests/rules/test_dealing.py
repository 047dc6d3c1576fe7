import dataclasses
import pickle
from collections import Counter

import pytest
from helpers import EVERY_RULES, cards, label, play_randomly, whole_game

from catchten import Card, CatchTenError, Game, Rules, Suit, UnreadableCardError


def sizes(rules):
    deal = Game(rules).deal(1).last_deal
    order = [(deal.dealer + 1 + n) % rules.players for n in range(rules.players)]
    return [[len(hand) for hand in deal.hands[seat]] for seat in order]


def test_the_pack_has_36_cards_from_six_to_ace():
    assert set(Rules().pack) == {Card.parse(r + s) for r in "6789TJQKA" for s in "SHCD"}


def test_only_the_jack_moves_in_trumps():
    hearts = cards("6H 7H 8H 9H TH JH QH KH AH")
    assert tuple(sorted(hearts, key=lambda card: card.strength(Suit.CLUBS))) == hearts
    ranked = sorted(hearts, key=lambda card: card.strength(Suit.HEARTS))
    assert tuple(ranked) == cards("6H 7H 8H 9H TH QH KH AH JH")


@pytest.mark.parametrize("text", ["TH", "th", "10H", "10♥", " 10♥️ ", "T♡"])
def test_a_card_is_rank_then_suit(text):
    assert str(Card.parse(text)) == "TH"


@pytest.mark.parametrize("text", ["", "5S", "1H", "HT", "THH", "??"])
def test_other_text_is_no_card(text):
    with pytest.raises(UnreadableCardError):
        Card.parse(text)


def test_everyone_plays_alone_unless_asked_otherwise():
    assert Rules(6).sides == 6


def test_partners_sit_opposite_or_alternate():
    assert list(Rules(6, 3).seats_of(1)) == [1, 4]
    assert [Rules(6, 2).side_of(seat) for seat in range(6)] == [0, 1, 0, 1, 0, 1]


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"players": 1}, "bad_players"),
        ({"players": 7}, "bad_players"),
        ({"players": 4.0}, "bad_players"),
        ({"players": 9, "ruleset": "classic"}, "bad_players"),
        ({"sides": 3}, "bad_sides"),
        ({"sides": 1}, "bad_sides"),
        ({"sides": 0}, "bad_sides"),
        ({"target": 0}, "bad_target"),
        ({"target": 1001}, "bad_target"),
        ({"honours": "owner"}, "unknown_honours"),
        ({"ruleset": "french"}, "unknown_rules"),
        ({"must_trump": "no"}, "not_boolean"),
    ],
)
def test_an_impossible_table_is_refused(options, code):
    with pytest.raises(CatchTenError) as caught:
        Rules(**options)
    assert caught.value.code == code


@pytest.mark.parametrize(("players", "each"), [(2, 10), (3, 10), (4, 9), (6, 6)])
def test_italian_cards_each(players, each):
    assert sizes(Rules(players)) == [[each]] * players


def test_italian_five_give_the_dealer_eight():
    assert sizes(Rules(5)) == [[7], [7], [7], [7], [8]]


@pytest.mark.parametrize(
    ("players", "hands", "removed"),
    [
        (2, [6, 6, 6], ""),
        (3, [6, 6], ""),
        (4, [9], ""),
        (5, [7], "6S"),
        (6, [6], ""),
        (7, [5], "6S"),
        (8, [4], "6S 6H 6C 6D"),
    ],
)
def test_classic_deals_the_whole_pack_less_its_sixes(players, hands, removed):
    rules = Rules(players, ruleset="classic")
    assert sizes(rules) == [hands] * players
    assert set(Rules().pack) - set(rules.pack) == set(cards(removed))


@pytest.mark.parametrize("rules", EVERY_RULES[::4], ids=label)
def test_the_dealers_last_card_fixes_trumps_and_his_left_hand_neighbour_leads(rules):
    deal = Game(rules).deal(5).last_deal
    assert deal.turned == deal.hands[deal.dealer][-1][-1]
    assert deal.trumps == deal.turned.suit
    assert deal.turn == (deal.dealer + 1) % rules.players


def test_the_first_dealer_is_drawn_by_lot():
    drawn = Counter(Game(Rules()).deal(seed).last_deal.dealer for seed in range(400))
    assert all(60 < drawn[seat] < 140 for seat in range(4))


def test_the_deal_passes_left():
    dealers = [deal.dealer for deal in whole_game(Rules(3, target=150), 2).deals]
    assert dealers == [(dealers[0] + n) % 3 for n in range(len(dealers))]


def test_the_operating_system_shuffles(monkeypatch):
    assert len({Game(Rules()).deal().last_deal.hands for _ in range(50)}) == 50
    monkeypatch.setattr("random._urandom", bytes)
    assert Game(Rules()).deal() == Game(Rules()).deal()


def test_a_known_deal_reveals_no_later_one():
    shared = play_randomly(Game(Rules(target=99)).deal(1), 1)
    assert shared.deal().last_deal.hands != shared.deal().last_deal.hands


def test_one_seed_gives_one_game_of_different_deals():
    game = whole_game(Rules(target=99), 4)
    assert game == whole_game(Rules(target=99), 4)
    assert len({frozenset(deal.hands) for deal in game.deals}) == len(game.deals) > 1


def test_values_are_immutable_hashable_and_picklable():
    game = play_randomly(Game(Rules()).deal(1), 1, 5)
    for value in (game, game.rules, game.last_deal, game.view(0)):
        assert {pickle.loads(pickle.dumps(value))} == {value}
        with pytest.raises(dataclasses.FrozenInstanceError):
            value.rules = None


def test_an_error_crosses_processes_whole():
    error = pickle.loads(pickle.dumps(CatchTenError("dealt_twice", card="JS", deal=2)))
    assert str(error) == "deal 2: JS is dealt twice"
    assert error.message("it") == "mano 2: la carta JS compare due volte"
