import time
from concurrent.futures import ThreadPoolExecutor

from clubs import TWO, Club, finish, get, post
from servers import ThreadServer
from services import eventually

from catchten.app.club import lobby


def opened(one, setup=TWO, **options):
    body = {"name": "Host", "setup": setup, "public": True, **options}
    return one.http.post("api/tables", json=body).json()["id"]


def seated(one, **body):
    return one.http.post("api/lobby/seat", json=body).json()["id"]


def listed(one):
    return [table["id"] for table in get(one, "lobby")["tables"]]


def test_only_public_tables_with_a_free_seat_are_listed(client, database):
    with ThreadServer(database) as server:
        host, guest = client(at=server), client(at=server)
        private, public = opened(host, public=False), opened(host)
        assert listed(guest) == [public]
        assert post(guest, "lobby/seat", table=private, name="Bo") == "no_free_seat"
        assert guest.attend(public).send("sit", seat=1, name="Bo") == "ack"
        assert listed(guest) == []
        guest.send("leave")
        assert listed(guest) == [public]
        assert guest.send("publish", public=False) == "host_only"
        host.attend(public).send("publish", public=False)
        host.attend(private).send("publish", public=True)
        assert listed(guest) == [private]
        host.send("start")
        assert listed(guest) == []
        eventually(lambda: get(guest, "lobby")["people"] == 2)


def test_a_table_leaves_the_lobby_with_its_people_and_comes_back_with_them(club, monkeypatch):
    monkeypatch.setattr(lobby, "_BEAT", 0.05)
    ada = club.member()
    table = opened(ada)
    club.server.store.keep_listed([table], time.time() - 1)
    assert listed(ada) == []
    ada.attend(table)
    eventually(lambda: listed(ada) == [table])


def test_quick_matches_fill_one_table_which_then_deals_by_itself(club):
    people = [club.member() for _ in range(5)]
    with ThreadPoolExecutor(4) as threads:
        [table] = set(threads.map(seated, people[:4]))
    people[0].attend(table).until(lambda: people[0].table["phase"] == "playing")
    assert {seat["name"] for seat in people[0].table["seats"]} == {one.name for one in people[:4]}
    assert seated(people[4]) == seated(people[4]) != table


def test_two_who_wait_apart_are_brought_together(club):
    ada, bo = club.member(), club.member()
    first, second = opened(ada, {}), opened(bo, {})
    assert (seated(bo), listed(bo)) == (first, [first])
    assert second not in bo.page("games")


def test_at_a_public_table_people_sit_under_their_club_names(club):
    ada, bo, stranger = club.member("Ada"), club.member("Bo"), club.stranger()
    table = opened(ada, {})
    assert bo.attend(table).send("sit", seat=1, name="Boss") == "ack"
    assert stranger.attend(table).send("sit", seat=2, name="boss") == "name_in_club"
    assert stranger.send("sit", seat=2, name="Cy") == "ack"
    assert get(bo, "lobby")["tables"][0]["names"] == ["Ada", "Bo", "Cy"]
    assert ada.open("Boss").send("publish", public=True) == "ack"
    assert ada.table["seats"][0]["name"] == "Ada"


def test_an_organiser_closes_the_clubs_tables_and_no_other(club):
    ada = club.member()
    waiting, private, playing = opened(ada), opened(ada, public=False), opened(ada, start=True)
    ada.attend(playing).play()
    results = [post(club.boss, f"tables/{one}/close") for one in (waiting, private, playing)]
    assert results == ["ok", "no_table", "ok"]
    assert listed(ada) == []
    assert ada.until(lambda: ada.table["phase"] == "finished").table["stopped"]
    assert get(ada, "me/record")["games"] == 0


def test_a_rated_game_has_no_help_and_no_way_out_and_counts_once(database, client):
    with ThreadServer(database, club="C") as one, ThreadServer(database, club="C") as other:
        club = Club(one, client)
        ada, bo = club.member(), club.member()
        table = opened(ada, {**TWO, "target": 15, "hints": True}, rated=True)
        assert ada.attend(table).send("sit", seat=1, name="Me too", also=True) == "not_when_rated"
        bo.attend(seated(bo))
        assert ada.send("start") == "ack"
        first = ada if ada.you["legal"] else bo
        assert post(first, f"tables/{table}/hint") == "no_hints"
        first.play()
        assert first.send("undo") == "nothing_to_undo"
        assert ada.send("remove", seat=1) == "not_when_rated"
        assert post(ada, f"tables/{table}/drop") == "cannot_drop"
        finish(ada, bo)
        assert ada.send("rematch") == "ack"
        eventually(lambda: other.store.next_job_due("rate") is None)
        assert club.rating(ada).deals == club.rating(bo).deals == len(ada.table["points"])
        assert round(club.rating(ada).mu + club.rating(bo).mu) == 3000
        assert bo.attend(ada.table["rematch"]).table["rated"]
        assert "(provisional)" in ada.page("club/ratings")
