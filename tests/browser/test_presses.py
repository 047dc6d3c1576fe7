"""One press is one action."""

import time

import pytest
from helpers import dealt, play_randomly
from playwright.sync_api import expect
from servers import lay_table, new_token

from catchten import Game, Rules

GAME = dealt(Rules(2, target=99), "AS KS", "6S 7S", turned="7H")
WAYS = ["tap 120", "tap 300", "click 120", "Enter 120"]


def twice(me, selector, way, spot=None):
    """Press, and press again in the same place, whatever has come there meanwhile."""
    how, wait = way.split()
    me(selector).scroll_into_view_if_needed()
    box = me.settle()(selector).bounding_box()
    x, y = spot or (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    me(selector).focus()
    for pause in (int(wait), 700):
        began = time.monotonic()  # on a busy machine the press itself takes much of the pause
        if how == "Enter":
            me.page.keyboard.press("Enter")
        else:
            (me.page.touchscreen.tap if how == "tap" else me.page.mouse.click)(x, y)
        me.page.wait_for_timeout(max(0, pause - 1000 * (time.monotonic() - began)))


@pytest.mark.parametrize("way", WAYS)
def test_on_a_shared_device_a_double_press_shows_no_other_hand_and_plays_no_card(
    person, server, way
):
    me = person(has_touch=True)
    me.sit(lay_table(server.store, GAME, me.token, me.token))
    twice(me, "#call", way)
    assert len(me.hand()) == 10
    middle = me("#hand").bounding_box()
    twice(me, "#hand button >> nth=5", way, (195, middle["y"] + middle["height"] / 2))
    expect(me("#trick .card")).to_have_count(1)
    assert me.hand() == []

    me("#call").click()
    me.press("Cover")
    expect(me("#call")).to_contain_text("show my cards")
    assert me.hand() == []


def test_on_a_shared_device_a_slow_second_tap_on_a_card_shows_no_other_hand(person, server):
    me = person()
    me.sit(lay_table(server.store, GAME, me.token, me.token))("#call").click()
    place = me.settle()("#hand").bounding_box()
    me.tap("AS")
    button = me("#call").bounding_box()
    assert button["y"] + button["height"] <= place["y"]


def test_enter_twice_on_next_deal_leads_no_card(person, server):
    me, game = person(), play_randomly(GAME, 1)
    me.sit(lay_table(server.store, game, None, me.token))
    twice(me, "[data-key=next]", "Enter 150")
    expect(me("#status")).to_have_text("Your lead")
    assert len(me.hand()) == 10


def test_a_held_key_is_one_press(person, server):
    me = person()
    me.sit(lay_table(server.store, GAME, me.token, me.token))("#call").focus()
    for _ in range(12):
        me.page.keyboard.down("Enter")
        me.page.wait_for_timeout(100)
    assert len(me.hand()) == 10


@pytest.mark.parametrize("lag", [False, True])
def test_a_double_click_opens_one_table_and_deals_once(person, lag):
    me = person(prefs={"setup": {"level": "beginner"}}).visit()
    me.with_friends()
    me("#ask-name input").fill("Ada")
    held = []
    if lag:
        me.page.route("**/api/tables", lambda route: held.append(route))
    twice(me, "#ask-name .primary", "click 600" if lag else "click 120")
    assert len(held) == lag
    for route in held:
        route.continue_()
    twice(me, "#start", "click 120")
    expect(me("#hand button")).to_have_count(9)
    expect(me("#toast")).to_be_empty()
    expect(me.visit()(".games li")).to_have_count(1)


def test_a_dialog_that_comes_up_by_itself_takes_no_key_meant_for_the_hand(person, server, client):
    me, other = person(), client()
    table = lay_table(server.store, GAME.play(GAME.legal_cards[0]), other.token, me.token)
    me.sit(table).page.keyboard.press("ArrowRight")
    other.attend(table).send("undo")
    me("#vote[open]").wait_for()
    me.settle().page.keyboard.press("Enter")
    assert other.sync().table["undo"] == 0
    expect(me("#vote [role=timer]")).to_contain_text(" s")


def test_steppers_take_quick_presses(person, server):
    me = person()
    me.sit(lay_table(server.store, play_randomly(Game(Rules(2)).deal(1), 1), me.token, new_token()))
    review = me.page.request.post(me.page.url.replace("/t/", "/api/tables/") + "/review").json()
    me.visit(f"review/{review['id']}#0-0-0")
    twice(me, "#forward", "click 120")
    expect(me("#step")).to_have_value("2")
