import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from clubs import Club, finish, get, post
from servers import ThreadServer
from services import eventually

PAIRS = {"players": 4, "sides": 2, "level": "beginner"}


def spreadsheet(one, path):
    return list(csv.reader(io.StringIO(one.http.get(f"api/{path}").content.decode("utf-8-sig"))))


def test_an_evening_goes_round_by_round_into_the_league(club):
    *people, late = (club.member(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed", "=Flo"))
    path = club.evening(*people, rounds=2, deals=2, automatic=True)
    club.begin(path, 0, *people)
    assert post(late, f"{path}/entry") == "ok"
    assert get(late, path)["you"]["table_id"] is None
    assert sum(seat["bot"] is not None for one in people for seat in one.table["seats"]) == 1
    assert len({one.table["deal"]["turned"] for one in people}) == 1
    first = {one: one.id for one in people}
    finish(*people)
    eventually(lambda: get(late, path)["you"]["table_id"])
    for one in (*people, late):
        one.attend(get(one, path)["you"]["table_id"])
    assert all(
        len({first[one] for one in people if one.id == me.id}) > 1
        for me in people
        if me.id != late.id
    )
    finish(*people, late)
    ended = club.wait(path, "ended")

    totals = dict.fromkeys((one.name for one in (*people, late)), 0)
    for number in range(2):
        for table in get(late, f"{path}/rounds/{number}")["tables"]:
            for seat, name in enumerate(table["names"]):
                if name:
                    totals[name] += sum(deal[seat] for deal in table["scores"])
    scores = {one["name"]: one["score"] for one in ended["standings"]}
    assert scores == pytest.approx(totals, abs=1e-9)
    evening, league = (
        spreadsheet(late, f"{path}/standings.csv"),
        spreadsheet(late, "club/league.csv"),
    )
    assert {row[1]: row[3] for row in evening[1:]} == {row[1]: row[2] for row in league[1:]}
    assert "'=Flo" in [row[1] for row in league]
    eventually(lambda: [club.rating(one).deals for one in (*people, late)] == [4] * 5 + [2])
    assert post(club.member(), f"{path}/entry") == "evening_over"

    report = club.stranger().http.post(
        "api/me/import", content=late.http.get("api/me/export").content
    )
    assert report.json() == {"added": 1, "known": 0, "updated": 0, "diverged": [], "failed": []}
    assert post(club.boss, "club/seasons/2") == post(club.boss, "club/seasons/2") == "ok"
    assert spreadsheet(late, "club/league.csv")[1:] == []
    assert spreadsheet(late, "club/league.csv?season=1") == league


def test_no_route_shows_a_deal_until_every_table_has_played_it(club):
    people = [club.member() for _ in range(4)]
    path = club.evening(*people)
    club.begin(path, 0, *people)
    done = [one for one in people if one.id == people[0].id]
    slow = [one for one in people if one not in done]
    finish(*done)
    me, table = done[0], done[0].id

    def refusals():
        answers = [
            me.http.get(f"api/tables/{table}/file"),
            me.http.get(f"api/tables/{table}/par"),
            me.http.post(f"api/tables/{table}/review"),
            slow[0].http.get(f"t/{table}"),
            club.boss.http.get(f"api/tables/{slow[0].id}/file"),
        ]
        return {answer.status_code == 403 for answer in answers}

    assert refusals() == {True}
    assert club.boss.attend(table).heard[-1]["code"] == "sealed_deal"
    assert [name for name in me.export() if name.startswith("games/")] == []
    shown = get(club.boss, f"{path}/rounds/0")
    assert shown["deals"] == []
    assert not any(one["id"] or one["points"] or one["scores"] for one in shown["tables"])
    assert post(slow[0], f"tables/{slow[0].id}/hint") in ("no_hints", "not_your_turn")
    finish(*slow)
    club.wait(path, "ended")
    assert refusals() == {False}
    assert len(get(me, f"{path}/rounds/0")["deals"][0]["hands"][0]) == 10


def test_an_ended_round_is_played_out_and_the_evening_goes_on(club):
    ada, bo = club.member("Ada"), club.member("Bo")
    path = club.evening(ada, bo, rounds=3, deals=3)
    club.begin(path, 0, ada)
    assert post(club.boss, f"{path}/rounds/0/end") == "ok"
    assert len(ada.finish().table["points"]) == 1
    state = club.wait(path, "interval")
    assert [(one["name"], one["rank"], one["playing"]) for one in state["standings"]] == [
        ("Ada", None, True),
        ("Bo", None, True),
    ]
    assert post(bo, f"{path}/entry", playing=False) == "ok"
    club.begin(path, 1, ada)
    assert post(club.boss, f"{path}/rounds/0/end") == "ok"  # a second press, which is too late
    assert post(club.boss, f"{path}/delete") == "not_now"
    assert any(seat["bot"] for seat in ada.table["seats"])
    assert post(club.boss, f"{path}/end") == "ok"
    assert club.wait(path, "ended")["rounds"] == 2
    assert post(club.boss, f"{path}/delete") == "ok"
    assert spreadsheet(ada, "club/league.csv")[1:] == []


def test_the_clock_ends_a_round_that_nobody_is_playing(club):
    path = club.evening(club.member())
    club.begin(path, 0)
    before = club.server.store.evening(path.split("/")[1]).evening
    club.server.store.change_evening(before, before.model_copy(update={"due": 1}))
    assert club.wait(path, "ended")["standings"][0]["rank"] is None


def test_two_nodes_begin_a_round_once_and_count_it_once(postgres, client):
    url = postgres.new_database()
    with ThreadServer(url, club="C") as one, ThreadServer(url, club="C") as other:
        club = Club(one, client)
        people = [club.member() for _ in range(6)]
        path, bosses = club.evening(*people), [club.boss, client(club.boss.token, other)]
        with ThreadPoolExecutor(2) as threads:
            assert set(threads.map(lambda b: post(b, f"{path}/rounds/0/begin"), bosses)) == {"ok"}
        away = [client(me.token, (one, other)[n % 2]) for n, me in enumerate(people)]
        finish(*(me.attend(get(me, path)["you"]["table_id"]) for me in away))
        assert sum(row["score"] for row in club.wait(path, "ended")["standings"]) == 0
        eventually(lambda: one.store.next_job_due("rate") is None)
        assert {club.rating(me).deals for me in people} == {1}
        assert {
            len(one.store.table_ids([one.store.member_named(me.name).player])) for me in people
        } == {1}


def test_fixed_pairs_are_chosen_or_drawn_and_then_kept(club):
    ada, bo, cy, di = people = [club.member(name) for name in ("Ada", "Bo", "Cy", "Di")]
    path = club.evening(*people, setup=PAIRS, fixed_pairs=True)
    assert post(ada, f"{path}/entry", partner=bo.member) == "ok"
    assert post(cy, f"{path}/entry", partner=bo.member) == "partner_taken"
    assert post(cy, f"{path}/entry", partner=cy.member) == "partner_taken"
    club.begin(path, 0, ada)
    assert ada.table["seats"][(ada.you["seats"][0] + 2) % 4]["name"] == "Bo"
    assert get(di, path)["you"]["partner"] == "Cy"


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"rounds": 0}, "evening_limit"),
        ({"deals": 17}, "evening_limit"),
        ({"fixed_pairs": True}, "pairs_only"),
        ({"name": "a\0"}, "malformed"),
    ],
)
def test_a_wrong_evening_is_refused_with_its_cause(club, options, code):
    assert post(club.boss, "evenings", **options) == code


def test_real_cards_go_through_score_pads_and_corrections_reach_the_league(club):
    def enter(one, side):
        honours = dict.fromkeys(("jack", "ten", "ace", "king", "queen"), side)
        return one.sync().send("enter", deal=0, unit="tricks", taken=[5, 4], honours=honours)

    def league():
        return {row[1]: float(row[2]) for row in spreadsheet(ada, "club/league.csv")[1:]}

    ada = club.member("Ada")
    path = club.evening(ada, setup=PAIRS, real_cards=True)
    assert post(club.boss, f"{path}/rounds/0/begin") == "too_few_people"
    for name in ("Gina", "Pino", "Lina"):
        assert post(club.boss, f"{path}/entries", name=name) == "ok"
    club.begin(path, 0, ada)
    gina, watcher = club.moved(club.server.store.member_named("Gina").id), club.member()
    assert gina.attend(get(gina, path)["you"]["table_id"]).you["host"]
    assert enter(watcher.attend(ada.id), 0) == "host_only"
    own = ada.you["seats"][0] % 2
    assert enter(ada, own) == "ack"
    club.wait(path, "interval")
    assert post(club.boss, f"{path}/end") == "ok"
    club.wait(path, "ended")
    assert get(ada, path)["you"]["score"] == 30 + 2 * (own == 0)
    assert league()["Ada"] == 100
    assert enter(ada, 1 - own) == "host_only"
    assert (
        enter(club.boss.attend(get(club.boss, f"{path}/rounds/0")["tables"][0]["id"]), 1 - own)
        == "ack"
    )
    eventually(lambda: league()["Ada"] == 50)
    assert club.rating(ada).deals == 0
