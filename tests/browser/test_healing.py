"""A failed request heals."""

import itertools

import pytest
from helpers import dealt, play, play_randomly
from playwright.sync_api import expect
from servers import lay_table

from catchten import Rules

BUSY = {"code": "too_many_open", "fields": {}, "message": "busy"}
PAINTED = "all => all.length > 0 && all.every(use => use.getBBox().width > 0)"


def test_cards_need_no_request_to_be_drawn(person, server):
    me, asked = person(), []
    me.sit(lay_table(server.store, dealt(Rules(4), "6S", turned="7H"), me.token))
    me.page.on("request", lambda request: asked.append(request.url))
    me.page.route("**/*", lambda route: route.abort())
    me.tap("6S")
    expect(me("#hand .legal")).not_to_have_count(9)
    me("#last").click()
    assert me("#aside .card use, #hand .card use, #aside .icon use").evaluate_all(PAINTED)
    assert [url for url in asked if not url.endswith("icon.svg")] == []  # the tab's own


def test_a_review_ends_whole_though_its_requests_are_dropped_or_refused(person, server, client):
    me, game = person(), dealt(Rules(4, 2, target=200), "JH 9H", "TH 6H", "8H", turned="7H")
    table = lay_table(server.store, play_randomly(play(game, "JH TH"), 1), None, me.token)
    review = client(me.token).http.post(f"api/tables/{table}/review").json()["id"]
    troubles = itertools.chain(
        [lambda route: route.abort(), lambda route: route.continue_()],
        [lambda route: route.abort(), lambda route: route.fulfill(status=429, json=BUSY)] * 2,
        [lambda route: route.fulfill(status=502, body="Bad Gateway")],
        itertools.repeat(lambda route: route.continue_()),
    )
    me.page.route("**/api/reviews/**", lambda route: next(troubles)(route))
    me.visit(f"review/{review}#0-1")
    expect(me("#working")).to_be_hidden(timeout=90_000)
    expect(me("#worst [data-card=TH]")).to_be_visible(timeout=90_000)
    expect(me("#seat option:checked")).to_have_text("You")
    expect(me("#toast")).to_be_empty()


def test_an_answer_that_is_lost_opens_no_second_table(person):
    me = person(prefs={"setup": {"level": "beginner"}}).visit("rules")
    me.page.route("**/api/tables", lambda route: (route.fetch(), route.abort()), times=2)
    me.press("Play now")
    expect(me("#hand button")).to_have_count(9)
    expect(me.visit()(".games li")).to_have_count(1)


@pytest.mark.parametrize("file", ["js/table/felt.js", "css/table.css"])
def test_a_page_that_lacks_a_file_loads_itself_again(person, server, file):
    me = person()
    me.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    me.visit(f"t/{lay_table(server.store, dealt(Rules(2), 'AS', turned='7H'), me.token)}")
    expect(me("#table")).to_have_css("position", "fixed")
    expect(me("#hand button")).to_have_count(10)
