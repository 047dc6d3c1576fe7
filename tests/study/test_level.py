"""A player's level: which choices are graded, and when, and how sure the estimate is."""

import random
import threading

import pytest
from helpers import whole_game
from simulation.world import play_until
from stories import SHORT

from catchten import Game, Rules, bots
from catchten.app.study import progress
from catchten.coach import review, skill
from catchten.coach.level import estimate
from catchten.tables import events as e
from catchten.tables.log import Write
from catchten.tables.table import Table
from catchten.tables.unaided import unaided


def test_sixteen_deals_place_a_bot_of_the_ladder_on_its_own_rung():
    bot, deals = bots.create("keen"), []
    for seed in range(8):
        game = Game(Rules(4, 2)).deal(seed)
        while game.turn is not None:
            game = game.play(bot.choose(game.view(game.turn)))
        for seat in (0, 1):
            deals.append([skill.graded(game, 0, n) for n in review.choices(game, 0, seat)])
    found = estimate(list(map(skill.summed, deals)))
    assert (found.level, found.low < 3 < found.high, found.is_narrow) == (3, True, True)


def made_up(level, chance):
    """A deal's losses, when mistakes come at random and a level up makes fewer."""

    def lost(place):
        return sum(chance.expovariate(1) for _ in range(10) if chance.random() < (8.5 - place) / 25)

    return [lost(place) for place in (level, *range(1, 8))]


@pytest.mark.parametrize("count", [8, 16, 100])
@pytest.mark.parametrize("truth", [2, 4.5, 6])
def test_the_interval_holds_the_truth_about_nine_times_in_ten(truth, count):
    chance = random.Random(1)
    found = [estimate([made_up(truth, chance) for _ in range(count)]) for _ in range(100)]
    assert sum(one.low <= truth <= one.high for one in found) >= 80


def test_deals_in_which_nobody_could_lose_anything_prove_nothing():
    found = estimate([[0.0] * 8] * 8)
    assert (found.level, found.is_narrow) == (4, False)


@pytest.fixture
def graded(monkeypatch):
    """The deal and place of each choice that is graded, but for those of other tests' servers."""
    found, real, here = [], skill.graded, threading.current_thread()

    def noted(game, *place):
        found.extend([place] * (threading.current_thread() is here))
        return real(game, *place)

    monkeypatch.setattr(skill, "graded", noted)
    return found


def dated(losses):
    return [
        (n, progress.GradedDeal(number=0, players=4, sides=2, losses=one, kinds={}, mistakes=[]))
        for n, one in enumerate(losses)
    ]


def test_no_level_is_named_until_it_is_narrow_and_then_it_stays():
    chance = random.Random(2)
    deals = dated(made_up(5, chance) for _ in range(120))
    shown = [progress._at_table(deals[:count]) for count in range(1, 121)]
    named = [bool(one["levels"]) for one in shown]
    assert (any(named[:20]), named[-1], named == sorted(named)) == (False, True, True)
    assert all(one["levels"] or one["deals"] < one["deals_needed"] for one in shown)
    assert (shown[1]["ready_for"], shown[-1]["ready_for"] in ("expert", "veteran")) == (None, True)


def test_a_lucky_start_is_not_named_as_a_level():
    chance, first = random.Random(3), []
    for _ in range(40):
        deals = dated(made_up(5, chance) for _ in range(96))
        first += progress._at_table(deals)["levels"][:1]
    assert len(first) > 35
    assert sum(one["low"] <= 5 <= one["high"] for one in first) >= 0.85 * len(first)


def log_with(event, game):
    events = [
        e.Opened(host="me", code="ABCDEFGH", setup=e.Setup(players=2, sides=2)),
        e.Seated(seat=0, name="Me", player="me"),
        e.Seated(seat=1, bot="casual"),
    ]
    place = [n for n, (seat, _) in enumerate(game.deals[1].plays) if seat == 0][2]
    for number, deal in enumerate(game.deals):
        played = [e.Played(card=str(card)) for _, card in deal.plays]
        if number == 1:
            played[place:place] = event(played[place])
        events += [e.Dealt.of(deal), *played]
    return unaided("t", Write(Table("t"), events, 0).entries, "me"), place


def test_a_hint_takes_only_its_own_choice_out_of_the_grading():
    game = whole_game(Rules(2), 1)
    own, place = log_with(lambda _: [e.Hinted(seat=0)], game)
    assert own.seats == dict.fromkeys(range(len(game.deals)), 0)
    assert [(n, at) for n in own.seats for at in range(20) if not own.chose(n, at)] == [(1, place)]


def test_an_undo_takes_its_deal_out_of_the_grading():
    game = whole_game(Rules(2), 1)
    own, _ = log_with(lambda card: [card, e.Undone(seat=0)], game)
    assert set(range(len(game.deals))) - set(own.seats) == {1}


@pytest.mark.parametrize("place", ["browser", "device"])
def test_a_deal_whose_last_card_is_taken_back_loses_its_grade(world, place):
    me = getattr(world, place)()
    page = me.open(start=True, players=2, target=250)
    play_until(lambda: page.phase == "between", page)
    world.until(lambda: me.get("me/level?players=2")["deals"] == 1)
    page.send("undo")
    assert page.phase == "playing"
    play_until(lambda: page.phase == "between", page)
    world.until(lambda: me.get("me/progress").data == {"waiting": 0, "tables": []})


def test_a_game_with_a_hint_keeps_its_other_grades_when_it_moves(world, graded):
    me, phone = world.browser(), world.device()
    page = me.open(start=True, **SHORT)
    play_until(lambda: len(page.you["legal"]) > 1, page)
    me.post(f"tables/{page.id}/hint")
    page.finish()
    world.until(lambda: not me.get("me/progress")["waiting"])
    here = graded.copy()
    phone.post("me/import", me.export())
    world.until(lambda: not phone.get("me/progress")["waiting"])
    assert here and sorted(graded) == sorted(2 * here)


@pytest.mark.parametrize("place", ["browser", "device"])
def test_each_deal_is_graded_once_as_it_ends_under_house_rules_too(world, place, graded):
    me = getattr(world, place)()
    assert me.get("me/level").data == {"level": None, "low": None, "high": None, "deals": 0}
    page = me.open(start=True, players=4, sides=2, must_trump=True, target=250)
    for count in range(1, 9):
        play_until(lambda: len(page.table["points"]) == count, page)  # noqa: B023
        world.until(lambda: me.get("me/level")["deals"] == count)  # noqa: B023
    found = me.get("me/level")
    assert (page.phase, 1 <= found["low"] <= found["level"] <= found["high"] <= 7) == (
        "between",
        True,
    )
    assert len(set(graded)) == len(graded)
    assert me.get("me/level?players=4&sides=4")["deals"] == 0
    assert me.page("api/me/level?players=1").status == 400
