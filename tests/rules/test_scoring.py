import pytest
from helpers import EVERY_RULES, label, load, play_randomly

from catchten import Card, CatchTenError, Game, Rules, Tally


def tally(rules, cards, dealer=0, **honours):
    everything = dict.fromkeys(("jack", "ten", "ace", "king", "queen"), cards.index(max(cards)))
    return Tally(rules, dealer, cards, **{**everything, **honours})


def test_fosters_illustrative_deal_is_30_to_2():
    assert load("foster-1914").points == ((30, 2),)


def test_foster_a_pair_with_eight_tricks_scores_14_for_cards():
    assert tally(Rules(4, 2), (32, 4)).score.cards == (14, 0)


def test_foster_of_five_dealt_seven_15_cards_score_8_and_10_score_3():
    assert tally(Rules(5, ruleset="classic"), (15, 10, 5, 5, 0)).score.cards == (8, 3, 0, 0, 0)


def test_honours_are_jack_11_ten_10_ace_4_king_3_queen_2():
    score = tally(Rules(6), (6,) * 6, jack=0, ten=1, ace=2, king=3, queen=4).score
    assert score.points == (11, 10, 4, 3, 2, 0)


def test_the_captor_scores_an_honour_unless_the_option_is_holder():
    assert load("foster-1914").scores[0].ten == (10, 0)
    assert load("holder-scores").scores[0].ten == (0, 10)


def test_an_honour_that_was_not_dealt_scores_for_nobody():
    assert tally(Rules(2), (10, 10), ten=None, jack=None).score.points == (9, 0)


def test_the_dealer_of_five_scores_for_cards_above_8():
    assert tally(Rules(5), (10, 10, 16, 0, 0), dealer=1).score.cards == (3, 2, 9, 0, 0)


def test_cards_score_above_all_the_separate_hands():
    assert tally(Rules(2, ruleset="classic"), (20, 16)).score.cards == (2, 0)


def test_the_first_to_the_target_wins_even_with_fewer_points():
    rules = Rules(4, 2)
    deal = tally(rules, (16, 20), ten=0)
    game = Game(rules, start=(31, 39)).add(deal)
    assert (game.winners, game.totals) == ((0,), (41, 61))


def test_the_count_out_goes_ten_cards_ace_king_queen_jack():
    steps = load("level-at-cards").count_out
    assert [step.name for step in steps] == ["ten", "cards", "ace", "king", "queen", "jack"]
    assert [step.totals[1] for step in steps] == [32, 43, 47, 47, 49, 60]


def test_of_two_sides_out_at_cards_the_higher_wins():
    assert load("higher-at-cards").count_out[1].ahead == (3,)


def test_level_sides_count_on_alone_until_one_is_ahead():
    assert [step.ahead for step in load("level-at-cards").count_out[:3]] == [(), (1, 3), (1,)]


def test_sides_still_level_after_the_jack_share_the_win():
    assert load("shared-win").winners == (0, 2)


def test_the_target_is_an_option():
    assert load("target-21").winners == (2,)


@pytest.mark.parametrize(
    ("rules", "cards", "honours", "code"),
    [
        (Rules(4, 2), (16, 16), {}, "cards_sum"),
        (Rules(4, 2), (18, 18), {}, "not_whole_tricks"),
        (Rules(4, 2), (40, -4), {}, "by_side"),
        (Rules(5), (35, 1, 0, 0, 0), {}, "not_whole_tricks"),
        (Rules(4, 2), (36, 0), {"ten": 1}, "honour_without_trick"),
        (Rules(4, 2), (16, 20), {"ten": None}, "honour_missing"),
        (Rules(4, 2), (16, 20), {"ten": 2}, "no_such_side"),
        (Rules(2), (2, 18), {"ten": 0, "ace": 0, "king": 0}, "too_many_honours"),
        (Rules(2), (2, 18), {"turned": Card.parse("JH")}, "turned_honour"),
    ],
)
def test_an_impossible_tally_is_refused(rules, cards, honours, code):
    with pytest.raises(CatchTenError) as caught:
        tally(rules, cards, **honours)
    assert caught.value.code == code


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_every_real_outcome_is_a_possible_tally(rules):
    for seed in range(5):
        deal = play_randomly(Game(rules).deal(seed), seed).last_deal
        steps = deal.score.steps
        honours = {k: by.index(max(by)) for k, by in steps.items() if k != "cards" and max(by)}
        kept = Tally(rules, deal.dealer, deal.score.taken, turned=deal.turned, **honours)
        assert kept.score == deal.score
