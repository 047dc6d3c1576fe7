"""Small screens, no colour, no mouse, no sight."""

from collections import Counter
from itertools import combinations

import pytest
from browsing import SIZES
from helpers import dealt, load, play, play_randomly
from playwright.sync_api import expect
from servers import lay_table, new_token

from catchten import Game, Rules, records
from catchten.bots.characters import NAMES
from catchten.locale import Language

BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1


@pytest.mark.parametrize("players", range(2, 9))
def test_the_whole_table_fits_every_screen(person, server, players):
    me = person(locale="it")
    rules = Rules(players, ruleset="classic" if players > 6 else "italian")
    game = play_randomly(Game(rules).deal(1), 1, players - 1)
    tokens = [me.token if seat == game.turn else new_token() for seat in range(players)]
    me.sit(lay_table(server.store, game, *tokens))
    for width, height in (*SIZES.values(), (568, 320), (360, 640), (1024, 600)):
        me.page.set_viewport_size({"width": width, "height": height})
        me.page.evaluate(
            "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))"
        )
        cloth = me("#trick .card, #next, .seat, .tools .round:visible").evaluate_all(BOXES)
        for box in cloth + me("#hand .card, #race li, #trumps, #status").evaluate_all(BOXES):
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height
        assert not any(overlap(a, b) for a, b in combinations(cloth, 2)), (width, height)
        for face in me(".roomy .portrait").evaluate_all(BOXES):  # each touches its own name alone
            assert sum(overlap(face, box) for box in cloth) == 1, (width, height)
        assert min(box["width"] for box in me("#hand button").evaluate_all(BOXES)) >= 24
        assert me.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_reviews_buttons_cover_no_seat_on_the_smallest_phone_in_italian(person, server):
    me = person(locale="it", size="small")
    table = lay_table(server.store, load("italian-4"), me.token)
    review = me.page.request.post(f"{server.url}api/tables/{table}/review").json()["id"]
    me.visit(f"review/{review}#0-0-0")("#overview").wait_for()
    boxes = me(".seat, .tools button").evaluate_all(BOXES)
    assert len(boxes) == 7
    assert not any(overlap(a, b) for a, b in combinations(boxes, 2))


def test_nothing_is_told_by_colour_alone(person, server):
    me = person()
    game = dealt(Rules(4, 2), "6C JH 7S 8D", "AC 6S", "7C", "8C", turned="7H")
    me.sit(
        lay_table(server.store, play(game, "6C AC 7C 8C 6S"), me.token, new_token(), new_token())
    )
    expect(me("#trumps")).to_contain_text("Trumps")
    expect(me("#trumps .pip use")).to_have_attribute("href", "#deck-suit-H")
    expect(me("#race .names")).to_have_text(["Ada + Clara", "Bruno + Elsa"])
    lightness = "all => all.map(one => +getComputedStyle(one).backgroundColor.match(/\\d+/g)[1])"
    assert min(me(".seat.to-play").evaluate_all(lightness)) > 200
    assert max(me(".seat:not(.to-play)").evaluate_all(lightness)) < 60

    me.sit(
        lay_table(
            server.store,
            play(dealt(Rules(2), "6C AS 6D", "AC 6S", turned="7H"), "6C AC 6S"),
            me.token,
        )
    )
    legal, illegal = me("#hand .legal").first, me("#hand .illegal").first
    assert legal.bounding_box()["y"] < illegal.bounding_box()["y"] - 5
    expect(illegal.locator(".card")).to_have_css("filter", "brightness(0.7)")


def test_a_whole_game_by_keyboard_with_each_play_announced_once(person):
    me = person(size="desk", prefs={"setup": {"level": "beginner", "target": 35}}).visit()
    keys = me.page.keyboard
    while me(":focus#play").count() == 0:
        keys.press("Tab")
    keys.press("Enter")
    expect(me("#hand .legal").first).to_be_visible()
    earlier = me("#trick .card").count()
    me.page.evaluate("""window.heard = []; new MutationObserver((changes) => heard.push(
        ...changes.flatMap((change) => [...change.addedNodes].map((node) => node.textContent))
    )).observe(document.getElementById("log"), { childList: true })""")
    keys.press("ArrowRight")
    while not me(".verdict b").count():
        me("#hand .legal:not(.chosen), dialog[open] [data-key=next]").first.wait_for()
        assert me.page.evaluate("document.activeElement !== document.body")
        keys.press("Enter" if me(":focus.legal, :focus[data-key=next]").count() else "ArrowRight")

    record = records.loads(me.game_file())
    plays = [play for deal in record.game.deals for play in deal.plays][earlier:]
    names, say = ["You", *(f"{bot} (bot)" for bot in record.players[1:])], Language("en")
    expected = Counter(say("table.plays", name=names[seat], card=card) for seat, card in plays)
    assert Counter(text for text in me.page.evaluate("heard") if text in expected) == expected


@pytest.mark.parametrize(("locale", "size"), [("en", "desk"), ("it", "small")])
def test_axe_finds_no_violation_on_any_screen(person, server, locale, size):
    me = person(locale=locale, size=size)
    game = play_randomly(dealt(Rules(4, 2), "JH", turned="7H"), 1, 13)
    playing = lay_table(server.store, game, me.token, new_token(), new_token(), new_token())
    over = play_randomly(Game(Rules(4, 2, target=5)).deal(1), 1, 36)
    ending = lay_table(server.store, over.undo(0), me.token)
    screens = {
        "": ["#change", "#friends", "#settings"],
        "rules": [],
        "games": [],
        "device": ["#show"],
        "nowhere": [],
        f"t/{playing}": [".bar button", "#last", "#say"],
    }
    for path, openers in screens.items():
        me.sit(playing) if path == f"t/{playing}" else me.visit(path).settle()
        assert me.violations() == [], path
        for opener in openers:
            me(opener).click()
            assert me.violations() == [], opener
            me.page.keyboard.press("Escape")
    me.sit(ending)("#hand .legal").wait_for()
    assert me.violations() == []
    me("#hand .legal").click()
    me("#sums summary").click()
    assert me.violations() == []
    me.visit().with_friends()
    me.answer_name("Ada")
    me("#lobby-link p").wait_for()
    assert me.violations() == []


def test_under_forced_colours_focus_edges_the_hint_and_the_turn_still_show(person, server):
    me = person(forced_colors="active")
    me.sit(lay_table(server.store, dealt(Rules(2), "AS", turned="7H"), me.token))("#hint").click()
    me(".advised").wait_for(timeout=90_000)
    me.page.keyboard.press("Tab")
    me(".advised").focus()
    expect(me(".advised .card")).to_have_css("outline-style", "solid")
    expect(me(".advised .card")).not_to_have_css("box-shadow", "none")
    expect(me("#hand .card").last).to_have_css("border-top-style", "solid")
    expect(me(".seat.to-play")).to_have_css("outline-style", "solid")
    expect(me(".seat:not(.to-play)")).to_have_css("outline-style", "none")


SMALL_OR_CUT = """() => [...document.querySelectorAll("main *")].filter((one) => {
    const own = [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (!own || !one.checkVisibility() || one.closest(".unseen, .card")) return false;
    const box = one.getBoundingClientRect(), room = one.closest(".status")?.getBoundingClientRect();
    return parseFloat(getComputedStyle(one).fontSize) < 11 || box.right > innerWidth
        || (one.clientWidth && one.scrollWidth > one.clientWidth + 1)
        || (room && box.height > room.height + 1);
}).map((one) => one.outerHTML)"""


@pytest.mark.parametrize("name", ["five-dealer-leads-last", "italian-4", "italian-6", "classic-8"])
def test_nothing_is_cut_or_tiny_on_the_smallest_phone_in_italian(person, server, name):
    me, game = person(locale="it", size="small", prefs={"tracker": True}), load(name)
    dealer, names = game.last_deal.dealer, ["Niccolò", *NAMES[1:]]
    playing = game.undo(dealer)
    playing = playing.undo(dealer) if name.startswith("five") else playing
    for shown in (playing, game):
        me.sit(lay_table(server.store, shown, *[None] * dealer, me.token, names=names))
        assert me.page.evaluate(SMALL_OR_CUT) == []


def test_bots_are_marked_and_every_mark_is_explained(person, server):
    me = person(prefs={"tracker": True})
    game = play(dealt(Rules(4, 2), "6S", "AH KH QH JH TH 9H 8H 6H AD", turned="7H"), "6S AD")
    me.sit(lay_table(server.store, game, None, None, me.token))
    expect(me(".seat .bot")).to_have_count(3)
    expect(me(".seat .void")).to_have_accessible_name("no spades")
    expect(me(".seat :is(.void, .dealer)")).to_have_text(
        ["", ""]
    )  # a letter could be read as a card
    me.press("Menu")
    me.press("What the marks mean")
    expect(me("#aside dt :is(.bot, .dealer, .tricks, .honour, .void)")).to_have_count(5)
    assert me.violations() == []
