"""A record tells the truth, and can be taken to another server."""

import io
import json
import re
import time
import zipfile

import pytest
from bs4 import BeautifulSoup
from helpers import dealt, load, play_randomly, whole_game
from servers import ThreadServer, lay_table, player_of

from catchten import Game, Rules, records
from catchten.app.games import history
from catchten.server import pool
from catchten.tables import events as e
from catchten.tables.log import replay, to_writes
from catchten.tables.table import Table

WON = load("classic-4")  # by the second seat's side


def record(me):
    found = me.http.get("api/me/record").json()
    return found["games"], found["won"]


def rows(me, path="games"):
    return re.findall(r'href="t/(\w+)', me.http.get(path).text)


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def imported(me, files):
    return me.http.post("api/me/import", content=zipped(files)).json()


@pytest.fixture
def other_server(database):
    with ThreadServer(database) as running:
        yield running


def test_only_games_played_alone_to_the_end_and_unaided_count(other_server, client):
    store, me = other_server.store, client(at=other_server)
    lay_table(store, WON, None, me.token)
    lay_table(store, WON, me.token)
    lay_table(store, WON, me.token, me.token)
    lay_table(store, WON.undo(1), None, me.token)
    almost, card = WON.undo(1), len(WON.undo(1).last_deal.plays)
    rest = [e.Played(card=str(one)) for _, one in WON.last_deal.plays[card:]]
    for aid in (
        e.Hinted(seat=1),
        e.Away(player=player_of(me.token), away=True),
        e.Substituted(seat=0, level="beginner"),
    ):
        table = lay_table(store, almost, None, me.token)
        store.append(to_writes(replay(Table(table), store.log(table)), [aid, *rest], time.time()))
    assert record(me) == (2, 1)
    assert len(rows(me)) == 7
    assert sorted(re.findall(r"not counted: ([^<]*)", me.page("games"))) == [
        "a bot played for you",
        "weaker bots stepped in",
        "with hints or undo",
    ]


def test_a_game_lost_in_the_count_out_names_who_got_there_first(server, client):
    me = client()
    lay_table(server.store, load("italian-6"), None, me.token)
    page = BeautifulSoup(me.page("games"), "html.parser")
    assert page.select_one(".winner").get_text(" ", strip=True) == "Flora ★ 43"
    assert page.select_one(".side bdi").text == "Bruno"  # the player's own side comes first
    assert "decided by who reached 41 first" in page.text


def test_unfinished_games_stand_in_order_of_last_play_and_can_be_dropped(server, client):
    me, friend, game = client(), client(), dealt(Rules(2), "AS", turned="7H")
    first, second = (
        lay_table(server.store, game, me.token, *more) for more in ([friend.token], [])
    )
    assert rows(me, "") == [second, first]
    me.attend(first).play()
    assert rows(me, "") == [first, second]
    assert friend.http.post(f"api/tables/{second}/drop").status_code == 204
    assert rows(me, "") == [first, second]
    for table in (first, second):
        assert me.http.post(f"api/tables/{table}/drop").status_code == 204
    assert (rows(me), me.http.get(f"t/{second}").status_code) == ([], 404)
    assert (friend.attend(first).table["seats"][0]["bot"], friend.you["host"]) == ("beginner", True)
    lost = lay_table(server.store, WON, me.token)
    assert me.http.post(f"api/tables/{lost}/drop").json()["code"] == "not_now"


def test_visiting_a_finished_game_does_not_change_its_date(server, client):
    me = client()
    table = lay_table(server.store, WON, me.token)
    [before] = server.store.listings([table])
    assert me.attend(table).send("rematch") == me.send("leave") == "ack"
    assert server.store.listings([table])[0].updated == before.updated


def test_a_long_history_comes_in_pages(server, client):
    me, game = client(), load("target-21")
    tables = [lay_table(server.store, game, me.token) for _ in range(history.PAGE + 2)][::-1]
    assert (rows(me), rows(me, "games?past=2")) == (tables[: history.PAGE], tables[history.PAGE :])
    assert record(me)[0] == len(tables)


def test_an_export_is_dated_in_the_players_zone(server, client):
    me = client()
    lay_table(server.store, WON, me.token)
    [result] = json.loads(me.export(zone="Asia/Kolkata")["results.json"])
    assert (result["date"][-6:], result["date"][:10] in result["file"]) == ("+05:30", True)
    assert me.export(zone="../nowhere")


def test_an_export_moves_a_player_to_another_server_and_importing_twice_adds_nothing(
    server, other_server, client
):
    me, there = client(), client(at=other_server)
    lay_table(server.store, WON, None, me.token, "friend")
    me.http.post(f"api/tables/{lay_table(server.store, whole_game(Rules(5), 1), me.token)}/review")
    going = play_randomly(Game(Rules(2, ruleset="classic")).deal(3), 3, 16)
    lay_table(server.store, going, *[me.token if seat == going.turn else None for seat in (0, 1)])
    me.http.post("api/lessons")
    me.http.post("api/pads", json={"names": list("ABCD")})
    me.open("Ada").http.post(
        "api/me/profile", json={"settings": {"four_colours": True, "auto_play": True}}
    )
    there.http.post("api/me/profile", json={"settings": {"auto_play": False}})
    files = me.export()

    assert imported(there, files) == {
        "added": 7,
        "known": 0,
        "updated": 0,
        "diverged": [],
        "failed": [],
    }
    for who, again in ((there, files), (me, files), (me, there.export()), (there, there.export())):
        assert imported(who, again) == {
            "added": 0,
            "known": 7,
            "updated": 0,
            "diverged": [],
            "failed": [],
        }
    assert there.http.get("api/me/record").json() == me.http.get("api/me/record").json()
    assert there.http.get("api/me/profile").json()["settings"] == {
        "four_colours": True,
        "auto_play": False,
    }
    games = {name: records.loads(data).game for name, data in files.items() if "games/" in name}
    assert {name: records.loads(there.export()[name]).game for name in games} == games
    for table in rows(there):
        if there.attend(table).table["phase"] == "playing":
            assert there.finish().table["winners"]
    assert record(there) == record(me)  # the unseen cards were dealt anew


def test_an_import_that_was_packed_again_in_a_folder_reads_and_a_bad_game_is_named(server, client):
    me = client()
    for _ in range(3):
        lay_table(server.store, WON, me.token)
    files = me.export()
    spoilt, missing, _ = (name for name in files if "games/" in name)
    files[spoilt] = files[spoilt].replace(b"dealer", b"daeler")
    report = imported(
        client(), {f"catchten/{n}": data for n, data in files.items() if n != missing}
    )
    assert (report["added"], [one["file"] for one in report["failed"]]) == (1, [spoilt, missing])
    assert "did you mean dealer?" in report["failed"][0]["message"]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", "bad_export"),
        (b"format = 1", "bad_export"),
        (zipped({"photo.jpg": "x"}), "bad_export"),
        (zipped({"results.json": '{"file": 1}'}), "bad_results"),
        (zipped({"results.json": "[]", "big": bytes(200_000_001)}), "export_too_large"),
    ],
    ids=["empty", "a game file", "another zip", "bad results", "unpacks too large"],
)
def test_what_is_no_export_is_refused_with_its_cause(client, body, code):
    assert client().http.post("api/me/import", content=body).json()["code"] == code


def test_a_weaker_bots_card_is_told_at_the_table_and_in_both_logs(
    server, client, monkeypatch, caplog
):
    monkeypatch.setattr(server.backend.pool, "_backlog", 2 * pool.CROWDED * 1000)
    monkeypatch.setattr(server.backend.pool, "_warned_at", -float("inf"))
    me = client()
    me.attend(
        lay_table(
            server.store, dealt(Rules(2), "AS", "6S 7S", turned="7H"), me.token, level="master"
        )
    )
    me.send("play", card="AS")
    assert me.until(lambda: me.table["substituted"]).table["substituted"][1:] == [1, "veteran"]
    assert any('"substituted"' in entry.body for entry in server.store.log(me.id))
    assert "veteran played a card for master" in caplog.text


def test_a_later_export_of_an_unfinished_game_brings_its_progress(server, other_server, client):
    me, there = client(), client(at=other_server)
    lay_table(server.store, play_randomly(Game(Rules(2, target=200)).deal(3), 3), me.token)
    files = me.export()
    [result] = json.loads(files["results.json"])
    earlier = {
        "results.json": json.dumps([{**result, "totals": [0, 0]}]),
        result["file"]: files[result["file"]].split(b"[[deals]]")[0],
    }
    reports = [imported(there, one) for one in (earlier, files, earlier)]
    assert [(one["added"], one["updated"]) for one in reports] == [(1, 0), (0, 1), (0, 0)]


@pytest.mark.parametrize("profile", [json.dumps({"settings": {"setup": {"players": 9}}}), "{cut"])
def test_bad_settings_in_an_export_are_reported_beside_its_games(server, client, profile):
    me = client()
    lay_table(server.store, WON, me.token)
    report = imported(client(), {**me.export(), "profile.json": profile})
    assert (report["added"], [one["file"] for one in report["failed"]]) == (1, ["profile.json"])


def test_an_import_skips_a_later_releases_setting_and_keeps_tries_at_own_mistakes(client):
    me, own = client(), {"settings": {"theme": "dark", "sound": False}, "solved": ["0123abcd"]}
    files = {"results.json": b"[]", "profile.json": json.dumps(own).encode()}
    assert imported(me, files)["failed"] == []
    kept = me.http.get("api/me/profile").json()
    assert (kept["settings"], kept["solved"]) == ({"sound": False}, ["0123abcd"])
