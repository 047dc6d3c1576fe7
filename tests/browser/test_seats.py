"""Seats changing hands, as the people at the table see it."""

import re

from helpers import dealt, play_randomly
from playwright.sync_api import expect
from servers import ProcessServer, lay_table

from catchten import Rules

THREE = dealt(Rules(3), "AS", turned="7H")
OVER = play_randomly(dealt(Rules(3, target=1), "AS", turned="7H"), 1)


def test_removing_from_the_lobby_asks_first_and_can_be_lifted(person, client):
    host, guest = person(), client()
    table = client(host.token).open("Ada").id
    guest.attend(table).send("sit", seat=1, name="Nino")
    host.visit(f"t/{table}")
    for button in ("Nino", "Remove", "Cancel"):
        host.press(button)
    assert guest.sync().you["seats"] == [1]
    host.press("Nino")
    host.press("Remove")
    host("#sure-yes").click()
    guest.until(lambda: guest.you["barred"])
    host.press("Let Nino back in")
    assert guest.until(lambda: not guest.you["barred"]).send("sit", seat=1, name="Nino") == "ack"


def test_the_host_sees_a_friend_who_is_still_typing_who_can_then_ask_for_a_seat(person, client):
    host, friend = person(), person(locale="it", size="small")
    table = client(host.token).open("Ada", players=3, level="beginner").id
    host.visit(f"t/{table}")
    friend.visit(f"t/{table}").press("Siediti")
    friend("#ask-name input").fill("ada")
    expect(host("#lobby-status")).to_have_text("1 person is here without a seat.")
    host.press("Fill with bots and deal")
    host.press("Deal anyway")
    expect(friend("#table .seat")).to_have_count(3)
    friend("#ask-name .primary").click()
    expect(friend("#name-fault")).to_contain_text("c'è già chi si chiama ada")
    friend.answer_name("Nino")
    expect(host("#claim")).to_contain_text("Nino asks for the seat of Alba")
    assert host.violations() == friend.violations() == []
    host.press("Allow")
    expect(friend("#hand button").first).to_be_visible()
    expect(friend(".seat").first).to_contain_text("Nino")
    expect(host("#toast")).to_have_text("Nino takes a bot's seat.")


def test_a_watcher_asks_for_a_seat_and_is_told_of_a_refusal(person, server, client):
    host, late = client(), person()
    late.sit(host.attend(lay_table(server.store, THREE, host.token)).id).press(
        "Ask for a bot's seat"
    )
    late.press("Clara (bot)")
    late.answer_name("Nino")
    host.until(lambda: host.you["claims"]).send("admit", seat=2, agree=False)
    expect(late("#hand")).to_contain_text("The host said no")


def test_a_rematch_is_told_at_once_and_deals_when_all_have_answered(person, server):
    a, b, c = person(), person(), person()
    table = lay_table(server.store, OVER, a.token, b.token, c.token)
    for one in (a, b, c):
        one.sit(table)
    b.page.keyboard.press("Escape")
    a.press("Rematch")
    expect(a("#lobby-waiting")).to_have_text(
        re.compile(r"Waiting for Bruno and Clara to accept… \d+ s")
    )
    expect(b("#sheet")).to_contain_text("A rematch starts within")
    assert a.violations() == b.violations() == []
    b.press("Join the rematch")
    c.press("No, thanks")
    for one in (a, b):
        expect(one("#progress")).to_contain_text("Deal 1")
        expect(one(".seat .bot")).to_have_count(1)
    expect(c("#play")).to_be_visible()
    expect(c(".games li")).to_have_count(0)


def test_the_offer_of_a_rematch_counts_down_and_warns_of_the_bot_who_gives_the_seat_back(
    person, server
):
    a, b = person(), person()
    table = lay_table(server.store, OVER, a.token, b.token)
    b.sit(table)
    a.sit(table).press("Rematch")
    warning = re.compile(r"within \d+ s\. If you are late, a bot plays until you join")
    expect(b("#sheet-waiting")).to_have_text(warning)
    a.press("Fill with bots and deal")
    expect(a("#table .seat .bot")).to_have_count(2)
    expect(b("#sheet-waiting")).not_to_contain_text("held")
    b.press("Join the rematch")
    expect(a(".seat .bot")).to_have_count(1)


def test_the_table_says_whom_it_waits_for_and_for_how_long(person, server, client):
    me, other = person(), client()
    me.sit(lay_table(server.store, THREE, other.token, me.token))
    expect(me(".status")).to_have_text(
        re.compile(r"Ada is offline. A bot stands in after\s+4\d s"), use_inner_text=True
    )
    other.attend(lay_table(server.store, play_randomly(THREE, 1), other.token, me.token))
    me.sit(other.id).press("Next deal")
    expect(me("#sheet-waiting")).to_have_text(re.compile(r"Waiting for Ada… \d+ s"))


def test_a_restart_that_closes_the_network_says_so(person, tmp_path):
    with ProcessServer(BROWSER="true") as server:
        me = person(server.url).visit(server.printed.removeprefix(server.url))
        me.with_friends()
        me.answer_name("Ada")
        me("#lobby-link p").wait_for()
        (tmp_path / "data/open-to-network").touch()  # as opening it does
        server.kill()
        server.start()
        expect(me("#sure")).to_contain_text("catchten was restarted")
        expect(me("#sure-yes")).to_have_text("Open to my local network")
        with me.page.expect_response("**/api/network/dismiss"):
            me.press("Cancel")
        assert not (tmp_path / "data/open-to-network").exists()
