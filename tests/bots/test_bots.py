import pytest
from helpers import EVERY_RULES, dealt, label, play, play_randomly, rearranged

from catchten import Card, CatchTenError, Game, Rules, bots

STRONG = bots.LEVELS[bots.LEVELS.index("casual") :]
TEN = Card.parse("TH")


def choice(level, game, seed=1):
    return bots.create(level, seed).choose(game.view(game.turn))


@pytest.mark.parametrize("rules", EVERY_RULES, ids=label)
def test_every_bot_plays_legally_at_every_table(rules):
    game = Game(rules, start=[15 * rules.must_trump] * rules.sides).deal(1)
    for level in bots.LEVELS * 36:
        if game.turn is not None:
            game = game.play(choice(level, game))
    assert len(game.points) == 1


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("rules", [Rules(4, 2), Rules(3), Rules(2, ruleset="classic")], ids=label)
def test_the_unseen_cards_do_not_change_the_choice(level, rules):
    game = play_randomly(Game(rules).deal(3), 3, rules.players)
    others = [rearranged(game, game.turn, seed) for seed in range(3)]
    assert {choice(level, other) for other in others} == {choice(level, game)}


@pytest.mark.parametrize("level", ["beginner", *STRONG])
@pytest.mark.parametrize("sides", [2, 4])
@pytest.mark.parametrize("seed", range(4))
def test_the_last_to_play_trumps_with_a_lone_ten(level, sides, seed):
    last = "TH 6C 7C 9C KC 6D 8D JD AD"
    game = dealt(Rules(4, sides), "AS", "6S", "7S", last, turned="TH", seed=seed)
    assert choice(level, play(game, "AS 6S 7S"), seed) == TEN


@pytest.mark.parametrize("level", ["beginner", *STRONG])
@pytest.mark.parametrize("seed", range(4))
def test_the_ten_goes_under_the_partners_jack(level, seed):
    third = "TH 8H 6C 7C 9C KC 6D 8D JD"
    game = dealt(Rules(4, 2), "JH", "6H", third, turned="7H", seed=seed)
    assert choice(level, play(game, "JH 6H"), seed) == TEN


def test_needing_four_master_gives_up_the_ten_to_go_out_with_the_ace():
    """Two tricks are left, and the trumps out are the Jack and the Queen. The Jack is led."""
    hands = ("JH QH AS KS QS JS AC KC QC AD", "AH TH 6S 7S 8S 9S 6C 7C 8C 6D")

    def ending(start):
        game = dealt(Rules(2), *hands, turned="AH", start=start)
        return play(game, "AS 6S KS 7S QS 8S JS 9S AC 6C KC 7C QC 8C AD 6D JH")

    assert choice("master", ending((0, 0))) == Card.parse("AH")
    assert choice("master", ending((0, 37))) == TEN


def test_a_bot_refuses_a_view_that_is_not_to_play():
    game = Game(Rules()).deal(1)
    with pytest.raises(CatchTenError, match="not the turn"):
        bots.create("random").choose(game.view((game.turn + 1) % 4))


def test_an_unknown_bot_is_refused_with_the_choices():
    with pytest.raises(CatchTenError, match="random, beginner, casual, keen"):
        bots.create("genius")
