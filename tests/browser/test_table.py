"""Playing at the table."""

import re

import pytest
from helpers import dealt, load, play, play_randomly
from playwright.sync_api import expect
from servers import lay_table, new_token

from catchten import Rules

HANDS = ("JH AS KS 6C 7C 8C 6D 7D 8D 9D", "TH 6S 7S AC KC QC AD KD QD JD")
# Lets a test slow the page's sockets down, or leave them open but dead.
BAD_LINE = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    sockets.push(this);
    this.addEventListener("message", (event) => this.dead && event.stopImmediatePropagation());
  }
  send(text) { if (!this.dead) setTimeout(() => super.send(text), window.lag ?? 0); }
};
"""


@pytest.fixture
def seated(person, server):
    """Seats a person against a bot that holds one trump, the Ten."""

    def make(cards="", game=None, others=(), **options):
        me = person(**options)
        me.context.add_init_script(BAD_LINE)
        game = play(game or dealt(Rules(2), *HANDS, turned="TH"), cards)
        me.table = lay_table(server.store, game, me.token, *others)
        return me.sit(me.table)

    return make


def test_tapping_an_illegal_card_says_why(seated):
    me = seated("6C AC 6S")
    me.tap("JH")
    expect(me("#status")).to_have_text("You must follow suit: play spades.")
    assert "JH" in me.hand()


def test_catching_the_ten_is_a_moment(seated):
    me = seated(hurry=False)
    me.tap("JH")
    expect(me("#moment")).to_contain_text("You catch the Ten!")
    expect(me(".seat").first.locator(".honour")).to_have_text(["J", "10"])


def test_a_dead_socket_or_a_reload_needs_no_click(seated, server, client):
    other = client()
    me = seated("AS", others=[other.token], hurry=False)
    hand = me.hand()
    me.page.evaluate("sockets[0].dead = true")
    other.attend(me.table).play()
    me.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(me("#hand .legal")).to_have_count(9)
    me.page.reload()
    expect(me("#hand .legal")).to_have_count(9)
    assert me.hand() == hand


def test_a_double_tap_under_lag_plays_one_card(seated, server):
    me = seated("6C AC 6S", hurry=False)
    me.page.evaluate("window.lag = 500")
    box = me("[data-held=AS]").bounding_box()
    for wait in (200, 600, 0):  # the last tap lands on the card that has slid under the finger
        me.page.mouse.click(box["x"] + box["width"] - 4, box["y"] + 30)
        me.page.wait_for_timeout(wait)
    expect(me("#status")).to_have_text("Your lead")
    assert len(me.hand()) == 8
    assert sum('"played"' in entry.body for entry in server.store.log(me.table)) == 4


@pytest.mark.parametrize(("speed", "least", "played"), [("normal", 1200, 0), ("slow", 2000, 18)])
def test_a_trick_stays_with_its_taker_marked(seated, speed, least, played):
    game = dealt(Rules(2, target=99), HANDS[0].replace("JH", "QS"), HANDS[1], turned="TH")
    me = seated(game=play_randomly(game, 1, played), hurry=False, prefs={"speed": speed})
    me.page.evaluate("""new MutationObserver(() => {
        if (document.querySelector(".seat.takes")) window.from ??= performance.now();
        else if (window.from) window.stayed ??= performance.now() - window.from;
    }).observe(document.body, { subtree: true, attributes: true })""")
    me.tap(me("#hand .legal").last.get_attribute("data-held"))
    expect(me("#trick .taking")).to_be_visible()
    trick = me("#trick .card").evaluate_all("all => all.map(one => one.dataset.card)")
    expect(me(".seat.takes")).to_have_count(0)
    assert me.page.evaluate("stayed") >= least
    if played:
        me("#sums summary").click()
    me("#sheet [data-key=last]" if played else "#last").click()
    assert me("#aside .card").evaluate_all("all => all.map(one => one.dataset.card)") == trick


def test_the_side_with_more_points_sees_why_it_lost(seated):
    me = seated(game=load("italian-6").undo(0))
    me.finish()
    expect(me(".verdict")).to_contain_text("Flora wins the game.")
    expect(me("#count-out")).to_contain_text("The first to reach 41, with the points for cards.")
    rows = me("#count-out tbody tr")
    expect(rows.nth(1).locator("td")).to_have_text(["16", "26", "32", "32", "32", "34", "45"])
    expect(rows.nth(4).locator(".out")).to_have_text("★43")


def test_an_undo_while_the_bots_cards_are_still_being_shown(seated):
    me = seated(hurry=False)
    me.tap("6C")
    expect(me(".seat.takes")).to_have_count(1)
    me("#undo").click()
    expect(me("#hand .legal")).to_have_count(10)
    me.page.wait_for_timeout(1500)
    expect(me("#trick .card")).to_have_count(0)
    expect(me("#status")).to_have_text("Your lead")


def test_friends_talk_agree_to_an_undo_and_part(seated, person):
    friend = person()
    me = seated("AS", others=[friend.token])
    friend.sit(me.table)
    me("#say").click()
    me.press("Oops!")
    expect(friend(".bubble")).to_have_text("Oops!")
    me("#undo").click()
    friend.press("Allow")
    expect(me("#hand .legal")).to_have_count(10)
    me.press("Menu")
    me.press("Players")
    me.press("Remove Bruno")
    me.press("Remove")
    expect(friend("#hand")).to_contain_text("You are watching")


def test_tap_to_confirm(seated):
    me = seated(prefs={"confirm": True})
    me.tap("AS")
    expect(me("#status")).to_have_text("Tap again to play the Ace of spades")
    me.tap("KS")
    me.tap("KS")
    expect(me("#hand button")).to_have_count(9)
    assert "AS" in me.hand()


def test_a_forced_card_can_play_itself_but_not_after_an_undo(seated):
    me = seated("6C AC TH", prefs={"auto": True})
    expect(me("[data-held=JH]")).to_have_count(0)
    me("#undo").click()
    me.page.wait_for_timeout(1200)
    expect(me("[data-held=JH]")).to_have_count(1)


def test_a_background_tab_shows_whose_turn_it_is(seated):
    me = seated(others=[new_token()])
    expect(me.page).to_have_title(re.compile("^● Your turn"))
    me.tap("AS")
    expect(me.page).to_have_title(re.compile("^Scotch Whist"))


def test_the_deck_follows_the_settings(seated):
    me = seated()

    def colours():
        return set(me("#hand .card").evaluate_all("all => all.map(c => getComputedStyle(c).color)"))

    assert len(colours()) == 2
    me.press("Menu")
    me.press("Settings")
    me.page.get_by_label("Four-colour cards").check()
    me.page.get_by_label("F D R").check()
    assert len(colours()) == 4
    expect(me("[data-held=JH] .index")).to_have_attribute("href", re.compile("index-F$"))


def test_the_six_card_trick_explains_itself(seated):
    me = seated(game=load("five-dealer-leads-last").undo(0), hurry=False)
    expect(me("#status")).to_contain_text("Six-card trick: the dealer plays two")
    me("#hand .legal").click()
    expect(me("#trick .card")).to_have_count(6)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_cards_move_unless_motion_is_reduced(seated, motion, moves):
    me = seated(hurry=False, reduced_motion=motion)
    me.page.evaluate("""const animate = Element.prototype.animate; window.moved = false;
        Element.prototype.animate = function (...all) {
            moved = true; return animate.apply(this, all) }; 0""")
    me.tap("AS")
    expect(me("#trick .card")).to_have_count(2)
    assert me.page.evaluate("moved") == moves


@pytest.mark.parametrize(("among_people", "listed"), [(False, 2), (True, 0)])
def test_a_desktop_shows_the_tricks_so_far_where_hints_are_allowed(seated, among_people, listed):
    me = seated("AS 6S JH TH", others=[new_token()] * among_people, size="desk")
    expect(me(".record .trick-list li")).to_have_count(listed)
    expect(me(".record .spread .card")).to_have_count(2 - listed)
    expect(me(".record .honours bdi")).to_have_text(["Ada", "Ada", "–", "–", "–"])
    me.page.set_viewport_size({"width": 390, "height": 844})
    expect(me(".record")).to_be_hidden()
    me("#last").click()
    expect(me("#aside .trick-list li")).to_have_count(listed)
