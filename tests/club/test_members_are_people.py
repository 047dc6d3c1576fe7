"""A name is not a key, and one member is one person."""

import pytest
from simulation.hosts import OWNER_KEY
from simulation.world import finish
from stories import SHORT, begin, evening, friends, league, members, play_round


def key_for(boss, member):
    return boss.post(f"club/members/{member}/unlink")["url"].split("#")[1]


def test_a_stranger_cannot_become_someone_with_no_phone_by_typing_her_name(world):
    boss, stranger = world.organiser(), world.browser()
    path = evening(boss, real_cards=True)
    boss.post(f"{path}/entries", name="Nonna")
    for route in ("club/join", f"{path}/entry", "lobby/seat"):
        assert stranger.post(route, name="nonna").code == "name_in_club"
    assert stranger.post("club/join", name="nonna", take_over=True).code == "name_in_club"
    stranger.post("me/erase")
    assert members(boss) == ["Boss", "Nonna"]


def test_a_members_link_says_whose_it_is_and_works_once(world):
    boss, dario, phone, thief = (
        world.organiser(),
        world.member("Dario"),
        world.browser(),
        world.browser(),
    )
    path = evening(boss, dario)
    [page] = begin(boss, path, dario)
    replaced, key = key_for(boss, dario.member), key_for(boss, dario.member)
    assert thief.post("club/join", name="Dario").code == "name_in_club"
    assert thief.post("club/join", key=replaced, take_over=True).code == "old_club_link"
    assert phone.post("club/join", key=key)["fields"] == {"name": "Dario"}
    assert [phone.post("club/join", key=key, take_over=True).code for _ in "12"] == ["ok"] * 2
    assert thief.post("club/join", key=key, take_over=True).code == "old_club_link"
    assert len(phone.attend(page.id).you["hands"]) == 1
    assert dario.get(path)["you"] is None


def test_a_member_can_be_moved_to_and_fro_between_the_same_two_browsers(world):
    boss, first, second = world.organiser(), world.member("Dario"), world.browser()
    path = evening(boss, first)
    for now, before in [(second, first), (first, second)] * 3:
        assert now.post("club/join", key=key_for(boss, first.member), take_over=True).code == "ok"
        assert (now.get(path)["you"]["name"], before.get(path)["you"]) == ("Dario", None)


def test_the_organisers_link_moves_its_owner_between_two_devices_again_and_again(world):
    first, second = world.organiser(), world.browser()
    key = world.server.database.club_settings().organiser_key
    for now, before in [(second, first), (first, second)] * 3:
        assert now.post("club/join", name="Boss", key=key, take_over=True).code == "ok"
        assert [one.page("club/organise").status for one in (now, before)] == [200, 403]


@pytest.mark.parametrize("way", ["private link", "organiser's link"])
def test_linking_makes_two_members_one_with_both_histories(world, way):
    boss, anna, other, bo = world.organiser(), *map(world.member, ("Anna", "Anna B", "Bo"))
    for one in (anna, other):
        play_round(boss, evening(boss, one, bo), one, bo)
    before = league(boss)
    if way == "private link":
        other.link_to(anna)
    else:
        key = key_for(boss, anna.member)
        assert other.post("club/join", key=key).code == "become_one"
        other.post("club/join", key=key, take_over=True)
    world.wait(5)
    assert members(boss) == ["Anna", "Bo", "Boss"]
    assert boss.post(f"club/members/{other.member}/erase").code == "no_member"
    assert league(boss) == {"Anna": before["Anna"] + before["Anna B"], "Bo": before["Bo"]}
    assert len(other.games()) == world.server.database.member_named("Anna").rating.deals == 2


def test_one_person_with_two_seats_in_a_round_scores_in_one(world):
    boss, anna, other = world.organiser(), world.member("Anna"), world.member("Anna B")
    path = evening(boss, anna, other)
    play_round(boss, path, anna, other)
    other.link_to(anna)
    world.wait(5)
    [row], [table] = boss.get(path)["standings"], boss.get(f"{path}/rounds/0")["tables"]
    assert table["scores"] == [[row["score"], 0]]


def test_entering_a_members_name_asks_whether_it_is_she(world):
    boss, _ = world.organiser(), world.member("Carla")
    path = evening(boss, real_cards=True)
    asked = boss.post(f"{path}/entries", name="carla")
    assert (asked.code, asked["fields"], boss.get(path)["people"]) == (
        "is_it_member",
        {"name": "Carla"},
        0,
    )
    boss.post(f"{path}/entries", name="carla", same_person=True)
    assert [one["name"] for one in boss.get(path)["standings"]] == ["Carla"]


def test_a_clubs_bots_have_no_name_that_a_member_can_have(world):
    boss, ada = world.organiser(), world.member("Ada")
    [page] = begin(boss, evening(boss, ada, setup={"level": "beginner"}), ada)
    assert sorted(seat["name"] for seat in page.table["seats"]) == [
        "Ada",
        "Bot 1",
        "Bot 2",
        "Bot 3",
    ]
    assert world.browser().post("club/join", name="bot 2").code == "name_of_bot"


def test_a_bot_gives_up_its_name_to_a_person_and_is_marked_in_lists_and_reviews(world):
    [host] = friends(world, "Ada", players=3)
    bruno = world.browser().attend(host.id)
    assert host.table["seats"][1]["name"] == "Alba"
    assert (
        bruno.send("claim", seat=2, name="alba") == host.send("admit", seat=2, agree=True) == "ack"
    )
    assert [seat["name"] for seat in host.table["seats"]] == ["Ada", "Amelia", "alba"]
    finish(host, bruno)
    review = host.browser.post(f"tables/{host.id}/review")["id"]
    players = host.browser.get(f"reviews/{review}/deals/0")["players"]
    assert [one["bot"] for one in players] == [None, "beginner", None]
    assert '<bdi>Amelia</bdi><span class="bot"' in host.browser.page("games").text


def test_the_printed_address_signs_the_computers_owner_in(world):
    owner, guest = world.browser(), world.browser()
    owner.page(f"?key={OWNER_KEY}")
    table = owner.open(start=True, **SHORT).id
    owner.post("me/link/replace")
    owner.clear_cookies()
    owner.page("?key=a-guess")
    assert owner.games() == []
    owner.page(f"?key={OWNER_KEY}")
    assert owner.games() == [table]
    own = guest.open(start=True).id  # a browser with games of its own is asked first
    assert guest.page(f"?key={OWNER_KEY}").headers["location"].startswith("device#")
    assert guest.games() == [own]


def test_a_member_who_is_moved_during_the_draw_has_her_hand_in_the_new_browser(world, monkeypatch):
    boss, ada, new = world.organiser(), world.member("Ada"), world.browser()
    path, store = evening(boss, ada), world.server.backend.store
    member, real = world.server.database.member_named("Ada"), store.begin_round

    async def moved_first(*args):
        monkeypatch.undo()
        world.server.sql.execute(
            "UPDATE members SET player = 'heir', linked = 0 WHERE name = 'Ada'"
        )
        await real(*args)

    monkeypatch.setattr(store, "begin_round", moved_first)
    boss.post(f"{path}/rounds/0/begin")
    new.post("club/join", key=key_for(boss, member.id), take_over=True)
    boss.post(f"{path}/rounds/0/begin")
    assert new.attend(new.get(path)["you"]["table_id"]).you["seats"]
    assert ada.games() == []
