import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from helpers import whole_game
from servers import ProcessServer, ThreadServer, lay_table
from services import eventually

from catchten import Game, Rules, records
from catchten.app.challenges import daily, days, standings
from catchten.app.challenges.model import Challenge, setup_of
from catchten.bots import LEVELS
from catchten.server import pool
from catchten.server.routes import ROUTES
from catchten.tables.events import Dealt

CARD = re.compile(r"\b[6-9TJQKA][SHCD]\b|hands=")
SMALL = {"players": 2, "level": "casual"}


def make(me, deals=2, **setup):
    return me.http.post("api/challenges", json={"setup": SMALL | setup, "deals": deals}).json()[
        "id"
    ]


def enter(me, challenge, **body):
    return me.http.post(f"api/challenges/{challenge}/tables", json=body).json()["id"]


def results(me, challenge, **query):
    return me.http.get(f"api/challenges/{challenge}", params=query).json()


def one_deal(me, choose=0):
    while me.until(lambda: me.you["legal"] or me.table["phase"] != "playing").you["legal"]:
        assert me.send("play", card=me.you["legal"][choose]) == "ack"
    return me


def whole(me, challenge, choose=0, **body):
    me.attend(enter(me, challenge, **body))
    while one_deal(me, choose).table["phase"] != "finished":
        me.send("ready")
        me.until(lambda: me.table["phase"] == "playing")
    return me


def game_of(me):
    return records.loads(me.http.get(f"api/tables/{me.id}/file").text).game


def lay_day(store, day, ends):
    setup = setup_of(Rules(2), "beginner")
    deals = [Dealt.of(Game(setup.rules()).deal().last_deal)]
    return store.keep_challenge(
        Challenge(id=str(day), setup=setup, seat=0, deals=deals, ends=ends)
    ).id


@pytest.fixture
def fresh(tmp_path):
    with ThreadServer(tmp_path / "tables.db") as running:
        yield running


def test_the_same_play_gets_the_same_answers_and_the_standings_sum_the_margins(database, client):
    with ThreadServer(database) as server:
        ada, bruno, carla, stranger = (client(at=server) for _ in range(4))
        challenge = make(ada)
        (
            whole(ada, challenge, name="Ada"),
            whole(bruno, challenge),
            whole(carla, challenge, -1, name="C"),
        )
        assert game_of(ada).deals == game_of(bruno).deals != game_of(carla).deals
        margins = [sum(one.margin(0) for one in game_of(me).scores) for me in (ada, bruno, carla)]
        standings = results(stranger, challenge)["standings"]
        expected = sorted(zip(["Ada", "", "C"], margins, strict=True), key=lambda one: -one[1])
        assert [(one["name"], one["margin"]) for one in standings] == expected
        ranks = {one["name"]: one["rank"] for one in standings}
        assert ranks["Ada"] == ranks[""]

        eventually(lambda: results(ada, challenge)["you"]["deals"][1]["bots"])
        seen = results(ada, challenge)
        first = seen["you"]["deals"][0]
        assert tuple(first["bots"]) == LEVELS[1:]
        assert sum(people for _, people in first["others"]) == 2
        theirs = {one["name"]: one["deals"][0]["first_difference"] for one in seen["standings"]}
        plays = zip(*(game_of(me).deals[0].plays for me in (ada, carla)), strict=True)
        place, (own, other) = next((n, pair) for n, pair in enumerate(plays) if pair[0] != pair[1])
        assert theirs[""] is None
        assert theirs["C"] == {
            "trick": place // 2 + 1,
            "yours": str(own[1]),
            "theirs": str(other[1]),
        }


def test_a_player_has_one_attempt_whatever_they_do(client):
    me, challenge = client(), make(client())
    with ThreadPoolExecutor(4) as tabs:
        [table] = set(tabs.map(lambda _: enter(client(me.token), challenge), range(4)))
    me.attend(table).play()
    for kind, refusal in [("undo", "nothing_to_undo"), ("rematch", "not_now")]:
        assert me.send(kind) == refusal
    me.until(lambda: me.you["legal"])
    for route in ("hint", "hint/example"):
        assert me.http.post(f"api/tables/{table}/{route}").json()["code"] == "no_hints"
    hand = me.you["hands"]
    assert me.send("leave") == "ack"
    me.close()
    assert me.http.post(f"api/tables/{table}/drop").is_success
    assert table not in me.page("games")
    assert me.attend(enter(me, challenge)).id == table
    assert me.you["hands"] == hand
    assert table in me.page("games")


def test_an_attempt_resumes_at_the_same_card_after_a_kill(tmp_path, client):
    with ProcessServer("serve", "--database", tmp_path / "db") as server:
        me, twin = client(at=server), client(at=server)
        challenge = make(me, 1)
        whole(twin, challenge)
        me.attend(enter(me, challenge)).play()
        server.kill()
        server.start()
        assert game_of(whole(me, challenge)).deals == game_of(twin).deals


def test_a_busy_server_keeps_a_challenge_waiting_and_never_swaps_its_bots(fresh, client):
    calm, rushed = client(at=fresh), client(at=fresh)
    challenge = make(calm, 1, level="expert")
    whole(calm, challenge)
    fresh.backend.pool._backlog += 100 * pool.CROWDED
    assert game_of(whole(rushed, challenge)).deals == game_of(calm).deals
    assert rushed.table["substituted"] is None


def test_no_route_shows_a_deal_to_one_who_has_not_finished_it(client, server):
    sender, finisher, stranger, halfway = (client() for _ in range(4))
    game = whole_game(Rules(2), 3)
    source = lay_table(server.store, game, sender.token)
    earlier = sender.http.post(f"api/tables/{source}/review").json()["id"]
    assert stranger.http.get(f"api/reviews/{earlier}/deals/0").is_success
    challenge = sender.http.post(f"api/tables/{source}/challenge").json()["id"]
    whole(finisher, challenge)
    one_deal(halfway.attend(enter(halfway, challenge)))
    review = finisher.http.post(f"api/tables/{finisher.id}/review").json()["id"]
    start = {"deal": 1, "seat": 0, "cards_played": 0}
    practice = finisher.http.post(f"api/reviews/{review}/table", json=start).json()["id"]
    ids = {
        "table_id": [source, finisher.id, practice, enter(sender, challenge)],
        "review_id": [earlier, review],
        "challenge_id": [challenge],
    }
    asked = 0
    for route in ROUTES:
        key = next((key for key in ids if f"{{{key}}}" in route.path), None)
        for one in ids.get(key, []):
            path = route.path.format(**{key: one}, number=1, seat=0, cards=0)[1:]
            body = start if path.endswith("/table") else {}
            for method in [route.method]:
                answer = stranger.http.request(method, path, params={"card": "AS"}, json=body)
                assert not CARD.search(answer.text.rpartition("<main>")[2]), path
                asked += 1
                if path.endswith("/close"):  # an organiser's route, and this server has no club
                    assert answer.status_code == 404
                elif key != "challenge_id" and not path.endswith(("drop", "decline", "remove")):
                    assert answer.status_code == 403, path
                    assert (
                        halfway.http.request(
                            method, path, params={"card": "AS"}, json=body
                        ).status_code
                        == 403
                    )
    assert asked > 60
    for table in ids["table_id"]:
        assert client().attend(table).heard[0]["type"] == "error"
    assert f'href="c/{challenge}"' in stranger.page(f"review/{review}")

    link = finisher.http.get(f"api/reviews/{review}/deals/1").json()["position"]
    answers = [one.http.get(f"api/analysis?{link}").status_code for one in (finisher, halfway)]
    assert answers == [200, 403]
    assert {len(one["deals"]) for one in results(halfway, challenge)["standings"]} == {1}
    [exported] = (text for name, text in halfway.export().items() if name.startswith("games/"))
    assert len(records.loads(exported).game.deals) == 1
    assert whole(halfway, challenge).http.get(f"api/reviews/{earlier}/deals/1").is_success
    assert finisher.http.get(f"api/tables/{source}/file").is_success


def test_a_friend_who_plays_the_senders_cards_gets_the_senders_game(client, server):
    sender, friend = client(), client()
    game = whole_game(Rules(2), 4)
    source = lay_table(server.store, game, None, sender.token, names=["Bot", "Secret"])
    challenge = sender.http.post(f"api/tables/{source}/challenge").json()["id"]
    assert sender.http.post(f"api/tables/{source}/challenge").json()["id"] == challenge
    friend.attend(enter(friend, challenge))
    for deal in game.deals:
        for card in (card for seat, card in deal.plays if seat == 1):
            friend.until(lambda: friend.you["legal"])
            assert friend.send("play", card=str(card)) == "ack"
        friend.until(lambda: friend.table["phase"] != "playing").send("ready")
    margin = sum(score.margin(1) for score in game.scores)
    standings = results(friend, challenge)["standings"]
    assert [(one["name"], one["margin"], one["rank"]) for one in standings] == [("", margin, 1)] * 2
    assert sender.http.get("api/me/record").json()["games"] == 1


def test_only_ones_own_finished_game_against_bots_makes_a_challenge(client, server):
    me, other, over = client(), client(), whole_game(Rules(2), 5)
    for game, tokens in [
        (over, [me.token, other.token]),
        (over, [other.token]),
        (Game(Rules(2)).deal(5), [me.token]),
    ]:
        answer = me.http.post(f"api/tables/{lay_table(server.store, game, *tokens)}/challenge")
        assert answer.json()["code"] == "no_challenge_here"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"deals": 0}, "challenge_deals"),
        ({"deals": 17}, "challenge_deals"),
        ({"deals": "four"}, "malformed"),
        ({"setup": {"players": 9}}, "bad_players"),
        ({"setup": {"level": "god"}}, "unknown_bot"),
    ],
)
def test_a_bad_challenge_is_refused_with_its_cause(client, body, code):
    assert client().http.post("api/challenges", json=body).json()["code"] == code


def test_a_name_is_shown_only_while_its_owner_agrees_and_is_text_in_the_preview(client):
    me, reader = client(), client()
    challenge = make(me, 1)
    whole(me, challenge)
    for name, shown in [(None, ""), ('<b>"Ada', '<b>"Ada'), (None, '<b>"Ada'), ("", "")]:
        enter(me, challenge, name=name)
        assert results(reader, challenge)["standings"][0]["name"] == shown
        title = re.search('og:title" content="([^"]*)', reader.http.get(f"c/{challenge}").text)[1]
        assert title.startswith("&lt;b&gt;&#34;Ada: Who" if shown else "Who does best")
    picture = re.search('og:image" content="([^"]*)', reader.http.get(f"c/{challenge}").text)[1]
    assert reader.http.get(picture).headers["content-type"] == "image/png"
    assert results(reader, challenge)["you"] is None


def test_long_standings_come_in_pages_and_a_tie_keeps_its_rank(client, monkeypatch):
    monkeypatch.setattr(standings, "PAGE", 2)
    challenge = make(me := client(), 1, level="beginner")
    for one in (me, client(), client()):
        whole(one, challenge)
    first, second = (results(me, challenge, page=page) for page in (1, 2))
    assert (first["more"], second["more"], first["finishers"]) == (True, False, 3)
    assert [one["rank"] for one in first["standings"] + second["standings"]] == [1, 1, 1]


def test_of_two_attempts_on_devices_that_are_linked_later_the_first_counts(client):
    phone, laptop = client(), client()
    challenge = make(phone, 1, level="beginner")
    whole(phone, challenge, name="First"), whole(laptop, challenge, -1, name="Second")
    phone.http.post("api/me/link", json={"key": laptop.http.get("api/me/link").json()["url"][-32:]})
    assert [one["name"] for one in results(laptop, challenge)["standings"]] == ["First"]
    assert enter(laptop, challenge) == phone.id


def test_linking_a_device_that_only_made_the_challenge_keeps_the_result(database, client):
    with ThreadServer(database) as server:
        phone, laptop = client(at=server), client(at=server)
        challenge = make(phone, 1, level="beginner")
        whole(laptop, challenge, name="Played")
        key = phone.http.get("api/me/link").json()["url"][-32:]
        laptop.http.post("api/me/link", json={"key": key})
        assert [one["name"] for one in results(phone, challenge)["standings"]] == ["Played"]
        assert enter(phone, challenge) == laptop.id
        server.store.delete_challenges_older(time.time())
        assert results(phone, challenge)["finishers"] == 1


def test_playing_on_from_a_challenges_deal_ends_with_that_deal(client):
    me = client()
    whole(me, make(me, 1, level="beginner"))
    review = me.http.post(f"api/tables/{me.id}/review").json()["id"]
    start = {"deal": 0, "seat": 0, "cards_played": 10, "level": "beginner"}
    one_deal(me.attend(me.http.post(f"api/reviews/{review}/table", json=start).json()["id"]))
    assert (me.table["phase"], me.table["has_target"]) == ("finished", False)


def test_erasing_takes_a_player_out_of_the_standings_and_the_last_one_takes_the_challenge(client):
    ada, bruno = client(), client()
    challenge = make(ada, 1, level="beginner")
    whole(ada, challenge, name="Adalgisa"), whole(bruno, challenge, name="Bruno")
    file = ada.http.get(f"api/tables/{ada.id}/file").content
    review = bruno.http.post("api/reviews", content=file).json()["id"]
    assert "Adalgisa" in bruno.http.get(f"api/reviews/{review}/deals/0").text
    ada.http.post("api/me/erase")
    assert "Adalgisa" not in bruno.http.get(f"api/reviews/{review}/deals/0").text
    assert [one["name"] for one in results(bruno, challenge)["standings"]] == ["Bruno"]
    assert "Adalgisa" not in bruno.http.get(f"c/{challenge}").text
    bruno.http.post("api/me/erase")
    assert results(bruno, challenge)["code"] == "no_challenge"


def test_two_nodes_in_different_zones_deal_one_day_between_them(postgres, client, monkeypatch):
    monkeypatch.setattr(daily, "DEALS", 1)
    url = postgres.new_database()
    with ThreadServer(url) as east, ThreadServer(url) as west:
        ada, bruno = client(at=east), client(at=west)
        with ThreadPoolExecutor(2) as both:
            [day] = set(both.map(lambda me: results(me, "daily")["id"], (ada, bruno)))
        hands = [me.attend(enter(me, day)).you["hands"] for me in (ada, bruno)]
        assert hands[0] == hands[1]
        west.backend.context.zone = ZoneInfo("Etc/GMT-14")
        east.backend.context.zone = ZoneInfo("Etc/GMT+12")
        assert results(bruno, "daily")["id"] == day
        assert results(ada, "daily")["id"] == day


def test_the_day_turns_in_the_hosts_zone_and_never_back():
    rome, now = ZoneInfo("Europe/Rome"), datetime(2026, 3, 28, 23, 30, tzinfo=UTC).timestamp()
    saturday, sunday = date(2026, 3, 28), date(2026, 3, 29)
    assert (days.current(now, rome, {}), days.current(now, UTC, {})) == (sunday, saturday)
    assert days.current(now, rome, {saturday: days.end_of(saturday, UTC)}) == saturday
    assert days.current(now, UTC, {saturday: days.end_of(saturday, rome)}) == sunday
    assert days.current(now, UTC, {sunday: days.end_of(sunday, rome)}) == sunday
    assert days.end_of(sunday, rome) - days.end_of(saturday, rome) == 23 * 3600


def test_days_to_come_and_days_long_gone_are_not_dealt(client):
    me = client()
    for day in (date.today() + timedelta(1), date.today() - timedelta(30), "2026-13-45", "%00"):
        assert results(me, day)["code"] == "no_challenge"
        assert me.http.get(f"c/{day}").status_code == 404


@pytest.mark.parametrize(("ago", "streak"), [((), 0), ((0, 1, 3), 2), ((1, 2, 3), 3), ((2, 3), 0)])
def test_a_streak_is_the_days_in_a_row_up_to_today_or_yesterday(ago, streak):
    today = date(2027, 1, 1)
    assert days.streak({today - timedelta(n) for n in ago}, today) == streak


def test_an_imported_day_keeps_the_streak_but_joins_no_standings(fresh, client):
    me, other = client(at=fresh), client(at=fresh)
    day = lay_day(fresh.store, date.today(), time.time() + 600)
    whole(me, day, name="Ada")
    [result] = json.loads(me.export()["results.json"])
    margin = game_of(me).scores[0].margin(0)
    assert result["challenge"] == {
        "id": day,
        "day": day,
        "margin": margin,
        "counts": True,
        "deals": 1,
    }
    archive = me.http.get("api/me/export").content
    assert me.http.post("api/me/import", content=archive).json()["added"] == 0
    assert other.http.post("api/me/import", content=archive).json()["added"] == 1
    seen = results(other, day)
    assert (seen["streak"], seen["finishers"], seen["you"]["rank"]) == (1, 1, None)
    assert other.http.post("api/me/import", content=archive).json()["added"] == 0
    assert "Finished" in other.page("games")
