"""A table among friends: its record, its next game, and the same cards for its people."""

import json
import re

from bs4 import BeautifulSoup
from simulation.world import finish

NAMES = ("Ada", "Bea", "Carla", "Dino")


def first_game(world, people=2, **setup):
    browsers = [world.browser(name) for name in NAMES[:people]]
    pages = [browsers[0].open(**{"players": people, "target": 3, "level": "beginner", **setup})]
    for seat, one in enumerate(browsers[1:], 1):
        pages.append(one.attend(pages[0].id))
        pages[-1].send("sit", seat=seat, name=one.name)
    pages[0].send("start")
    finish(*pages)
    for page in pages:
        page.send("leave")
        page.close()
    return browsers, pages[0]


def again(browsers, table_id):
    made = browsers[-1].post(f"tables/{table_id}/again")["id"]
    pages = [one.attend(made) for one in browsers]
    assert pages[0].send("start") == "ack"
    finish(*pages)
    return pages[0]


def rows(browser, table_id, selector):
    page = BeautifulSoup(browser.page(f"friends/{table_id}").text, "html.parser")
    for face in page.select(".faces"):
        face.decompose()
    return [row.get_text(" ", strip=True).split() for row in page.select(selector)]


def test_the_record_adds_up_each_persons_and_each_pairs_games(world):
    browsers, first = first_game(world, 4, sides=2)
    games = [first, again(browsers, first.id), again(browsers, first.id)]
    won = [str(sum(side in one.table["winners"] for one in games)) for side in (0, 1)]
    people = {row[0]: row[1:3] for row in rows(browsers[1], first.id, "#by_person tbody tr")}
    assert people == {name: ["3", won[n % 2]] for n, name in enumerate(NAMES)}
    pairs = {row[0]: row[1:5] for row in rows(browsers[2], games[2].id, "#by_pair tbody tr")}
    assert pairs == {"Ada": ["+", "Carla", "3", won[0]], "Bea": ["+", "Dino", "3", won[1]]}
    assert len(rows(browsers[0], first.id, "#past li")) == 3
    [table] = json.loads(browsers[0].get("me/export").files["friends.json"])["tables"]
    assert (len(table["games"]), len(table["record"])) == (3, 6)


def test_playing_again_next_week_keeps_every_seat_and_waits_for_the_word_to_deal(world):
    (ada, bea), first = first_game(world)
    world.restart(7 * 24 * 3600)
    assert re.search(f'data-again="{first.id}".*Play again with them.*Ada', bea.page("").text)
    made = bea.post(f"tables/{first.id}/again")["id"]
    assert ada.post(f"tables/{first.id}/again")["id"] == made
    page = bea.attend(made)
    world.wait(300)
    assert (page.phase, page.you["host"]) == ("lobby", True)
    assert [seat["name"] for seat in page.table["seats"]] == ["Ada", "Bea"]
    assert ada.follow(f"t/{first.id}").you["host"]


def test_a_removal_outlasts_a_month_in_which_nobody_deals(world):
    (ada, bea), first = first_game(world)
    ada.attend(ada.post(f"tables/{first.id}/again")["id"]).send("remove", seat=1)
    world.restart(40 * 24 * 3600)
    world.wait(1)
    assert bea.post(f"tables/{first.id}/again").code == "not_your_table"


def test_someone_who_has_given_up_their_seat_has_no_more_say_at_the_table(world):
    (ada, bea), first = first_game(world)
    made = ada.post(f"tables/{first.id}/again")["id"]
    bea.attend(made).send("leave")
    assert bea.post(f"tables/{first.id}/challenges").code == "not_your_table"


def test_listing_the_next_game_in_the_lobby_does_not_cost_the_friends_their_page(world):
    (ada, _), first = first_game(world)
    assert ada.post("club/join", name="Ada").code == "ok"
    page = ada.attend(ada.post(f"tables/{first.id}/again")["id"])
    page.send("remove", seat=1)
    assert page.send("publish", public=True) == "ack"
    (stranger := world.member("Cy")).post("lobby/seat", table=page.id)
    assert [one.page(f"friends/{first.id}").status for one in (ada, stranger)] == [200, 403]
    assert "Cy" not in str(rows(ada, first.id, "#by_person tr, .same-cards li"))


def test_a_challenge_to_the_table_reaches_its_people_and_shows_their_results(world):
    (ada, bea), first = first_game(world)
    challenge = ada.post(f"tables/{first.id}/challenges")["id"]
    assert "A challenge waits for you" in bea.page("").text
    for one in (challenge, bea.get("challenges/daily")["id"]):
        bea.attend(bea.post(f"challenges/{one}/tables")["id"]).finish()
    assert "A challenge waits for you" not in bea.page("").text
    made = [bea.get(f"challenges/{one}")["you"]["margin"] for one in (challenge, "2027-01-04")]
    shown = rows(ada, first.id, ".same-cards li")
    assert [row[0] for row in shown] == ["Bea", "Ada"] * 2
    assert [round(float(row[1]) - m) for row, m in zip(shown[::2], made, strict=True)] == [0, 0]
    assert shown[1][1:] == ["not", "yet", "played"]


def test_the_page_is_not_for_a_stranger_or_for_someone_who_was_removed(world):
    (ada, bea), first = first_game(world)
    assert world.browser().page(f"friends/{first.id}").status == 403
    assert world.browser().post(f"tables/{first.id}/again").code == "not_your_table"
    ada.attend(ada.post(f"tables/{first.id}/again")["id"]).send("remove", seat=1)
    assert bea.page(f"friends/{first.id}").status == 403
    assert "friends/" not in bea.page("").text


def test_strangers_from_the_lobby_do_not_become_friends(world):
    ada, bea = world.member("Ada"), world.member("Bea")
    made = ada.post("tables", name="Ada", public=True, setup={"players": 2})["id"]
    bea.post("lobby/seat", table=made)
    assert bea.page(f"friends/{made}").status == 403


def test_someone_who_comes_on_a_linked_device_is_one_person_and_an_erased_one_is_gone(world):
    (ada, bea), first = first_game(world)
    phone = world.browser("Bea")
    bea.link_to(phone)
    again([ada, phone], first.id)
    assert [row[1] for row in rows(ada, first.id, "#by_person tbody tr")] == ["2", "2"]
    phone.post("me/erase")
    assert "Bea" not in ada.page(f"friends/{first.id}").text + ada.page("").text


def test_a_family_on_one_device_has_a_record_by_name(world):
    device = world.device()
    page = device.open(players=2, target=3)
    page.send("sit", seat=1, name="Nonna", also=True)
    page.send("start")
    page.finish()
    again([device], page.id)
    people = {row[0]: row[1] for row in rows(device, page.id, "#by_person tbody tr")}
    assert people == {"Ada": "2", "Nonna": "2"}
