"""A failed request heals."""

import itertools

import pytest
from helpers import dealt, play, play_randomly
from playwright.sync_api import expect
from servers import ThreadServer, lay_table

from catchten import Rules
from catchten.client import tree
from catchten.server.files import Files
from catchten.server.limits import Limits, TokenBucket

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
    expect(me("#hand .worse")).to_be_visible(timeout=90_000)
    expect(me(".seat .name").first).to_have_text("You")
    expect(me("#toast")).to_be_empty()


def test_a_review_that_the_server_keeps_failing_offers_to_go_on(person, server, client):
    me, game = person(), dealt(Rules(2, target=200), "JH 9H", "TH 6H", turned="7H")
    table = lay_table(server.store, play_randomly(play(game, "JH TH"), 1), None, me.token)
    review = client(me.token).http.post(f"api/tables/{table}/review").json()["id"]
    me.page.route("**/seats/**", lambda route: route.fulfill(status=500, body="Error"))
    me.visit(f"review/{review}")("#retry").wait_for()
    me.page.unroute("**/seats/**")
    me.press("Try again")
    expect(me("#hand .worse")).to_be_visible(timeout=90_000)


def test_an_answer_that_is_lost_opens_no_second_table(person):
    me = person(prefs={"setup": {"level": "beginner"}}).visit("rules")
    me.page.route("**/api/tables", lambda route: (route.fetch(), route.abort()), times=2)
    me.press("Play now")
    expect(me("#hand button")).to_have_count(9)
    expect(me.visit()(".games li")).to_have_count(1)


@pytest.mark.parametrize("file", ["table/cloth.js", "table/table.css"])
def test_a_page_that_lacks_a_file_loads_itself_again(person, server, file):
    me = person()
    me.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    me.visit(f"t/{lay_table(server.store, dealt(Rules(2), 'AS', turned='7H'), me.token)}")
    expect(me("#page")).to_have_css("position", "fixed")
    expect(me("#hand button")).to_have_count(10)


def test_a_page_from_before_an_upgrade_loads_itself_again(person):
    def with_old_hash(route):
        answer = route.fetch()
        route.fulfill(response=answer, body=answer.text().replace(tree.version(), "0" * 12))

    me = person()
    me.page.route("**/healthz", lambda route: route.fulfill(status=503))
    me.page.route("**/rules", with_old_hash, times=1)
    me.visit("rules")
    expect(me(f"script[src*='{tree.version()}']")).to_be_attached()


def test_a_page_that_lacks_a_file_stays_until_the_server_is_back(person):
    me, loads = person(), []
    me.page.on("load", loads.append)
    me.page.route("**/static/**", lambda route: route.abort())
    me.visit("rules")
    for _ in range(2):
        me.page.wait_for_event("requestfailed", lambda request: request.resource_type == "fetch")
    assert len(loads) == 1


def test_a_table_that_was_loaded_before_asks_for_no_file(person, tmp_path, monkeypatch):
    asked, answer = [], Files._answer
    monkeypatch.setattr(Files, "_answer", lambda *args: asked.append(args) or answer(*args))
    with ThreadServer(tmp_path / "db") as server:
        me = person(server.url)
        game = dealt(Rules(2), "AS", turned="7H")
        me.sit(lay_table(server.store, game, me.token))
        assert len(asked) > 50
        asked.clear()
        me.sit(lay_table(server.store, game, me.token)).page.reload()
        expect(me("#hand button")).to_have_count(10)
        assert asked == []


@pytest.fixture
def crowded(tmp_path):
    """A server, and a function that sets how many more requests it will take."""

    def allow(count):
        limits.requests = TokenBucket(count, 1, lambda: 0)

    with ThreadServer(tmp_path / "db", limits=(limits := Limits())) as server:
        yield server, allow


def test_a_refused_page_is_a_page_and_tries_again(person, crowded):
    server, allow = crowded
    allow(0)
    me = person(server.url, locale="it", size=(360, 640), hurry=False).visit("rules#here")
    expect(me("main")).to_contain_text("troppe richieste")
    expect(me("body")).to_have_css("margin", "0px")
    allow(100)
    expect(me(".prose .card").first).to_be_visible()
    assert me.page.url.endswith("rules#here")


def test_a_change_that_was_refused_unread_is_sent_again(person, crowded):
    server, allow = crowded
    me = person(server.url, prefs={"setup": {"level": "beginner"}}).visit("rules").settle()
    allow(0)
    with me.page.expect_response(lambda one: one.url.endswith("/tables") and one.status == 429):
        me.press("Play now")
    allow(100)
    expect(me("#hand button")).to_have_count(9)
    expect(me.visit()(".games li")).to_have_count(1)


def test_a_change_past_the_limit_of_what_is_stored_is_told(person, crowded):
    server, _ = crowded
    me = person(server.url).visit("rules").settle()
    server.hosting.limits.new_tables.burst = 0
    me.press("Play now")
    expect(me("#toast")).to_contain_text("too much at once", ignore_case=True)
