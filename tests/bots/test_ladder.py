"""The ladder's steps, what each level may know, and who the levels are."""

import random
from itertools import pairwise

import pytest
from helpers import play_randomly

from catchten import Game, Rules, bots, lab
from catchten.bots import heuristics, ladder
from catchten.bots.characters import FAMILIES, family_of
from catchten.coach.stakes import candidates, stakes
from catchten.engine.model import policy
from catchten.locale import LANGUAGES, catalogue

LADDER = bots.LEVELS[1:]


def test_the_ladder_has_seven_levels_and_the_four_old_names_keep_their_order():
    old = ("beginner", "casual", "expert", "master")
    assert (bots.LEVELS[0], len(LADDER), LADDER[0], LADDER[-1]) == ("random", 7, old[0], old[-1])
    assert tuple(level for level in LADDER if level in old) == old


@pytest.mark.parametrize(("weaker", "stronger"), list(zip(LADDER, LADDER[2:-1], strict=False)))
def test_a_level_beats_the_one_two_steps_below_it(weaker, stronger):
    result = lab.arena(stronger, weaker, Rules(4, 2), deals=100, seed=3, workers=1)
    assert result.margin > result.interval


def views(count):
    games = (play_randomly(Game(Rules(4, 2)).deal(n), n, 12 + n % 12) for n in range(count))
    return [game.view(game.turn) for game in games]


def test_each_level_remembers_all_that_the_one_below_does_and_notices_more():
    limits = ladder.CASUAL, ladder.KEEN, ladder.SKILLED, ladder.EXPERT
    [view] = views(1)
    known = [
        {card for card in view.rules.pack if one.remembers(card, view.trumps)} for one in limits
    ]
    assert [len(cards) for cards in known] == [0, 5, 18, 36]
    assert all(a < b for a, b in pairwise(known))
    assert all(a.notices > b.notices for a, b in pairwise(limits))


def test_forgetting_changes_the_odds_only_once_there_is_something_to_forget():
    game = Game(Rules(4, 2)).deal(1)
    first = game.view(game.turn)
    assert policy(first, forgotten=[]) == policy(first)
    for view in (one for one in views(20) if len(policy(one)) > 1):
        gone = [card for trick in view.tricks for card in trick.cards]
        assert policy(view, forgotten=gone) != policy(view, forgotten=[]) != policy(view)


def test_a_weak_level_plays_by_habit_or_as_its_network_says_and_never_at_random():
    for view in views(40):
        gone = [card for trick in view.tricks for card in trick.cards]
        [card] = {bots.create("casual", seed).choose(view) for seed in range(3)}
        assert card in (heuristics.choose(view), next(iter(policy(view, forgotten=gone))))


def test_every_level_has_names_of_its_own_and_a_line_in_each_language():
    names = [name for level in bots.LEVELS for name in FAMILIES[level]]
    assert len(set(names)) == len(names) == 7 * len(bots.LEVELS)
    assert all(f"character.{level}" in catalogue(code) for level in LADDER for code in LANGUAGES)
    assert (family_of("master:mine")[0], family_of("ismcts:10")[0]) == ("Nora", "Oscar")


def test_a_table_seats_its_levels_character_first_and_then_the_family(world):
    table = world.browser("Me").open(start=True, level="expert").table
    assert [seat["name"] for seat in table["seats"]] == ["Me", "Flora", "Fiona", "Frida"]


def test_a_days_deal_is_not_hopeless_and_the_levels_part_on_it():
    deal = max(
        candidates(Rules(), 0, random.Random(1), 50), key=lambda one: stakes(one, 0, "expert")
    )
    margins = []
    for level in LADDER[:-1]:
        game = Game(Rules()).add(deal)
        while (turn := game.turn) is not None:
            game = game.play(bots.create("expert" if turn else level).choose(game.view(turn)))
        margins.append(game.scores[0].margin(0))
    assert margins[-1] >= max(0, margins[0] + 2) and len(set(margins)) > 2
