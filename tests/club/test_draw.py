import random
from collections import Counter
from itertools import combinations

import pytest

from catchten import Rules
from catchten.app.club.model import draw

PAIRS = Rules(4, 2)


def rounds(people, rules, count, groups=None):
    chance, past = random.Random(1), []
    for _ in range(count):
        past.append(draw.draw(groups or [(f"p{n}",) for n in range(people)], rules, past, chance))
    return past


def meetings(past, rules, partners):
    return Counter(
        frozenset([table[a], table[b]])
        for seating in past
        for table in seating
        for a, b in combinations(range(rules.players), 2)
        if table[a] and table[b] and (rules.side_of(a) == rules.side_of(b)) == partners
    )


@pytest.mark.parametrize("rules", [PAIRS, Rules(2), Rules(5), Rules(6, 2)], ids=str)
@pytest.mark.parametrize("people", [1, 5, 30])
def test_everyone_has_one_seat_and_the_bots_are_spread(rules, people):
    for seating in rounds(people, rules, 2):
        assert sorted(one for table in seating for one in table if one) == sorted(
            f"p{n}" for n in range(people)
        )
        bots = [table.count(None) for table in seating]
        assert max(bots) - min(bots) <= 1
        assert sum(bots) < rules.players


def test_thirty_people_meet_nobody_twice_in_five_rounds():
    past = rounds(30, PAIRS, 5)
    assert max((meetings(past, PAIRS, True) + meetings(past, PAIRS, False)).values()) == 1


@pytest.mark.parametrize(("people", "count"), [(4, 3), (8, 5), (12, 6)])
def test_a_small_club_repeats_no_partner(people, count):
    assert max(meetings(rounds(people, PAIRS, count), PAIRS, True).values()) == 1


def test_fixed_pairs_stay_together_and_the_rest_are_paired_by_lot():
    partners = {"a": "b", "b": "a", "c": "gone", **dict.fromkeys("defghijk")}
    groups = draw.paired(partners, random.Random(1))
    assert ("a", "b") in groups
    assert sum(None in group for group in groups) == 1
    past = rounds(0, PAIRS, 3, groups)
    assert set(meetings(past, PAIRS, True).values()) == {3}
    assert max(meetings(past, PAIRS, False).values()) == 1


def test_with_real_cards_everyone_sits_out_once_before_anyone_does_twice():
    people, rests, chance = [(f"p{n}",) for n in range(10)], Counter(), random.Random(1)
    for _ in range(5):
        playing = draw.filling_tables(people, PAIRS, rests, chance)
        rests.update(one for (one,) in set(people) - set(playing))
    assert list(rests.values()) == [1] * 10
