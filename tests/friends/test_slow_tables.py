"""A table at a slow pace."""

import json

import pytest
from simulation.world import DAY, World, finish, play_until

from catchten.app.friends.notices import TIME_TO_THINK
from catchten.tables.timers import Timeouts

KEYS = {"p256dh": "B" * 87, "auth": "A" * 22}


def gather(world, people=2, **setup):
    """People at a slow table that has been dealt, with their pages closed."""
    browsers = [world.browser(name) for name in ("Ada", "Bea", "Carla", "Dino")[:people]]
    pages = [browsers[0].open(**{"players": people, "pace": "slow", "level": "beginner", **setup})]
    for seat, one in enumerate(browsers[1:], 1):
        pages.append(one.attend(pages[0].id))
        assert pages[-1].send("sit", seat=seat, name=one.name) == "ack"
    assert pages[0].send("start") == "ack"
    for page in pages:
        page.close()
    return pages[0].id, browsers


def turns(browser):
    return [table["id"] for table in browser.get("me/turns")["tables"]]


def by_turn(browsers):
    """The one who is waited for comes first."""
    return sorted(browsers, key=lambda one: not turns(one))


def visit(browser, table_id):
    page = browser.attend(table_id)
    while page.you["legal"]:
        assert len(page.you["legal"]) > 1
        assert page.send("play", card=page.you["legal"][0]) == "ack"
    page.close()
    browser.world.wait(1)
    return page


def subscribe(browser, life="live"):
    endpoint = f"https://fcm.googleapis.com/{life}/{browser.name}"
    assert browser.post("me/push", endpoint=endpoint, **KEYS).code == "ok"
    return endpoint


@pytest.mark.parametrize(("people", "setup"), [(2, {}), (4, {"sides": 2}), (2, {"players": 5})])
def test_a_game_is_played_to_its_end_by_people_who_never_meet(world, people, setup):
    table_id, browsers = gather(world, people, timer=15, **setup)
    while waited_for := [one for one in browsers if turns(one)]:
        [one] = waited_for
        world.wait(100)
        visit(one, table_id)
    for one in browsers:
        assert one.get("me/record")["games"] == 1
    assert not world.server.sql.execute("SELECT 1 FROM events WHERE body LIKE '%away%'").fetchone()


def test_a_table_that_a_restart_catches_between_two_people_goes_on_by_itself(world):
    table_id, browsers = gather(world, players=6)
    page = by_turn(browsers)[0].attend(table_id)
    world.run(page.command("play", card=page.you["legal"][0]))
    world.restart(60)
    world.until(lambda: any(map(turns, browsers)), 5)


def test_only_an_overdue_seat_can_be_handed_to_a_bot_and_its_owner_takes_it_back():
    with World(timeouts=Timeouts(overdue=1000)) as world:
        table_id, browsers = gather(world)
        late, other = by_turn(browsers)
        world.wait(900)
        world.restart(5 * DAY)  # which is nobody's time
        page = other.attend(table_id)
        assert (page.table["waiting"]["reason"], page.send("hand_over")) == ("card", "not_overdue")
        world.wait(170)
        assert (page.table["waiting"]["reason"], page.send("hand_over")) == ("overdue", "ack")
        assert page.you["legal"]
        assert (turns(late), turns(other)) == ([], [table_id])
        back = late.attend(table_id)
        assert not any(seat["away"] for seat in back.table["seats"])
        play_until(lambda: turns(late), page)


def test_a_seat_is_overdue_after_three_days():
    assert Timeouts().overdue == 3 * DAY


def test_slowing_down_gives_back_a_seat_and_going_live_needs_everyone(world):
    table_id, (ada, bea) = gather(world, pace="live")
    host = ada.attend(table_id)
    world.until(lambda: host.table["seats"][1]["away"])
    setup = host.table["setup"]
    assert host.send("configure", setup=setup | {"pace": "slow", "target": 5}) == "not_now"
    assert host.send("configure", setup=setup | {"pace": "slow"}) == "ack"
    play_until(lambda: turns(bea), host)
    world.wait(600)
    assert turns(bea) == [table_id]
    assert host.send("configure", setup=setup) == "not_all_here"
    guest = bea.attend(table_id)
    assert guest.send("configure", setup=setup) == "host_only"
    assert host.send("configure", setup=setup) == "ack"
    assert turns(bea) == []
    finish(host, guest)


def test_a_rated_table_is_never_slow(world):
    page = world.member("Ada").open(rated=True, pace="slow")
    assert page.table["setup"]["pace"] == "live"


def test_coming_back_gives_each_missed_card_and_no_other_hand(world):
    table_id, browsers = gather(world, 4)
    first = by_turn(browsers)[0]
    page = first.attend(table_id)
    page.send("play", card=page.you["legal"][0])
    page.close()
    while not turns(first):
        visit(by_turn(browsers)[0], table_id)
    missed, now = first.get(f"tables/{table_id}/missed")["updates"], first.attend(table_id)
    left = [sum(one["table"]["deal"]["cards_left"]) for one in missed]
    assert left == list(range(left[0], sum(now.table["deal"]["cards_left"]) - 1, -1))
    assert len(left) > 1
    assert {seat for one in missed for seat in one["you"]["hands"]} == {str(now.you["seats"][0])}
    assert len(now.table["tricks"]) == now.table["deal"]["tricks_done"] > 0
    assert first.get(f"tables/{table_id}/missed?after={now.table['seq']}")["updates"] == []
    assert world.browser("A stranger").get(f"tables/{table_id}/missed")["updates"] == []


def test_the_home_page_lists_the_tables_that_wait_and_a_linked_device_has_them(world):
    table_id, browsers = gather(world)
    late, other = by_turn(browsers)
    phone = world.browser()
    phone.link_to(late)
    assert turns(phone) == [table_id]
    assert ["Your turn" in one.page("").text for one in (phone, other)] == [True, False]


def test_a_slow_rematch_deals_at_once_with_everyone_in_their_seat(world):
    table_id, browsers = gather(world, target=3)
    while any(map(turns, browsers)):
        visit(by_turn(browsers)[0], table_id)
    page = browsers[1].attend(table_id)
    assert page.send("rematch") == "ack"
    assert sorted(map(turns, browsers)) == [[], [page.table["rematch"]]]


def test_an_erased_player_is_waited_for_no_longer(world):
    table_id, browsers = gather(world)
    late, other = by_turn(browsers)
    subscribe(late)
    assert late.post("me/erase").code == "ok"
    world.wait(1)
    assert turns(other) == [table_id]
    assert not world.server.sql.execute("SELECT 1 FROM subscriptions").fetchone()


def test_a_player_is_told_once_of_each_turn_in_their_language(world):
    table_id, browsers = gather(world)
    world.wait(1)
    first, second = by_turn(browsers)
    second.language = "it"
    endpoint = subscribe(second)
    visit(first, table_id)
    world.restart(60)
    world.wait(600)
    notice = {"title": "Tocca a te", "body": f"Whist scozzese con {first}", "path": f"t/{table_id}"}
    assert world.server.notices == [(endpoint, notice)]
    assert json.loads(second.get("me/export").files["friends.json"])["notices"] == [
        {"endpoint": endpoint, "language": "it"}
    ]


def test_a_player_who_has_the_table_open_is_told_only_if_they_do_not_play(world):
    table_id, browsers = gather(world)
    first, second = by_turn(browsers)
    subscribe(second)
    second.attend(table_id)
    visit(first, table_id)
    world.wait(TIME_TO_THINK - 10)
    assert world.server.notices == []
    world.wait(20)
    assert len(world.server.notices) == 1


def test_a_dead_subscription_is_dropped_and_so_is_that_of_a_browser_that_signs_out(world):
    table_id, browsers = gather(world)
    first, second = by_turn(browsers)
    subscribe(second, "dead")
    subscribe(first)
    visit(first, table_id)
    first.post("me/sign-out")
    assert len(world.server.notices) == 1
    assert not world.server.sql.execute("SELECT 1 FROM subscriptions").fetchone()


def test_a_host_who_is_away_is_told_that_the_table_is_full(world):
    ada = world.browser()
    subscribe(ada)
    (host := ada.open(players=2, pace="slow")).close()
    world.browser().attend(host.id).send("sit", seat=1, name="Bea")
    world.wait(1)
    assert [one["title"] for _, one in world.server.notices] == ["Everyone is seated: you can deal"]


def test_the_players_of_an_evening_are_told_of_their_round(world):
    boss, people = world.organiser(), [world.member(name) for name in ("Ada", "Bea", "Carla")]
    path = f"evenings/{boss.post('evenings', setup={'players': 2})['id']}"
    endpoints = [subscribe(one) for one in people]
    for one in people[:2]:
        one.post(f"{path}/entry")
    boss.post(f"{path}/rounds/0/begin")
    world.wait(2)
    table = f"t/{people[0].get(path)['you']['table_id']}"
    told = sorted((to, one["title"], one["path"]) for to, one in world.server.notices)
    assert told == [(to, "The round begins", table) for to in endpoints[:2]]


@pytest.mark.parametrize(
    "endpoint",
    [
        "http://fcm.googleapis.com/fcm/send/a",
        "https://127.0.0.1/a",
        "https://fcm.googleapis.com.whist.test/a",
        "https://fcm.googleapis.com@whist.test/a",
        "https://whist.test/fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://whist.test\\.push.apple.com/a",
        "https://fcm.googleapis.com/a\nb",
    ],
)
def test_an_address_that_is_no_known_push_service_is_refused(world, endpoint):
    assert world.browser().post("me/push", endpoint=endpoint, **KEYS).code == "unknown_push_service"


def to_the_end(table_id, browsers):
    while any(map(turns, browsers)):
        visit(by_turn(browsers)[0], table_id)


def test_a_game_that_ended_unseen_stays_at_home_and_its_link_leads_to_its_end(world):
    table_id, (ada, bea) = gather(world, target=3)
    to_the_end(table_id, [ada, bea])
    bea.attend(table_id).send("rematch")
    assert f"game-{table_id}" in ada.page("").text
    page = ada.follow(f"t/{table_id}")
    assert (page.id, page.send("ready")) == (table_id, "ack")
    assert f"game-{table_id}" not in ada.page("").text
    assert ada.follow(f"t/{table_id}").id == page.table["rematch"]


def test_anyone_seated_deals_at_a_full_slow_table_but_not_at_one_with_a_free_seat(world):
    host = world.browser().open(players=3, pace="slow")
    host.close()
    bea, carla = (world.browser().attend(host.id) for _ in range(2))
    bea.send("sit", seat=1, name="Bea")
    assert (bea.you["can_deal"], bea.send("start")) == (False, "host_only")
    carla.send("sit", seat=2, name="Carla")
    assert (bea.you["can_deal"], bea.send("start")) == (True, "ack")


def test_someone_whose_seat_a_bot_has_keeps_the_table_at_the_next_game():
    with World(timeouts=Timeouts(overdue=10)) as world:
        table_id, browsers = gather(world, target=3)
        late, other = by_turn(browsers)
        page = other.attend(table_id)
        world.wait(11)
        page.send("hand_over")
        page.finish().send("rematch")
        assert turns(other) == [page.table["rematch"]]
        assert page.table["rematch"] in late.games()


def test_an_imported_slow_game_stands_still_so_that_a_later_export_replaces_it(world):
    table_id, browsers = gather(world)
    first, second = by_turn(browsers)
    elsewhere = world.browser()
    elsewhere.post("me/import", second.export())
    world.wait(40)
    visit(first, table_id)
    assert elsewhere.post("me/import", second.export())["updated"] == 1


def test_a_quick_game_is_never_at_a_slow_table(world):
    slow = world.member("Ada").post("tables", public=True, setup={"pace": "slow"})["id"]
    assert world.member("Bea").post("lobby/seat")["id"] != slow
