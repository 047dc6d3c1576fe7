"""Whole games, and the ways to a table."""

import re

import pytest
from helpers import dealt, load
from playwright.sync_api import expect
from servers import ProcessServer, ThreadServer, lay_table

from catchten import Rules, records

NAMES = ["Niccolò", "D'Amico", '<b>"x"\\', "👩‍👩‍👧", "שלום", "[bold]"]


def downloaded(me):
    return records.loads(me.game_file())


@pytest.mark.parametrize("players", range(2, 9))
def test_a_whole_game_alone(person, players):
    target = 41 if players == 4 else 12  # one deal, mostly
    me = person(prefs={"setup": {"target": target}}).visit()
    me("#change").click()
    for choice in (str(players), "Bruno (Casual)" if players == 4 else "Ada (Beginner)"):
        me.page.get_by_role("radio", name=choice, exact=True).check()
    me.press("Done")
    me.press("Play now")
    expect(me(".seat")).to_have_count(players)
    me.finish()
    game = downloaded(me).game
    assert game.winners
    assert me("#race b").all_inner_texts() == [f"{total}/{target}" for total in game.totals]
    first = me.page.url
    me.press("Rematch")
    expect(me.page).not_to_have_url(first)
    expect(me("#progress")).to_contain_text("Deal 1")
    expect(me.visit("games")(".games .result").last).to_have_text(re.compile("Won|Lost"))


def test_two_browsers_play_a_whole_game_at_one_table(person):
    host, guest = (
        person(prefs={"setup": {"level": "beginner", "target": 25}}).visit(),
        person(locale="it").visit(),
    )
    host.with_friends()
    host.answer_name("Ada")
    expect(host("#lobby-code")).not_to_be_empty()
    guest.with_friends("#code")
    guest("#code").fill(host("#lobby-code").inner_text())
    guest.press("Entra")
    guest.press("Siediti")
    guest.answer_name("Nino")
    expect(host("#felt")).to_contain_text("Nino")
    host.press("Fill with bots and deal")
    expect(host("#table")).to_be_visible()
    watcher = person().sit(host.page.url.split("/")[-1])
    expect(watcher("#hand")).to_contain_text("You are watching")
    assert set(host.hand()).isdisjoint(guest.hand())
    while host.step() | guest.step():
        pass
    assert host("#race b").all_inner_texts() == guest("#race b").all_inner_texts()
    assert watcher.hand() == []


def test_people_share_a_device_with_hands_hidden_between_turns(person):
    me = person(prefs={"setup": {"players": 2, "sides": 2}}).visit()
    me.with_friends()
    me.answer_name("Ada")
    me.press("Add a player on this device")
    me.answer_name("Nino")
    me.press("Deal the cards")
    seen = []
    for _ in range(2):
        expect(me("#call")).to_contain_text("show my cards")
        assert me.hand() == []
        me("#call").click()
        seen += me.hand()
        me.tap(me("#hand .legal").first.get_attribute("data-held"))
        expect(me("#hand button")).to_have_count(0)
    assert len(set(seen)) == 20
    me.finish()


def test_only_the_private_link_carries_a_seat(person, tmp_path):
    with ThreadServer(tmp_path / "link.db") as server:
        url = server.hosting.public_url = f"http://whist.test:{server.port}/"
        me, other = person(url), person(url)
        game = dealt(Rules(2), "AS", turned="7H")
        table, own = (
            lay_table(server.store, game, me.token),
            lay_table(server.store, game, other.token),
        )
        assert other.sit(table).hand() == []
        me.visit("device").press("Show my private link")
        other.page.goto(me("#link input").input_value())
        other.press("Yes, it is mine")
        expect(other(".games li")).to_have_count(2)
        assert other.sit(table).hand() == me.sit(table).hand() == other.sit(own).hand() != []


def test_a_game_works_over_plain_http_by_address(person, tmp_path):
    with ThreadServer(tmp_path / "plain.db", loopback=False) as server:
        me = person(f"http://whist.test:{server.port}/", prefs={"setup": {"level": "beginner"}})
        assert me.visit().page.evaluate("[navigator.clipboard, crypto.randomUUID]") == [None, None]
        me.with_friends()
        me.answer_name("Ada")
        me.press("Copy")
        expect(me("#lobby-link button")).to_have_text("Copied")
        assert me("#lobby-link input").input_value() == me.page.url
        expect(me("#lobby-link .qr")).to_be_visible()
        me.press("Fill with bots and deal")
        me.tap(me("#hand .legal").first.get_attribute("data-held"))
        expect(me("#hand button")).to_have_count(8)


def test_an_invitation_never_says_localhost(person, tmp_path, monkeypatch):
    monkeypatch.setattr("catchten.server.network.lan_address", lambda: "127.0.0.2")
    with ThreadServer(tmp_path / "own.db", owner_key="key") as server:
        me = person(server.url).visit("?key=key")
        me.with_friends()
        me.answer_name("Ada")
        expect(me("#lobby-link")).to_contain_text("only this computer")
        expect(me("#lobby-link input")).to_have_count(0)
        me.press("Open to my local network")
        expect(me("#lobby-link input")).to_have_value(re.compile(r"http://127\.0\.0\.2:"))


def test_names_are_text(person, server):
    me = person()
    me.sit(lay_table(server.store, load("italian-6"), me.token, names=NAMES))
    for shown in (me(".seat .name"), me("#count-out tbody th")):
        assert [re.sub("[\u2068\u2069]", "", one) for one in shown.all_text_contents()] == NAMES
    expect(me("#count-out .bot")).to_have_count(5)
    assert list(downloaded(me).players) == NAMES
    assert me.visit("games")(".games bdi").all_text_contents() == NAMES
    expect(me(".games .bot")).to_have_count(5)


def test_the_page_rides_out_a_killed_server(person, tmp_path):
    with ProcessServer("serve", "--database", tmp_path / "kill.db") as server:
        me = person(server.url, prefs={"setup": {"level": "beginner"}}).visit()
        me.press("Play now")
        card = me("#hand .legal").first.get_attribute("data-held")
        server.kill()
        me.tap(card)
        expect(me("#connection")).to_contain_text("Reconnecting")
        server.start()
        expect(me(f"[data-held='{card}']")).to_have_count(0)
        me.finish()


def test_the_first_load_is_under_300_kb(person):
    me, requests = person(), []
    me.page.on("requestfinished", lambda request: requests.append(request))
    me.visit().press("Play now")
    expect(me("#hand button")).to_have_count(9)
    sizes = [request.sizes() for request in requests]
    assert 30_000 < sum(s["responseBodySize"] + s["responseHeadersSize"] for s in sizes) < 300_000
    assert all(request.url.startswith(me.url) for request in requests)
