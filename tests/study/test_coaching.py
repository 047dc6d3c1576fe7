import io
import json
import re
import sqlite3
import zipfile

import pytest
from helpers import RECORDS, dealt, load, play, play_randomly, rearranged, whole_game
from servers import lay_table, new_token

from catchten import Game, Rules, records

ALL_TO_FIRST = dict.fromkeys(("jack", "ten", "ace", "king", "queen"), 0)


def hint(who):
    return who.http.post(f"api/tables/{who.id}/hint").json()


def test_a_hint_does_not_depend_on_unseen_cards(server, client):
    me, game = client(), play_randomly(dealt(Rules(4, 2), "JH", turned="7H"), 1, 4)
    tokens = [me.token if seat == game.turn else None for seat in range(4)]
    first, second = (
        hint(me.attend(lay_table(server.store, one, *tokens)))
        for one in (game, rearranged(game, game.turn, 1))
    )
    assert first == second
    assert first["card"] in me.you["legal"]


@pytest.mark.parametrize("allowed", [False, True])
def test_among_people_hints_are_an_option_that_all_can_see(server, client, allowed):
    a, b = client(), client()
    table = lay_table(
        server.store, dealt(Rules(2), "JH", turned="7H"), a.token, b.token, hints=allowed
    )
    assert hint(b.attend(table))["code"] == "not_your_turn"
    assert ("card" in hint(a.attend(table))) == allowed == b.table["setup"]["hints"]
    assert bool(b.sync().table["hinted"]) == allowed


def test_a_review_holds_no_deal_that_is_still_being_played(server, client):
    me, game = client(), play_randomly(Game(Rules(4, 2, target=99)).deal(1), 1)
    table = lay_table(server.store, play_randomly(game.deal(1), 1, 9), me.token)
    review = me.http.post(f"api/tables/{table}/review").json()["id"]
    assert len(me.http.get(f"api/reviews/{review}/deals/0").json()["frames"]) == 37
    for path in ("deals/1", "deals/-1", "deals/1/seats/1/cards/0"):
        assert me.http.get(f"api/reviews/{review}/{path}").json()["code"] == "not_reviewable"
    assert me.http.get(f"api/reviews/{review}/deals/0/seats/0/cards/-1").status_code == 400
    assert table not in me.http.get(f"review/{review}").text
    first = lay_table(server.store, Game(Rules()).deal(1), me.token)
    assert me.http.post(f"api/tables/{first}/review").json()["code"] == "nothing_to_review"


def test_play_on_starts_from_the_cards_and_totals_of_the_time(client):
    me, game = client(), load("classic-4")
    review = me.http.post("api/reviews", content=(RECORDS / "valid/classic-4.toml").read_bytes())
    start = {"deal": 1, "seat": game.deals[1].plays[9][0], "cards_played": 9, "level": "beginner"}
    me.attend(me.http.post(f"api/reviews/{review.json()['id']}/table", json=start).json()["id"])
    assert (me.table["totals"], me.table["deal"]["tricks_done"]) == ([4, 28], 2)
    assert me.finish().table["winners"]


def open_pad(me, players=4, **setup):
    new = {"setup": {"players": players, **setup}, "names": list("ABCDEFGH"[:players]), "dealer": 1}
    return me.attend(me.http.post("api/pads", json=new).json()["id"])


def enter(me, deal, taken, unit="tricks", long_trick=None, **honours):
    honours = {**ALL_TO_FIRST, **honours}
    return me.send(
        "enter", deal=deal, unit=unit, taken=taken, long_trick=long_trick, honours=honours
    )


def test_the_pad_knows_each_deal_and_refuses_the_impossible(client):
    five = open_pad(client(), 5)
    assert enter(five, 0, [3, 3, 0, 0, 0]) == "tricks_sum"
    assert enter(five, 0, [4, 3, 0, 0, 0], long_trick=1, ten=2) == "honour_without_trick"
    assert enter(five, 0, [4, 3, 0, 0, 0], long_trick=1, ten=None) == "honour_missing"
    assert enter(five, 0, [4, 3, 0, 0, 0], long_trick=2) == "cards_sum"
    assert enter(five, 1, [4, 3, 0, 0, 0], long_trick=1) == "not_now"
    assert enter(five, 0, [3, 3, 1, 0, 0], long_trick=1) == "ack"
    assert (five.table["totals"], five.table["pad"]["dealer"]) == ([38, 8, 0, 0, 0], 2)
    assert enter(client().attend(five.id), 1, [7, 0, 0, 0, 0], long_trick=0) == "host_only"

    two = open_pad(client(), 2)
    assert enter(two, 0, [12, 8], "cards", jack=None, ten=None) == "ack"
    assert records.loads(two.http.get(f"api/tables/{two.id}/file").text).game.totals == (11, 0)


def test_a_correction_that_ends_the_game_sooner_loses_no_later_deal(client):
    me = open_pad(client(), sides=2)
    for deal in range(2):
        enter(me, deal, [4, 5], ten=1)
    assert me.table["totals"] == [40, 24]
    enter(me, 0, [9, 0])
    assert (me.table["totals"], me.table["winners"], len(me.table["pad"]["deals"])) == (
        [48, 0],
        [0],
        2,
    )
    enter(me, 0, [4, 5], ten=1)
    assert (me.table["totals"], me.table["winners"]) == ([40, 24], [])
    assert (me.send("undo"), me.table["totals"]) == ("ack", [20, 12])


def test_a_record_is_exported_whole_and_deleted_whole(server, client):
    me, friend, game = client(), client(), whole_game(Rules(2), 1)
    own = lay_table(server.store, game, me.token, names=["Forgotten", "Bot"])
    shared = lay_table(server.store, game, me.token, friend.token, names=["Forgotten", "Friend"])
    review = me.http.post(f"api/tables/{own}/review").json()["id"]
    lay_table(
        server.store, Game(Rules(2)).deal(1), me.token, new_token(), names=["Forgotten", "Other"]
    )

    archive = zipfile.ZipFile(io.BytesIO(me.http.get("api/me/export").content))
    results = json.loads(archive.read("results.json"))
    games = [records.loads(archive.read(result["file"])).game for result in results]
    assert (games.count(game), len(games), len(archive.namelist())) == (2, 3, 6)

    guest = client(me.token).attend(friend.open().id)
    guest.send("sit", seat=1, name="Forgotten")
    guest.send("leave")
    assert me.http.post("api/me/erase").status_code == 204
    assert "No games yet" in me.page("games")
    assert [me.http.get(path).status_code for path in (f"t/{own}", f"review/{review}")] == [
        404,
        404,
    ]
    assert friend.attend(shared).table["totals"] == list(game.totals)
    assert "People" in friend.page("games")
    assert "Forgotten" not in "".join(sqlite3.connect(server.store.engine.url.database).iterdump())


def test_an_endless_number_in_a_path_or_a_command_is_refused(client):
    me, huge = client(), int("9" * 4299)
    review = me.http.post("api/reviews", content=(RECORDS / "valid/classic-4.toml").read_bytes())
    for path in (f"{huge}9", f"0/seats/{huge}9/cards/0", f"0/seats/0/cards/{huge}9"):
        assert me.http.get(f"api/reviews/{review.json()['id']}/deals/{path}").status_code == 400
    big = 10**1000
    assert enter(open_pad(me), 0, [big, 0, 0, 0]) == "tricks_sum"
    assert enter(me, 0, [big, 0, 0, 0], "cards") == "cards_sum"


def test_par_is_told_for_finished_deals_only_and_is_the_reviews(client, server):
    me = client()
    game = whole_game(Rules(2), 6)
    unfinished = Game(Rules(2)).add(game.deals[0]).deal(1)
    table = lay_table(server.store, unfinished, me.token, client().token)
    [par] = me.http.get(f"api/tables/{table}/par").json()["par"]
    review = me.http.post(f"api/tables/{table}/review").json()["id"]
    assert me.http.get(f"api/reviews/{review}/deals/0/seats/0").json()["par"] == par
    start = {"deal": 0, "seat": 0, "cards_played": 10, "level": "beginner"}
    me.attend(me.http.post(f"api/reviews/{review}/table", json=start).json()["id"])
    assert me.table["original_points"] == list(game.points[0])


def test_cards_that_are_played_out_are_stored_but_not_graded_here_or_after_a_move(client, server):
    me, moved = client(), client()
    game = dealt(Rules(4, 2), "JH", "TH", "6H", "8H", turned="7H", start=(31, 0))
    me.attend(lay_table(server.store, play(game, "JH TH 6H 8H"), me.token, best_of=3))
    assert me.send("play_out") == "ack"
    me.until(lambda: me.table["phase"] == "finished")
    assert (
        len(records.loads(me.http.get(f"api/tables/{me.id}/file").text).game.deals[0].plays) == 36
    )
    assert me.http.get("api/me/record").json()["won"] == 1
    moved.http.post("api/me/import", content=me.http.get("api/me/export").content)
    moved.attend(re.search('href="t/(\\w+)', moved.page("games"))[1])
    assert (
        moved.table["match"]
        == me.table["match"]
        == {"games": [1, 0], "matches": [0, 0], "winner": None}
    )
    for one in (me, moved):
        review = one.http.post(f"api/tables/{one.id}/review").json()["id"]
        moments = [
            one.http.get(f"api/reviews/{review}/deals/0/seats/0/cards/{n}").json() for n in (0, 4)
        ]
        assert [bool(moment["verdict"]) for moment in moments] == [True, False]
        assert one.http.get(f"api/reviews/{review}/deals/0/seats/0").json()["mattered"] <= 1


def test_correcting_an_earlier_pad_corrects_the_tally_of_a_later_one(client):
    me = client()
    body = {"setup": {"players": 4, "sides": 2, "target": 20}, "names": list("WXYZ")}
    first = me.http.post("api/pads", json=body).json()["id"]

    def won_by(side):
        honours = dict.fromkeys(["jack", "ten", "ace", "king", "queen"], side)
        me.attend(first).send("enter", deal=0, unit="tricks", taken=[4, 5], honours=honours)
        me.send("rematch")
        return me.attend(me.table["rematch"]).table["match"]["games"]

    assert (won_by(0), won_by(1)) == ([1, 0], [0, 1])
