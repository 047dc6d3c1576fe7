"""Views made by hand, and deals of which only a part is known."""

from dataclasses import replace

import pytest
from helpers import EVERY_RULES, TABLES, cards, dealt, label, play, play_randomly, seeds
from hypothesis import given, settings
from hypothesis import strategies as st

from catchten import CatchTenError, Game, Rules, Suit, bots, coach
from catchten.rules.cards import arrange, codes
from catchten.rules.unknown import check_view, filled_in

GAME = play(dealt(Rules(4, 2), "AS KS", "6S 7S", turned="7H"), "AS")
VIEW = GAME.view(1)
IMPOSSIBLE = {
    "too few cards": {"hand": VIEW.hand[:3]},
    "a card twice": {"hand": (*VIEW.hand[:-1], VIEW.hand[0])},
    "a played card": {"hand": (*VIEW.hand[:-1], *cards("AS"))},
    "the dealer's turned card": {"hand": (*VIEW.hand[:-1], VIEW.turned)},
    "no such seat": {"seat": 7},
    "another order of play": {"trick": replace(VIEW.trick, seats=(0, 1, 1, 1))},
    "another deal's tricks": {"tricks": play_randomly(GAME, 1, 8).last_deal.tricks},
    "totals of other sides": {"totals": (0,) * 9},
    "text for cards": {"hand": tuple(map(str, VIEW.hand))},
}


@pytest.mark.parametrize("changes", IMPOSSIBLE.values(), ids=IMPOSSIBLE)
def test_an_impossible_view_is_refused_before_any_kernel(changes):
    askers = [bots.create(name).choose for name in (*bots.LEVELS, "ismcts:9", "pimc:2")]
    for ask in (*askers, coach.hint, coach.appraise):
        with pytest.raises(CatchTenError):
            ask(replace(VIEW, **changes))


@pytest.mark.parametrize("rules", TABLES + EVERY_RULES[1::8], ids=label)
@settings(max_examples=3)
@given(seeds, st.integers(0, 36))
def test_a_possible_view_passes_and_unknown_cards_can_be_filled_in(rules, seed, played):
    game = play_randomly(Game(rules).deal(seed), seed, played)
    check_view(replace(game.view(seed % rules.players)))
    for seat in (None, 0):
        whole = filled_in(game.last_deal.seen_by(seat))
        assert (whole.is_open, whole.plays) == (True, game.last_deal.plays)
    assert whole.hand(0) == game.last_deal.hand(0)


@pytest.mark.parametrize(
    "shown", ["AH 9H KS 7S AD 9D", "AH KC AD", "AH KC AD 7S", "AH KC 7S", "KC AD 7S", "AH AD"]
)
def test_a_hand_is_shown_with_red_and_black_apart_where_it_can_be(shown):
    assert codes(arrange(sorted(cards(shown)), Suit.HEARTS)) == shown


def test_an_endless_number_is_refused_in_words():
    for make in (lambda: Rules(target=10**5000), lambda: GAME.view(10**5000)):
        with pytest.raises(CatchTenError, match=r"1e\+5000"):
            make()
