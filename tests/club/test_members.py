import json
import re
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from clubs import TWO, finish, get, post
from helpers import catchten
from servers import ProcessServer
from services import eventually

from catchten.app.club import members, organising
from catchten.app.club.model.members import Member, Rating
from catchten.server.routes import ROUTES


def test_a_server_with_no_club_shows_none_of_it(client):
    me = client()
    assert "club" not in me.page("") + me.page("games")
    assert "data-club" not in me.http.get("").text
    assert [me.http.get(path).status_code for path in ("club", "club/league", "e/abc")] == [404] * 3
    assert post(me, "club/join", name="Ada") == post(me, "tables", rated=True) == "no_club"


def test_serve_prints_the_organisers_link_until_it_is_used_and_a_command_shows_it(tmp_path, client):
    def key():
        line = next(line for line in server.process.stdout if "organisers of Il Circolo" in line)
        return line.split("club#")[1].strip()

    with ProcessServer("serve", "--club", "Il Circolo", "--database", tmp_path / "db") as server:
        first, me = key(), client(at=server)
        assert post(me, "club/join", name="Ada", key=first) == "ok"
        assert post(me, "club", replace="organiser") == "ok"
        assert post(client(at=server), "club/join", name="Bo", key=first) == "old_club_link"
        server.kill()
        server.start()
        words = server.process.stdout.readline().partition(": catchten ")[2].split()
        shown = catchten(*words, "--database", tmp_path / "db")
        assert shown.stdout.strip() == get(me, "club/links/organiser")["url"]


def test_every_organisers_route_and_page_refuses_everyone_else(club):
    member, former = club.member(), club.member()
    for change in ({"organiser": True}, {"barred": True}):
        assert post(club.boss, f"club/members/{former.member}", **change) == "ok"
    values = {"member_id": member.member, "evening_id": club.evening().split("/")[1]}
    values |= {"number": 1, "kind": "organiser", "table_id": "0" * 20}
    assert all(one.check for one in ROUTES if one.use_case.__module__ == organising.__name__)
    for one in (member, former, club.stranger()):
        for route in (
            one for one in ROUTES if one.check is members.organiser and "/api/" in one.path
        ):
            answer = one.http.request(route.method, route.path.format(**values)[1:], json={})
            assert (answer.status_code, answer.json()["code"]) == (403, "organisers_only")
        assert {one.http.get(f"club/{page}").status_code for page in ("organise", "evening")} == {
            403
        }


def test_names_are_unique_as_they_are_seen_and_stay_text(club):
    ada, bo = club.member("Ada <i>"), club.member("Bo")
    assert post(club.stranger(), "club/join", name="ADA<i>\u200b") == "name_in_club"
    assert post(ada, "club/join", name="Other") == "ok"
    assert post(club.boss, f"club/members/{bo.member}", name="ada <I>") == "name_in_club"
    assert post(club.boss, f"club/members/{bo.member}", name="Bruno") == "ok"
    page = club.boss.page("club/organise")
    assert re.findall("<summary><bdi>(.*?)<", page) == ["Ada &lt;i&gt;", "Boss", "Bruno"]
    assert "Circolo &lt;b&gt;" in page
    assert "<summary><bdi>" not in club.boss.page("club/organise?find=%25")


def test_a_club_by_invitation_shows_strangers_nothing_and_takes_either_link(club):
    path, stranger = club.evening(name="Secret night"), club.stranger()
    post(club.boss, "club", open=False)
    for refused in ("api/lobby", "club/league", "club/ratings", "api/club/league.csv"):
        assert stranger.http.get(refused).status_code == 403
    assert "Secret night" not in stranger.page("club")
    for route in ("club/join", "lobby/seat"):
        assert post(stranger, route, name="Ada") == "invitation_only"
    key = get(club.boss, "club/links/invitation")["url"].split("#")[1]
    assert "Secret night" in club.member("Ada", key).page("club")
    post(club.boss, "club", replace="invitation")
    assert post(stranger, "club/join", name="Bo", key=key) == "old_club_link"
    assert post(stranger, f"{path}/entry", name="Bo") == "ok"


def test_a_barred_member_loses_their_seats_until_readmitted(club):
    ada = club.member()
    path = club.evening(ada)
    assert post(ada, "lobby/seat") == "ok"
    post(club.boss, f"club/members/{ada.member}", barred=True)
    assert get(club.boss, "lobby")["tables"] == []
    assert not get(ada, path)["you"]["playing"]
    assert post(ada, "lobby/seat") == post(ada, f"{path}/entry") == "barred_from_club"
    post(club.boss, f"club/members/{ada.member}", barred=False)
    assert post(ada, f"{path}/entry") == "ok"
    assert post(club.boss, f"club/members/{club.boss.member}", barred=True) == "not_yourself"


def test_membership_follows_a_private_link(club):
    ada, laptop = club.member("Ada"), club.stranger()
    key = get(laptop, "me/link")["url"].split("#")[1]
    assert post(ada, "me/link", key=key) == "ok"
    assert "You are Ada" in laptop.page("club")
    assert json.loads(laptop.export()["club.json"])["name"] == "Ada"


@pytest.mark.parametrize("by_organiser", [False, True])
def test_erasing_a_member_removes_the_name_and_leaves_the_others_results(club, by_organiser):
    people = [club.member(name) for name in ("Secretia", "Bo", "Cy", "Di", "Ed", "Flo")]
    path = club.evening(*people, setup=TWO)
    club.begin(path, 0, *people)
    finish(*people)
    before = club.wait(path, "ended")["standings"], get(club.boss, f"{path}/rounds/0")
    assert post(club.boss, f"tables/{people[0].id}/review") == "ok"
    route = f"club/members/{people[0].member}/erase" if by_organiser else "me/erase"
    assert post(club.boss if by_organiser else people[0], route) == "ok"
    club.server.store.recount(path.split("/")[1])
    after = get(club.boss, path)["standings"], get(club.boss, f"{path}/rounds/0")
    assert json.dumps(after) == json.dumps(before).replace("Secretia", "")
    assert "Former member" in club.boss.page("club/league")
    with club.server.store.transaction() as connection:
        assert "secretia" not in "".join(connection.connection.iterdump()).lower()


def test_a_name_that_an_organiser_entered_goes_to_one_person_and_brings_no_powers(club):
    post(club.boss, f"{club.evening(real_cards=True)}/entries", name="Gina")
    gina = club.server.store.member_named("Gina").id
    assert post(club.boss, f"club/members/{gina}", organiser=True) == "not_linked"
    key = club.boss.http.post(f"api/club/members/{gina}/unlink").json()["url"].split("#")[1]
    with ThreadPoolExecutor(4) as threads:
        told = threads.map(
            lambda _: post(club.stranger(), "club/join", key=key, take_over=True), range(4)
        )
    assert sorted(told) == ["ok"] + ["old_club_link"] * 3


def test_an_organisers_erasure_reaches_the_rematch_of_a_public_table(club):
    ada, body = club.member("Secretia"), {"setup": {**TWO, "target": 1}, "start": True}
    ada.attend(ada.http.post("api/tables", json={**body, "public": True}).json()["id"])
    ada.finish().send("rematch")
    post(club.boss, f"club/members/{ada.member}/erase")
    assert "Secretia" not in ada.page("games")


def test_a_member_who_has_lost_their_browser_gets_the_name_and_places_back(club):
    ada, bo, phone = club.member(), club.member(), club.stranger()
    path = club.evening(ada, bo)
    club.begin(path, 0, ada, bo)
    finish(ada, bo)
    club.wait(path, "ended")
    private, place = ada.open().id, get(ada, path)["you"]
    assert post(phone, "club/join", name=ada.name) == "name_in_club"
    for _ in range(2):  # and again, a year later
        phone = club.moved(ada.member)
        assert (get(phone, path)["you"], get(ada, path)["you"]) == (place, None)
        assert private not in phone.page("games")
    assert private in ada.page("games")


def test_a_member_who_is_moved_in_mid_round_plays_on_and_can_still_be_erased(club):
    ada, bo = club.member("Moviola"), club.member()
    path = club.evening(ada, bo)
    club.begin(path, 0, ada, bo)
    table, hands = ada.id, ada.you["hands"]
    phone = club.moved(ada.member)
    assert phone.attend(get(phone, path)["you"]["table_id"]).you["hands"] == hands
    assert ada.http.get(f"t/{table}").status_code != 200
    finish(phone, bo)
    club.wait(path, "ended")
    assert "Moviola" in bo.page("games")
    eventually(lambda: club.rating(ada).deals == 1)
    assert post(club.boss, f"club/members/{ada.member}/erase") == "ok"
    assert not any("Moviola" in entry.body for entry in club.server.store.log(table, 0))


def test_the_organisers_link_takes_a_name_over_only_when_asked_to(club):
    ada, phone, settings = club.member(), club.stranger(), club.server.store.club_settings()
    join = partial(post, phone, "club/join", name=ada.name)
    assert join(key=settings.invitation_key, take_over=True) == "name_in_club"
    assert join(key=settings.organiser_key) == "take_over_name"
    assert join(key=settings.organiser_key, take_over=True) == "ok"
    moved = club.server.store.member_named(ada.name)
    assert (moved.id, moved.organiser, post(phone, "club", open=True)) == (ada.member, True, "ok")


def test_a_barred_member_cannot_open_a_rated_table_by_a_rematch(club):
    ada = club.member()
    body = {"setup": {**TWO, "target": 1}, "rated": True, "start": True}
    ada.attend(ada.http.post("api/tables", json=body).json()["id"]).finish()
    assert post(club.boss, f"club/members/{ada.member}", barred=True) == "ok"
    assert ada.send("rematch") == "barred_from_club"


def test_members_whose_ratings_read_the_same_share_a_place(club):
    for n, mu in enumerate((1600, 1500.2, 1499.9, 1400)):
        member = Member(f"{n:020}", f"{n:064}", f"M{n}", rating=Rating(mu, 50, 9))
        club.server.store.add_member(member)
    assert re.findall(r"<tr><td>(\d+)<", club.boss.page("club/ratings")) == ["1", "2", "2", "4"]
