"""What releases stored beside games: each fixture has the replies that it gave then."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest
from devices import Device
from servers import ThreadServer, player_of

HERE = Path(__file__).parent
SITES = ["site-1.json", "site-2.json"]


def facts(name):
    return json.loads((HERE / name).read_text("utf-8"))


def within(new, old):
    """`new` without the keys that `old` lacks, since later releases may add some."""
    if isinstance(old, dict):
        return {key: within(new[key], value) for key, value in old.items()}
    if isinstance(old, list):
        return [within(*pair) for pair in zip(new, old, strict=True)]
    return new


def test_a_released_club_keeps_its_evenings_ratings_challenges_and_settings(tmp_path, client):
    then = facts("schema-4.json")
    with ThreadServer(shutil.copy(HERE / "schema-4.db", tmp_path), club="Il Cardo") as server:
        me = client(then["token"], server)
        for path, reply in then["replies"].items():
            assert within(me.http.get(path).json(), reply) == reply, path
        assert me.http.get("api/club/league.csv").text == then["league"]
        rating = server.store.member_named("Ada").rating
        assert list(rating) == then["rating"]


def test_a_released_database_keeps_its_slow_table_its_duel_and_its_subscription(tmp_path, client):
    then = facts("schema-5.json")
    with ThreadServer(shutil.copy(HERE / "schema-5.db", tmp_path), club="Il Cardo") as server:
        me = client(then["token"], server)
        [duel] = (row for row in me.page("games").split("<li>") if "Duel with Ada" in row)
        assert 'class="result lost"' in duel
        for path, reply in then["replies"].items():
            assert within(me.http.get(path).json(), reply) == reply, path
        assert me.attend(then["slow"]).you["legal"]
        assert "A challenge waits for you" in me.page(f"friends/{then['slow']}")
        assert len(server.store.subscriptions_of(player_of(then["token"]))) == 1


@pytest.mark.parametrize(("export", "schema"), [(2, 4), (3, 5)])
def test_a_released_export_imports_whole_with_its_profile(client, export, schema):
    me, then = client(), facts(f"schema-{schema}.json")
    data = (HERE / f"export-{export}.zip").read_bytes()
    report = me.http.post("api/me/import", content=data).json()
    assert report == {
        "added": len(then["totals"]) + 1,
        "known": 0,
        "updated": 0,
        "diverged": [],
        "failed": [],
    }
    results = json.loads(me.export()["results.json"])
    assert sorted(one["totals"] for one in results) == sorted(then["totals"].values())
    kept, old = me.http.get("api/me/profile").json(), then["replies"]["api/me/profile"]
    assert (kept["settings"], kept["solved"]) == (old["settings"], old["solved"])


@pytest.mark.parametrize("name", SITES)
def test_a_released_sites_store_opens_whole_and_its_game_plays_on(name):
    async def story(then):
        device = await Device(then["stored"]).start()
        for path, reply in then["replies"].items():
            now = await device.json(path)
            if "/reviews/" in path:  # the client's own route, which now tells more of each player
                names = [player["name"] for player in now["players"]]
                names[now["you"]] = "You"
                now |= {"names": names}
            assert within(now, reply) == reply, path
        page = await device.sit({"id": then["unfinished"]})
        await page.finish()
        assert page.table["winners"]

    asyncio.run(story(facts(name)))


@pytest.mark.parametrize("name", SITES)
def test_a_released_sites_link_brings_its_deals_and_result(name):
    async def story(then):
        device = await Device().start()
        made = await device.json("/api/challenges/received", {"text": then["link"]})
        [sender] = (await device.json(f"/api/challenges/{made['id']}"))["standings"]
        old = then["replies"][f"/api/challenges/{made['id']}"]["standings"][0]
        assert (sender["name"], sender["margin"]) == ("Ada", old["margin"])

    asyncio.run(story(facts(name)))


def test_a_game_that_a_released_site_began_before_python_is_taken_over(world):
    early, device = facts("site-2.json")["early"], world.device()
    assert device.post("early", early).code == "ok"
    assert device.attend(early["id"]).table["deal"]["tricks_done"] == 1
